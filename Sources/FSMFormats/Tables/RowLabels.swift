import FSMModel

/// What the first column of a sheet is: the rows' numbers under the policy, or an input like any
/// other. A heading such as `A` or `Priority` could be either, so the cells decide.
struct RowLabels {
  enum Kind {
    case labels(policy: RuleSet.Policy?)
    case input
  }

  /// In lower case, with no spaces.
  private static let headingsOfNumbers: Set<String> = [
    "", "#", "no", "no.", "nr", "nr.", "row", "rule",
  ]
  /// Under these, rows may have names in place of numbers.
  private static let headingsOfNames: Set<String> = ["", "#"]
  private static let labelsOfDefaults: Set<String> = ["else", "default", "otherwise"]

  let kind: Kind

  init(of sheet: Sheet) throws(Finding) {
    guard let heading = sheet.headings.first else {
      kind = .input
      return
    }

    // A row with one cell is a remark, or has nothing but its number.
    let labels: [String] = sheet.rows.filter { $0.filledCount > 1 }.map(\.[0].text)
      .filter { !$0.isEmpty && !Self.isDefault($0) }
    kind = try Self.kind(under: heading, labels: labels)
    if case .input = kind { try Self.refuseLaterPolicy(in: sheet) }
  }

  static func isDefault(_ label: String) -> Bool {
    labelsOfDefaults.contains(label.lowercased())
  }

  /// The number in `3`, `3.`, `3.0`, `#3`, `R3` or `row 3`.
  static func number(in label: String) -> Int? {
    let prefix: String = label.prefix { !$0.isNumber }.lowercased()
    guard ["", "#", "r", "row ", "rule "].contains(prefix) else { return nil }

    let digits: Substring = label.drop { !$0.isNumber }
    let whole: Substring = digits.before(suffix: ".") ?? digits.before(suffix: ".0") ?? digits
    return Int(whole).flatMap { $0 > 0 ? $0 : nil }
  }

  private static func kind(under heading: LocatedText, labels: [String]) throws(Finding) -> Kind {
    let key: String = heading.text.lowercased().filter { !$0.isWhitespace }
    let numbers: [Int] = labels.compactMap(number)
    let areNumbers: Bool = numbers.count == labels.count
    let areDistinct: Bool = Set(labels).count == labels.count

    guard let policy = RuleSet.Policy(heading: heading.text) else {
      if headingsOfNumbers.contains(key), areNumbers { return .labels(policy: nil) }
      if headingsOfNames.contains(key), areDistinct { return .labels(policy: nil) }
      if areNumbers, numbers.count > 1, numbers.elementsEqual(1...numbers.count) {
        try refuseMisspeltPolicy(heading)
      }
      return .input
    }

    let isUsualName: Bool = key.count == 1 || policy == .priority
    if isUsualName, !areNumbers { return .input }

    let holdsTests: Bool = labels.contains { label in
      Bool(label.lowercased()) != nil || label.first.map("-<>[(\"".contains) == true
    }
    let areRowNumbers: Bool = areDistinct && (policy.hasTellingLetter || numbers.min() ?? 1 == 1)
    guard isUsualName ? areRowNumbers : !holdsTests else {
      let message = """
        \(Spelling.cited(heading.text)) could be the policy or an input, as its cells are not row \
        numbers; number the rows from 1, or put a column before it that does
        """
      throw Finding(.syntax, message, at: heading.position)
    }
    return .labels(policy: policy)
  }

  private static func refuseLaterPolicy(in sheet: Sheet) throws(Finding) {
    let rows: [Sheet.Row] = sheet.rows.filter { $0.filledCount > 1 }

    for (place, heading) in sheet.headings.enumerated().dropFirst().dropLast() {
      guard let policy = RuleSet.Policy(heading: heading.text), policy != .priority,
        heading.text.count > 1 || policy.hasTellingLetter
      else { continue }

      let numbers: [Int?] = rows.map { place < $0.count ? number(in: $0[place].text) : nil }
      guard rows.count > 1, numbers.elementsEqual((1...rows.count).map(Optional.some)) else {
        continue
      }

      let message = """
        \(Spelling.cited(heading.text)) stands above row numbers, but a policy heads the first \
        column; move it there, or put quotes round it if it is an input
        """
      throw Finding(.syntax, message, at: heading.position)
    }
  }

  private static func refuseMisspeltPolicy(_ heading: LocatedText) throws(Finding) {
    let policies: [String] = RuleSet.Policy.ofTables.map(\.rawValue)
    let looksLikeOne: Bool = heading.text.lowercased().contains("policy")
    guard looksLikeOne || NearestName.find(heading.text, among: policies) != nil else { return }

    let message = """
      \(Spelling.cited(heading.text)) stands above row numbers, but is not a policy\
      \(NearestName.hint(heading.text, policies)) (for an input of that name, put quotes round it)
      """
    throw Finding(.syntax, message, at: heading.position)
  }
}
