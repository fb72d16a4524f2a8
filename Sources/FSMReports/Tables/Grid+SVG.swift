import FSMModel

extension Grid {
  /// A sheet takes no more blocks once it is this tall, as viewers fail on much taller ones.
  private static let tallestSheet: Int = 8000
  private static let padding: Int = 6
  private static let gapBetweenBlocks: Int = 20

  /// The table as SVG. A large one takes several sheets.
  package var sheets: [String] {
    let key: String = legend.map { "\($0.glyph) \($0.meaning)" }.joined(separator: "; ")
    let heading: [String] = (subtitles + [key] + contents.notes).filter { !$0.isEmpty }
    var sheets: [Canvas] = [Canvas(title: title, subtitles: heading)]

    for block in blocks {
      if sheets[sheets.count - 1].bottom > Self.tallestSheet {
        sheets[sheets.count - 1].writeLine("It goes on in sheet \(sheets.count + 1).")
        sheets.append(Canvas(title: "\(title), sheet \(sheets.count + 1)", subtitles: heading))
      }
      draw(block, on: &sheets[sheets.count - 1])
    }
    return sheets.map(\.svg)
  }

  private func draw(_ block: Block, on canvas: inout Canvas) {
    let headings: [[Entry]] =
      ([contents.corner] + block.columns.map { columns[$0].heading }).map { [Entry(text: $0)] }
    let body: [[[Entry]]] = block.rows.map { row in
      [[rows[row].heading]] + block.columns.map { entries(row: row, column: $0) }
    }

    let all: [[[Entry]]] = [headings] + body
    let widths: [Int] = headings.indices.map { place in
      Canvas.width(of: all.flatMap { $0[place].flatMap(\.lines) }) + 2 * Self.padding
    }

    var box = Canvas.Box(x: 0, y: canvas.bottom + Self.gapBetweenBlocks, width: 0, height: 0)
    for (row, cells) in all.enumerated() {
      box.x = Canvas.margin
      box.height = cells.map { $0.reduce(0) { $0 + Self.height(of: $1) } }.max() ?? 0

      for (place, cell) in cells.enumerated() {
        box.width = widths[place]
        draw(cell, in: box, isHeading: row == 0 || place == 0, on: &canvas)
        box.x += box.width
      }
      box.y += box.height
    }
  }

  private static func height(of entry: Entry) -> Int {
    entry.lines.count * Canvas.lineHeight + padding
  }

  private func draw(_ cell: [Entry], in box: Canvas.Box, isHeading: Bool, on canvas: inout Canvas) {
    if isHeading { canvas.draw(box, fill: NeutralColor.noteFill) }

    var top: Int = box.y
    for (place, entry) in cell.enumerated() {
      let rest: Int = box.y + box.height - top
      let height: Int = place == cell.count - 1 ? rest : Self.height(of: entry)
      let area = Canvas.Box(x: box.x, y: top, width: box.width, height: height)
      draw(entry, in: area, isBold: isHeading, on: &canvas)
      top += height
    }
    canvas.draw(box, fill: "none", outline: NeutralColor.rule)
  }

  private func draw(_ entry: Entry, in box: Canvas.Box, isBold: Bool, on canvas: inout Canvas) {
    let x: Int = box.x + Self.padding
    let y: Int = box.y + Self.padding / 2
    guard let look = entry.look else {
      let color: String = entry.isFaint ? NeutralColor.faintText : NeutralColor.text
      return canvas.write(entry.lines, x: x, y: y, color: color, isBold: isBold)
    }

    canvas.group(class: "cell \(look.name)", tooltip: entry.tooltip) { canvas in
      canvas.draw(box, fill: look.tint.fill)
      canvas.write(entry.lines, x: x, y: y, color: look.tint.ink, isBold: isBold)
    }
  }
}

extension Grid.Entry {
  /// Later lines are set in, so that they read as one with the first.
  fileprivate var lines: [String] {
    let lines: [String] = label.wrappedWhole(at: Grid.textWidth)
    return lines.prefix(1) + lines.dropFirst().map { "\(noBreakSpace)\(noBreakSpace)" + $0 }
  }
}
