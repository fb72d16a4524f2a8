import FSMModel

extension String {
  private static let longestLine: Int = 1000
  private static let longestWord: Int = 200
  private static let mostLinesOfWholeText: Int = 100

  /// Safe to print, and cut short before it would fill the screen.
  var asOneLine: String { Spelling.printable(Spelling.clipped(self, to: Self.longestLine)) }

  func zeroPadded(to digits: Int) -> String {
    String(repeating: "0", count: Swift.max(0, digits - count)) + self
  }

  /// How many cells it takes in a font whose letters are all as wide.
  var cellCount: Int { reduce(0) { $0 + $1.cellCount } }

  /// Broken at spaces into lines of about this width, and cut short after the word that ends this
  /// many. Blank text becomes a visible space, so that there is always a first line.
  func wrapped(at width: Int, lines mostLines: Int = 4) -> [String] {
    var lines: [String] = []
    for whole in unicodeScalars.split(separator: " ") {
      let word: String = Spelling.clipped(String(whole), to: Self.longestWord)

      // A sign such as `/` is not left on a line by itself.
      if let last = lines.last, last.count + word.count < width || last.count == 1 {
        lines[lines.count - 1] += " " + word
      } else if lines.count < mostLines {
        lines.append(word)
      } else {
        lines[lines.count - 1] += " …"
        break
      }
    }
    return lines.isEmpty ? ["␣"] : lines
  }

  /// The same with nothing left out, unless it would fill a page.
  func wrappedWhole(at width: Int) -> [String] {
    wrapped(at: width, lines: Self.mostLinesOfWholeText)
  }
}

extension Character {
  private static let eastAsianScripts: ClosedRange<UInt32> = 0x2E80...0xD7A3
  private static let fullWidthForms: ClosedRange<UInt32> = 0xFF01...0xFF60

  /// How many cells a terminal gives it.
  fileprivate var cellCount: Int {
    let isWide: Bool = unicodeScalars.contains { scalar in
      scalar.properties.isEmojiPresentation
        || Self.eastAsianScripts.contains(scalar.value)
        || Self.fullWidthForms.contains(scalar.value)
    }
    return isWide ? 2 : 1
  }
}

extension [String] {
  private static let longestTooltip: Int = 2000

  var asTooltip: String { Spelling.clipped(joined(separator: "\n"), to: Self.longestTooltip) }
}
