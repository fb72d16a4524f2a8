import FSMModel

/// How a spec's expressions use the data of a machine that is yet to be discovered.
///
/// A written model says which of its values are text. For a discovered one, the uses have to.
struct DataUses {
  /// For each key, the texts that it is compared with.
  private var comparedTexts: [String: [String]] = [:]
  /// The keys that are searched in a way that only text can be.
  private var searchedAsText: Set<String> = []
  /// The keys that are asked what they contain, as a list can be too.
  private var searched: Set<String> = []
  /// The expressions that ask for the size of a key.
  private var measures: [(key: String, expression: Expr)] = []

  init(in tests: [Expr]) {
    for expression in tests.flatMap(\.parts) {
      note(expression)
    }
  }

  /// The data with each value that has parts as its text, where that is what the spec means, or
  /// where a spec could not name the parts.
  func read(_ shown: Fields) -> Fields {
    var fields: Fields = shown
    for (key, value) in shown.values {
      guard let text = shown.text(of: key), isText(key, holding: value, in: shown) else { continue }
      fields.remove(key)
      fields.values[key] = .string(text)
    }
    return fields
  }

  /// The first expression that would measure the name of a type or a case, as if it were the value.
  func measureOfName(in graph: DiscoveredGraph) -> (key: String, expression: Expr)? {
    let keys: [String] = graph.keys
    return measures.first { key, expression in
      let hasParts: Bool = keys.contains { $0.hasPrefix(key + ".") }
      let isStored: Bool = expression.dottedName.map(keys.contains) ?? false
      return hasParts && !isStored && graph.values(of: key).allSatisfy { $0.elements == nil }
    }
  }

  private func isText(_ key: String, holding value: Value, in shown: Fields) -> Bool {
    if searchedAsText.contains(key) { return true }

    let texts: [String] = comparedTexts[key] ?? []
    guard value.elements == nil else {
      return texts.contains { $0.hasPrefix("[") } || shown.hasUnspeakablePart(of: key)
    }
    let isComparedWhole: Bool = texts.contains { $0 != value.text }
    return isComparedWhole || searched.contains(key) || shown.hasUnspeakablePart(of: key)
  }

  private mutating func note(_ expression: Expr) {
    let keys: [String?] = expression.operands.map(\.dottedName)
    switch expression.form {
    case .binary(let symbol) where symbol.isEquality:
      for case (let key?, let other) in zip(keys, expression.operands.reversed()) {
        comparedTexts[key, default: []] += [other.constant?.text].compactMap(\.self)
      }
    case .member(let member):
      guard let key = keys[0] else { return }
      switch member {
      case .count, .isEmpty: measures.append((key, expression))
      case .contains: searched.insert(key)
      case .hasPrefix, .hasSuffix, .matches, .lowercased, .uppercased: searchedAsText.insert(key)
      case .first, .last, .dropFirst, .dropLast: break
      }
    default:
      break
    }
  }
}

extension Fields {
  fileprivate func hasUnspeakablePart(of key: String) -> Bool {
    texts[key] != nil
      && values.keys.contains { $0.hasPrefix(key + ".") && Spelling.dottedName($0) != $0 }
  }
}
