import FSMModel

/// Keeps users' text as text in the outputs that are not ``Markup``.
extension String {
  /// For one line or table cell of Markdown.
  var markdown: String {
    printable { scalar in
      switch scalar {
      case "<", ">", "&": String(scalar).markup
      case "\\", "`", "*", "_", "[", "]", "|", "~", "#", "!", "$", "@": "\\\(scalar)"
      default: String(scalar)
      }
    }
  }

  /// For one line of a quoted Graphviz label.
  var dotLabel: String {
    printable { scalar in
      switch scalar {
      case "\\", "\"": "\\\(scalar)"
      case "&": "&amp;"
      default: String(scalar)
      }
    }
  }

  private func printable(spellingEach spell: (Unicode.Scalar) -> String) -> String {
    Spelling.printable(self).unicodeScalars.map(spell).joined()
  }
}
