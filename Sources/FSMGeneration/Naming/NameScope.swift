import FSMModel

/// Hands out names that differ from each other, and from those that the generated code uses itself.
///
/// No value has the name of a type, so neither can hide the other.
struct NameScope {
  /// What cannot be a value's name, even in backticks, in some place where a name may stand.
  private static let unusable: Set<String> = [
    "self", "init", "deinit", "subscript", "inout", "var", "let", "hashValue",
  ]

  private var reserved: Set<String>
  private var taken: Set<String> = []
  /// For each name, the last number that was tried after it.
  private var lastNumbers: [String: Int] = [:]

  init(reserving reserved: Set<String> = []) {
    self.reserved = reserved.union(Self.unusable)
  }

  mutating func reserve(_ names: some Sequence<String>) {
    reserved.formUnion(names)
  }

  /// The name for a case, a property, a method or a parameter. `noun` serves if the text has no
  /// letter or digit.
  mutating func value(_ text: String, or noun: String = "value") -> Identifier {
    var name: String = text.inCamelCase
    if name.isEmpty { name = noun }
    if !Spelling.isIdentifier(name) { name = "_" + name }
    if reserved.contains(name) { name += "_" }
    return claim(name)
  }

  /// Names for several values. A text that is a Swift name already is the first to be served.
  mutating func values(_ texts: [String], or noun: String = "value") -> [Identifier] {
    let exact: [Identifier?] = texts.map { $0 == $0.inCamelCase ? value($0, or: noun) : nil }
    return zip(texts, exact).map { text, name in name ?? value(text, or: noun) }
  }

  /// The name for a type. `noun` goes before one that has no capital, and after one that is in use.
  mutating func type(_ text: String, or noun: String) -> Identifier {
    let isTypeName: Bool =
      text.first?.isUppercase == true && text.allSatisfy(\.isASCIILetterOrDigit)
    let lowercase: String = text.inCamelCase
    var name: String = isTypeName ? text : lowercase.capitalizedFirst
    if name == lowercase || !Spelling.isIdentifier(name) { name = noun + name }
    if isInUse(name) { name += noun }
    return claim(name)
  }

  private mutating func claim(_ wanted: String) -> Identifier {
    var name: String = wanted
    while isInUse(name) {
      lastNumbers[wanted, default: 1] += 1
      name = "\(wanted)\(lastNumbers[wanted, default: 1])"
    }
    taken.insert(name)
    return Identifier(bare: name)
  }

  private func isInUse(_ name: String) -> Bool {
    taken.contains(name) || reserved.contains(name)
  }
}

extension NameScope {
  /// For the names of machines, which must not hide the types that the generated code mentions.
  static var file: NameScope {
    NameScope(reserving: [
      "Any", "Self", "Type", "Protocol", "Swift", "Array", "Bool", "CaseIterable", "Copyable",
      "Double", "Duration", "Hashable", "Int", "Optional", "Regex", "Sendable", "Set", "String",
    ])
  }

  /// For the cases of an enum, with the members that Swift gives it.
  static var cases: NameScope {
    NameScope(reserving: ["rawValue", "allCases"])
  }

  /// For the cases of an enum that may be optional.
  static var optionalCases: NameScope {
    NameScope(reserving: ["rawValue", "allCases", "none", "some"])
  }
}

extension Character {
  fileprivate var isASCIILetterOrDigit: Bool { isASCII && (isLetter || isNumber) }
}
