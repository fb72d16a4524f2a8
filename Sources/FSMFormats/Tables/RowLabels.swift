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
  }

  static func isDefault(_ label: String) -> Bool {
    labelsOfDefaults.contains(label.lowercased())
  }

  /// The number in `3`, `3.`, `#3`, `R3` or `row 3`.
  static func number(in label: String) -> Int? {
    let prefix: String = label.prefix { !$0.isNumber }.lowercased()
    guard ["", "#", "r", "row ", "rule "].contains(prefix) else { return nil }

    let digits: Substring = label.drop { !$0.isNumber }
    return Int(digits.before(suffix: ".") ?? digits).flatMap { $0 > 0 ? $0 : nil }
  }

  private static func kind(under heading: LocatedText, labels: [String]) throws(Finding) -> Kind {
    let key: String = heading.text.lowercased().filter { !$0.isWhitespace }
    let numbers: [Int] = labels.compactMap(number)
    let areNumbers: Bool = numbers.count == labels.count
    let areDistinct: Bool = Set(labels).count == labels.count

    guard let policy = RuleSet.Policy(heading: heading.text) else {
      if headingsOfNumbers.contains(key), areDistinct || areNumbers { return .labels(policy: nil) }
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
    guard isUsualName ? areDistinct : !holdsTests else {
      let message = """
        \(Spelling.cited(heading.text)) could be the policy or an input, as its cells are not row \
        numbers; number the rows, or put a column before it that does
        """
      throw Finding(.syntax, message, at: heading.position)
    }
    return .labels(policy: policy)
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

extension RuleSet.Policy {
  static let ofTables: [Self] = allCases.filter { $0 != .all && $0 != .chain }

  /// DMN's letters, and the other short forms that people write.
  private static let shortForms: [String: Self] = [
    "u": .unique, "f": .first, "a": .any, "p": .priority, "r": .ruleOrder, "o": .outputOrder,
    "c": .collect, "c+": .sum, "c<": .min, "c>": .max, "c#": .count,
    "collect+": .sum, "collect<": .min, "collect>": .max, "collect#": .count,
  ]

  /// A policy by its name or its letter, in any case, with anything between its words.
  init?(heading: String) {
    let words: String = heading.lowercased().filter { $0.isLetter || "+<>#".contains($0) }
    let key = String(words.trimmingPrefix("hit").trimmingPrefix("policy"))
    let named: Self? = Self.ofTables.first { $0.rawValue.replacing(" ", with: "") == key }

    guard !heading.contains(where: { $0.isNumber || $0 == "\"" }), heading.afterArrow == nil,
      let policy = named ?? Self.shortForms[key]
    else { return nil }
    self = policy
  }
}
