import FSMModel

/// Keeps users' text as text in each kind of output.
extension String {
  /// For one line or table cell of Markdown.
  var markdown: String {
    Spelling.printable(self).unicodeScalars.map { scalar in
      if "<>&".unicodeScalars.contains(scalar) { return String(scalar).markup }
      return "\\`*_[]|~#!$@".unicodeScalars.contains(scalar) ? "\\\(scalar)" : String(scalar)
    }.joined()
  }

  /// For one line of a quoted Graphviz label.
  var dotLabel: String {
    Spelling.printable(self).unicodeScalars.map {
      $0 == "\\" || $0 == "\"" ? "\\\($0)" : $0 == "&" ? "&amp;" : String($0)
    }.joined()
  }

  /// Broken at spaces into lines of about this width, and cut short after a few.
  func wrapped(at width: Int, lines most: Int = 4) -> [String] {
    var lines: [String] = []
    for word in Spelling.clipped(self, to: width * most).split(separator: " ") {
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.isEmpty ? ["␣"] : lines
  }
}
