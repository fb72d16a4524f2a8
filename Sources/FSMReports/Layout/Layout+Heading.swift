import FSMModel

extension Layout {
  private static let longestHeadingLine: Int = 160
  private static let subtitleWidth: Int = 110

  /// The title, the totals and the legend, as one of Graphviz's HTML-like labels.
  var heading: Markup {
    let title: Markup = "<b>\(headingText(diagram.title))</b>"
    var cells: [Markup] = [font(title, size: 17, color: NeutralColor.text)]

    var subtitles: [String] = diagram.subtitles
    if !foldedLoops.isEmpty, strategy != .forces {
      subtitles.append("↻ marks an event that stays in its state")
    }
    if strategy == .forces {
      subtitles.append("too large for labels: hover over an arrow, or click a state in the page")
    }
    cells += subtitles.flatMap { $0.wrapped(at: Self.subtitleWidth) }.map {
      font(headingText($0), size: 11, color: NeutralColor.softText)
    }

    if !diagram.usedLegend.isEmpty {
      cells.append(legend)
    }
    // A blank row keeps the graph off the heading.
    cells.append(" ")

    let rows: [Markup] = cells.map { "<tr><td>\($0)</td></tr>" }
    return #"<table border="0" cellspacing="0" cellpadding="1">\#(rows.joined())</table>"#
  }

  private var legend: Markup {
    // The empty cells at its ends take up the room that a long title leaves.
    let cells: Markup = diagram.usedLegend.map(legendCell).joined()
    return
      #"<table border="0" cellspacing="6" cellpadding="5"><tr><td></td>\#(cells)<td></td></tr></table>"#
  }

  private func legendCell(for look: Diagram.Look) -> Markup {
    let border: Int = look.line.hasThickOutline ? 3 : 1
    let style: Markup = look.line.pattern.map { #" style="\#($0)""# } ?? ""
    let glyph: String = foldedLoops.isEmpty || look.glyph.isEmpty ? "" : look.glyph + " "
    return """
      <td border="\(border)" color="\(look.tint.ink)" bgcolor="\(look.tint.fill)"\(style)>\
      \(font("\(glyph)\(look.meaning)", size: 10, color: look.tint.ink))\
      </td>
      """
  }

  private func font(_ content: Markup, size: Int, color: String) -> Markup {
    #"<font point-size="\#(size)" color="\#(color)">\#(content)</font>"#
  }

  /// Graphviz reads escapes such as `\N` even here, so backslashes are doubled.
  private func headingText(_ line: String) -> Markup {
    let printable: String = Spelling.printable(Spelling.clipped(line, to: Self.longestHeadingLine))
    return "\(printable.replacing(#"\"#, with: #"\\"#))"
  }
}
