import FSMModel

/// Reads the cells of one column: DMN's simple unary tests, and values that are written out.
struct CellParser {
  enum Dialect: Equatable {
    /// DMN's own language, in which text has quotes.
    case feel
    /// What people type into a spreadsheet or a document.
    case sheet(SheetNumerals)
  }

  /// An operator comes before any shorter one that it starts with.
  private static let comparisons: KeyValuePairs<String, Expr.Operator> = [
    "<=": .atMost, "≤": .atMost, ">=": .atLeast, "≥": .atLeast, "<": .less, ">": .greater,
    "==": .equal, "=": .equal,
  ]
  private static let unequalSigns: [String] = ["!=", "<>", "≠"]
  /// A hyphen, and what word processors make of it.
  private static let dashes: Set<Substring> = ["-", "–", "—", "−"]
  /// A spreadsheet saves a truth value in capitals, in the language of its menus.
  private static let savedTruths: [Substring: Bool] = [
    "WAHR": true, "FALSCH": false, "VRAI": true, "FAUX": false, "VERDADERO": true,
    "VERDADEIRO": true, "VERO": true, "FALSO": false, "WAAR": true, "ONWAAR": false,
  ]

  let dialect: Dialect
  /// Whether the column is declared to hold text, so that nothing in it is a number or a truth.
  var holdsText: Bool = false
  /// The names of the table's inputs, which a formula would mention.
  var inputs: [String] = []

  /// What an input's cell asks, or `nil` if anything will do.
  func test(in cell: LocatedText) throws(Finding) -> CellTest? {
    var text: Substring = try plainText(of: cell, isTest: true)
    guard !text.isEmpty, !Self.dashes.contains(text) else { return nil }

    var isNegated = false
    if let inner = text.operandOfNot {
      isNegated = true
      text = inner
    } else if text.split(outsideQuotesAt: ",").count == 1, text.take(anyOf: Self.unequalSigns) {
      isNegated = true
    }

    let alternatives: [CellTest.Alternative] = try text.split(outsideQuotesAt: ",").map {
      item throws(Finding) in
      guard let alternative = alternative(item) else { throw refusal(ofTest: item, in: cell) }
      return alternative
    }
    return CellTest(alternatives, isNegated: isNegated)
  }

  /// What an output's cell gives. An empty one gives `nil`.
  func value(in cell: LocatedText) throws(Finding) -> Value {
    let text: Substring = try plainText(of: cell, isTest: false)
    guard !text.isEmpty, !Self.dashes.contains(text) else { return .null }

    if let value = literal(text) { return value }
    if dialect != .feel, !isFormula(text) { return .string(String(text)) }

    let message = """
      \(Spelling.cited(cell.text)) is not a number, a truth value or text in quotes, \
      and an output cannot be worked out
      """
    throw Finding(.unsupported, message, at: cell.position)
  }

  private func plainText(of cell: LocatedText, isTest: Bool) throws(Finding) -> Substring {
    let text: Substring = cell.text.trimmed
    guard case .sheet(let numerals) = dialect else { return text }

    if text.isSpreadsheetError {
      let message = """
        the spreadsheet took this cell for a formula, and saved \(Spelling.cited(cell.text)) in its place
        """
      throw Finding(.syntax, message, at: cell.position)
    }
    return holdsText ? text : try numerals.plain(text, isTest: isTest, at: cell.position)
  }

  // MARK: - Tests

  private func alternative(_ item: Substring) -> CellTest.Alternative? {
    if let interval = interval(item) { return interval }

    for (sign, comparison) in Self.comparisons {
      guard let operand = item.after(prefix: sign)?.trimmed else { continue }
      let value: Value? = comparison == .equal ? literal(operand) : end(operand)
      return value.map { CellTest.Alternative(comparison, $0) }
    }
    return (literal(item) ?? bareText(item)).map { .equal($0) }
  }

  /// `[1..5]`, with `(`, `)` or a bracket that faces outwards at an end that is left out.
  private func interval(_ item: Substring) -> CellTest.Alternative? {
    guard let open = item.first, "[(]".contains(open), let close = item.dropFirst().last,
      "])[".contains(close)
    else { return nil }

    let ends: [Substring] = item.dropFirst().dropLast().split(outsideQuotesAt: "..")
    guard ends.count == 2, !ends[1].hasPrefix("."), let low = end(ends[0]), let high = end(ends[1])
    else { return nil }
    return .range(low: .init(low, isClosed: open == "["), high: .init(high, isClosed: close == "]"))
  }

  /// A value that has an order.
  private func end(_ text: Substring) -> Value? {
    guard let value = text.number ?? literal(text), value.number != nil || value.text != nil else {
      return nil
    }
    return value
  }

  /// Text with no quotes, unless it looks like a test or an expression that is not supported.
  private func bareText(_ item: Substring) -> Value? {
    let hasSigns: Bool = item.contains { "()[]<>=≤≥≠?*\"“”…".contains($0) } || item.contains("..")
    let isRange: Bool = !holdsText && item.isRangeInWords
    guard dialect != .feel, !item.isEmpty, !Self.dashes.contains(item), !hasSigns, !isRange,
      !isFormula(item)
    else { return nil }
    return .string(String(item))
  }

  private func refusal(ofTest item: Substring, in cell: LocatedText) -> Finding {
    guard !item.isEmpty else {
      return Finding(
        .syntax, "a value is missing from \(Spelling.cited(cell.text))", at: cell.position)
    }
    let couldBeText: Bool = dialect != .feel || item.allSatisfy { $0.isLetter || $0 == " " }
    let advice: String = couldBeText ? "; if it is text, put quotes round it" : ""
    let message = """
      \(Spelling.cited(String(item))) is not a value, a comparison such as < 5 or an interval such \
      as [1..5]\(advice)
      """
    return Finding(.unsupported, message, at: cell.position)
  }

  /// The kind of test that text with no quotes looks as if it was meant to be.
  static func test(suggestedBy text: String) -> String? {
    let words: [Substring] = text.lowercased().split(separator: " ")
    if words.count == 1, ["any", "else", "otherwise"].contains(words[0]) { return "-" }
    if words.count == 2, words[0] == "not" { return "not(a)" }
    if words.count == 3, words[1] == "or" { return "a, b" }
    if words.count == 3, words[1] == "to", Double(words[0]) != nil { return "[1..5]" }
    return nil
  }

  // MARK: - Values

  private func literal(_ text: Substring) -> Value? {
    if let quoted = text.quotedText(allowingSingleQuotes: dialect != .feel) {
      return .string(quoted)
    }

    let word: String = text.lowercased()
    if word == "null" { return .null }
    guard dialect == .feel || !holdsText else { return nil }

    if let truth = Bool(word) ?? (dialect == .feel ? nil : Self.savedTruths[text]) {
      return .bool(truth)
    }

    // In a sheet, a code such as 007 keeps its zeros.
    let isCode: Bool =
      dialect != .feel && text.first == "0" && text.dropFirst().first?.isNumber == true
    return isCode ? nil : text.number
  }

  /// Whether text with no quotes calls a function, or does arithmetic with an input.
  private func isFormula(_ text: Substring) -> Bool {
    if text.first == "=" || text.first == "\"" { return true }

    let callee: Substring = text.prefix { $0.isLetter }
    if !callee.isEmpty, text.dropFirst(callee.count).first == "(", text.last == ")" { return true }

    let operands: [Substring] = text.replacing(" - ", with: "+")
      .split { "+*/()".contains($0) }.map(\.trimmed)
    return operands.count > 1 && operands.contains { inputs.contains(String($0)) }
  }
}
