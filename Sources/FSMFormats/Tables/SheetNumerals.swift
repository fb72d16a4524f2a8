import FSMModel

/// How one sheet writes its numbers: `1,234.5` or `1.234,5`.
///
/// A numeral that could be read in two ways goes by the others in its table. If they do not settle
/// it, it is an error.
struct SheetNumerals: Equatable {
  /// Where a numeral stands, which decides whether a comma in it could separate two tests.
  private enum Place {
    case valueOrInterval, comparison, list
  }

  private struct Numeral {
    let text: Substring
    let place: Place
  }

  private static let marks: String = ".,'’ \u{A0}\u{202F}"
  private static let digitsInAGroup: Int = 3

  /// The decimal mark, if the table's numerals show one and only one.
  private var decimalMark: Character?
  /// Whether a comma between digits may be a decimal one.
  private var allowsDecimalCommas: Bool = false

  init() {}

  /// - Parameter avoidsCommas: Whether the file separates its cells by something else, as those do
  ///   that are saved where the decimal mark is a comma.
  init(tests: [LocatedText], results: [LocatedText], avoidsCommas: Bool) {
    let numerals: [Numeral] =
      tests.flatMap { Self.numerals(in: $0.text[...], isTest: true) }
      + results.flatMap { Self.numerals(in: $0.text[...], isTest: false) }

    let shown: Set<Character> = Set(
      numerals.compactMap { numeral in
        let couldBeList: Bool =
          numeral.place == .list || (numeral.place == .comparison && !avoidsCommas)
        return couldBeList && numeral.text.contains(",")
          ? nil : Self.onlyDecimalMark(of: numeral.text)
      })

    decimalMark = shown.count == 1 ? shown.first : nil
    allowsDecimalCommas = shown.contains(",") || (shown.isEmpty && avoidsCommas)
  }

  /// A cell with each numeral as FEEL writes it.
  func plain(_ cell: Substring, isTest: Bool, at position: SourcePosition) throws(Finding)
    -> Substring
  {
    var plain: Substring = ""
    var done: Substring.Index = cell.startIndex

    for numeral in Self.numerals(in: cell, isTest: isTest) {
      plain += cell[done..<numeral.text.startIndex] + (try reading(of: numeral, at: position))
      done = numeral.text.endIndex
    }
    return plain + cell[done...]
  }

  private func reading(of numeral: Numeral, at position: SourcePosition) throws(Finding) -> String {
    let written = String(numeral.text)
    let hasComma: Bool = written.contains(",")
    let byPoint: String? = Self.reading(of: numeral.text, decimalMark: ".")
    let byComma: String? =
      hasComma || allowsDecimalCommas ? Self.reading(of: numeral.text, decimalMark: ",") : nil

    func ambiguity(_ one: String, _ other: String) -> Finding {
      let message =
        "\(Spelling.cited(written)) could mean \(one) or \(other); write it as one of those"
      return Finding(.syntax, message, at: position)
    }

    guard let number = byPoint ?? byComma else { return written }
    if hasComma, numeral.place != .valueOrInterval {
      let isPlausible: Bool = byPoint != nil || allowsDecimalCommas
      if numeral.place == .list, !isPlausible { return written }
      if numeral.place == .list || !isPlausible {
        throw ambiguity("'\(number)'", "the list '\(written.replacing(",", with: ", "))'")
      }
    }

    guard let byPoint, let byComma, byPoint != byComma else { return number }
    guard let decimalMark else {
      // Three decimals would be just as doubtful, so a fourth is added.
      let spell: (String) -> String = { "'\($0.contains(".") ? $0 + "0" : $0)'" }
      throw ambiguity(spell(byPoint), spell(byComma))
    }
    return decimalMark == "." ? byPoint : byComma
  }

  // MARK: - Numerals

  /// The runs of digits that have marks between them, in a cell that holds only numbers.
  private static func numerals(in cell: Substring, isTest: Bool) -> [Numeral] {
    var rest: Substring = cell.trimmed.operandOfNot ?? cell
    let signs: String = isTest ? "+-−–eE<>=!≤≥≠[]()" : "+-−–eE"
    guard rest.allSatisfy({ $0.isDigit || marks.contains($0) || signs.contains($0) }) else {
      return []
    }

    var numerals: [Numeral] = []
    while let start = rest.firstIndex(where: \.isDigit) {
      let before: Substring = rest[..<start]
      rest = rest[start...].drop(while: \.isDigit)
      while let mark = rest.first, marks.contains(mark), rest.dropFirst().first?.isDigit == true {
        rest = rest.dropFirst().drop(while: \.isDigit)
      }

      let text: Substring = cell[start..<rest.startIndex]
      guard !text.allSatisfy(\.isDigit) else { continue }

      let isInInterval: Bool = before.contains("..") || rest.trimmedAtStart.hasPrefix("..")
      let isCompared: Bool = before.contains { "<>≤≥".contains($0) }
      let placeInTest: Place = isCompared ? .comparison : .list
      numerals.append(
        Numeral(text: text, place: !isTest || isInInterval ? .valueOrInterval : placeInTest))
    }
    return numerals
  }

  private static func onlyDecimalMark(of numeral: Substring) -> Character? {
    let possible: [Character] = [".", ","].filter { reading(of: numeral, decimalMark: $0) != nil }
    return possible.count == 1 && numeral.contains(possible[0]) ? possible[0] : nil
  }

  /// The number with no groups and with a point, if this can be its decimal mark.
  private static func reading(of numeral: Substring, decimalMark: Character) -> String? {
    let parts: [Substring] = numeral.split(separator: decimalMark)
    guard parts.count <= 2, parts.dropFirst().joined().allSatisfy(\.isDigit) else { return nil }

    let groups: [Substring] = parts[0].split { !$0.isDigit }
    let isGroupedByThrees: Bool =
      groups[0].count <= digitsInAGroup && groups[0].first != "0"
      && groups.dropFirst().allSatisfy { $0.count == digitsInAGroup }
      && Set(parts[0].filter { !$0.isDigit }).count == 1
    guard groups.count == 1 || isGroupedByThrees else { return nil }
    return ([groups.joined()] + parts.dropFirst().map(String.init)).joined(separator: ".")
  }
}

extension Character {
  fileprivate var isDigit: Bool { isASCII && isNumber }
}

extension Substring {
  fileprivate var trimmedAtStart: Substring { drop(while: \.isWhitespace) }
}
