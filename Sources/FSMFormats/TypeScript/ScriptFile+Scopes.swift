import FSMModel

// The names that look like constants of a script, and are not.

extension ScriptFile {
  /// Brackets after these hold a condition, not parameters.
  private static let controlWords: [String] = ["if", "while", "for", "switch"]
  private static let signsBeforeBindings: [String] = ["(", "{", "[", ",", ":", "..."]

  /// The names that a destructuring declares too, and the variables that are assigned again.
  var reboundNames: Set<String> {
    var variables: Set<String> = []
    var assigned: Set<String> = []
    var destructured: Set<String> = []

    for index in tokens.indices.dropLast() {
      let next: ScriptToken = tokens[index + 1]

      if Self.declaringWords.contains(where: tokens[index].spells) {
        if next.opens { destructured.formUnion(bindings(inBracketsAt: index + 1)) }
        if !tokens[index].spells("const") { variables.insert(next.text) }
      } else if next.kind == .word, isAssignment(at: index + 2), !tokens[index].spells(".") {
        assigned.insert(next.text)
      }
    }
    return destructured.union(variables.intersection(assigned))
  }

  /// The words and templates that speak of a parameter of a function that they are in.
  var usesOfParameters: Set<Int> {
    var scopeEnds: [String: Int] = [:]
    var uses: Set<Int> = []

    for (index, token) in tokens.enumerated() {
      if let (names, end) = function(at: index) {
        scopeEnds.merge(names.map { ($0, end) }, uniquingKeysWith: max)
      }
      if token.names.contains(where: { scopeEnds[$0, default: 0] > index }) { uses.insert(index) }
    }
    return uses
  }

  /// Whether `=`, or a sign such as `+=`, starts here.
  private func isAssignment(at index: Int) -> Bool {
    let isCompound: Bool = ["+", "-", "*", "/", "||", "&&"].contains { spells($0, at: index) }
    return spells("=", at: isCompound ? index + 1 : index)
  }

  /// The parameters that start here, and the index after their function's body.
  private func function(at start: Int) -> (parameters: [String], end: Int)? {
    if tokens[start].kind == .word, spells("=>", at: start + 1) {
      return ([tokens[start].text], endOfBody(at: start + 2))
    }
    guard spells("(", at: start), !Self.controlWords.contains(where: { spells($0, at: start - 1) }),
      let body = startOfBody(after: index(after: start))
    else { return nil }
    return (bindings(inBracketsAt: start), endOfBody(at: body))
  }

  /// Passes over any type of the result.
  private func startOfBody(after parameters: Int) -> Int? {
    var next: Int = parameters

    for _ in 0..<Self.longestClause where next < tokens.count {
      if spells("=>", at: next) { return next + 1 }
      if spells("{", at: next), !spells(":", at: next - 1) { return next }
      guard spells(":", at: parameters), !endsExpression(at: next) else { return nil }
      next = max(skippingTypeArguments(at: next), index(after: next))
    }
    return nil
  }

  private func endOfBody(at start: Int) -> Int {
    if spells("{", at: start) { return index(after: start) }
    var next: Int = start

    for _ in 0..<Self.longestClause where next < tokens.count {
      if endsExpression(at: next) { return next }
      next = max(skippingTypeArguments(at: next), index(after: next))
    }
    return tokens.count
  }

  private func endsExpression(at index: Int) -> Bool {
    tokens[index].closes
      || ([",", ";", "export"] + Self.declaringWords).contains(where: tokens[index].spells)
  }

  /// The names in a list of parameters or a pattern. Its keys come too, which only makes more
  /// opaque.
  private func bindings(inBracketsAt open: Int) -> [String] {
    (open + 1..<index(after: open)).prefix(Self.longestClause).compactMap { index in
      let isBound: Bool = Self.signsBeforeBindings.contains(where: tokens[index - 1].spells)
      let isTypeOrMember: Bool =
        spells(".", at: index + 1)
        || (spells(":", at: index - 1) && tokens[index].text.first?.isUppercase == true)
      return tokens[index].kind == .word && isBound && !isTypeOrMember ? tokens[index].text : nil
    }
  }
}

extension ScriptToken {
  /// A word's own text, or the first word of each `${…}` of a template.
  fileprivate var names: [String] {
    guard kind == .template else { return kind == .word ? [text] : [] }
    return text.split(separator: "${").dropFirst().map { part in
      String(part.trimmed.prefix { !".} ".contains($0) })
    }
  }
}
