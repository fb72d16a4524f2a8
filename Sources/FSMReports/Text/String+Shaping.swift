import FSMModel

extension String {
  private static let longestLine: Int = 1000

  /// Safe to print, and cut short before it would fill the screen.
  var asOneLine: String { Spelling.printable(Spelling.clipped(self, to: Self.longestLine)) }

  func zeroPadded(to digits: Int) -> String {
    String(repeating: "0", count: Swift.max(0, digits - count)) + self
  }

  /// Broken at spaces into lines of about this width, and cut short after about this many.
  /// Blank text becomes a visible space, so that there is always a first line.
  func wrapped(at width: Int, lines mostLines: Int = 4) -> [String] {
    var lines: [String] = []
    for word in Spelling.clipped(self, to: width * mostLines).split(separator: " ") {
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.isEmpty ? ["␣"] : lines
  }
}
