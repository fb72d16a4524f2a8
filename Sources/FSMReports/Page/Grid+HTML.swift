import FSMModel

extension Grid {
  /// With more blocks, they start folded.
  private static let mostOpenBlocks: Int = 5

  /// The table as a part of the page.
  var markup: Markup {
    let key: [Markup] = legend.map {
      #"<span class="entry \#($0.name)">\#($0.glyph) \#($0.meaning)</span> "#
    }
    let blocks: [Block] = blocks
    let tables: [Markup] = blocks.map { block in
      guard blocks.count > 1 else { return table(of: block) }

      let isOpen: Markup = blocks.count <= Self.mostOpenBlocks ? " open" : ""
      return
        "<details\(isOpen)><summary>\(caption(of: block))</summary>\(table(of: block))</details>"
    }

    return """
      <div class="grid"><h3>Table</h3>
      <p class="meta">\(key.joined())\(contents.notes.joined(separator: " "))</p>
      \(tables.joinedByLines)
      </div>
      """
  }

  /// "a to z: push to pull"
  private func caption(of block: Block) -> String {
    func span(_ names: [String]) -> String {
      (names.prefix(1) + names.dropFirst().suffix(1)).joined(separator: " to ")
    }

    let down: String = span(block.rows.map { rows[$0].heading.text })
    guard block.columns.count < columns.count else { return down }
    return "\(down): \(span(block.columns.map { columns[$0].heading }))"
  }

  private func table(of block: Block) -> Markup {
    let headings: [Markup] = ([contents.corner] + block.columns.map { columns[$0].heading }).map {
      #"<th scope="col">\#($0)</th>"#
    }
    let body: [Markup] = block.rows.map { row in
      let cells: [Markup] = block.columns.map { column in
        "<td>\(entries(row: row, column: column).map(\.markup).joined())</td>"
      }
      return #"<tr><th scope="row">\#(rows[row].heading.markup)</th>\#(cells.joined())</tr>"#
    }

    return """
      <div class="sheet" tabindex="0"><table><thead><tr>\(headings.joined())</tr></thead><tbody>
      \(body.joinedByLines)
      </tbody></table></div>
      """
  }
}

extension Grid.Entry {
  fileprivate var markup: Markup {
    let kind: String = look?.name ?? (isFaint ? "faint" : "plain")
    let keyAttribute: Markup = key.map { #" data-key="\#($0.text)""# } ?? ""
    return #"<div class="entry \#(kind)"\#(keyAttribute)>\#(label)</div>"#
  }
}
