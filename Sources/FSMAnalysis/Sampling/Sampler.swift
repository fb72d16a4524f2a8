import FSMModel

/// Chooses the values at which a parameter or input is tried: all of them, or else those at its
/// boundaries.
struct Sampler {
  /// The values chosen for one name.
  struct Choice {
    let values: [FSMValue]
    /// Whether every value left out behaves like one that was chosen.
    let isExhaustive: Bool
  }

  /// The lengths at which a string whose `count` is tested may be tried.
  private static let sampledLengths: ClosedRange<Int> = 0...10_000
  /// Where to look for the number at which a comparison changes its answer. Its arithmetic is
  /// unlikely to overflow there.
  private static let crossingRange: ClosedRange<Int> = -(1 << 31)...(1 << 31)

  /// The guards that may mention the names.
  let tests: [Expr]
  /// Expressions whose value is kept, so that every value of a name in them may matter.
  var kept: [Expr] = []
  let declared: [TypedName]
  var variables: [Variable] = []

  /// The values for a name. The hints are boundaries that the tests do not show.
  func choose(_ subject: TypedName, hints: [FSMValue] = []) -> Choice {
    let type: ValueType = subject.type
    if let all = type.allValues { return Choice(values: all, isExhaustive: true) }

    let name: String = subject.name.text
    let atoms: [Expr] = atoms(mentioning: name)
    let boundaries: [FSMValue] = hints + atoms.flatMap { self.boundaries(of: subject, in: $0) }

    var values: [FSMValue] = type.samples
    values += boundaries.flatMap { Self.neighbours(of: $0, as: type.kind) }
    values += Self.defaults(
      for: type, hasValues: !values.isEmpty, hasBoundaries: !boundaries.isEmpty)
    values.append(.null)

    let isKept: Bool = kept.contains { $0.mentions(name) }
    return Choice(
      values: values.compactMap(type.admit).distinct,
      isExhaustive: !isKept && atoms.allSatisfy { Self.isPlain($0, kind: type.kind) })
  }

  private func atoms(mentioning name: String) -> [Expr] {
    tests.flatMap(\.atoms).filter { $0.mentions(name) }
  }

  /// The ends of a range, or for an open type some ordinary values where they are needed.
  private static func defaults(
    for type: ValueType, hasValues: Bool, hasBoundaries: Bool
  ) -> [FSMValue] {
    switch type.base {
    case .range(let range): [.int(range.lowerBound), .int(range.upperBound)]
    case .interval(let range): [.double(range.lowerBound), .double(range.upperBound)]
    case .string where hasBoundaries || !hasValues: [.string(""), .string("a")]
    default: hasValues ? [] : [.int(0), .int(1)]
    }
  }

  /// Whether an atom only compares a name with a constant, so that only the boundary matters.
  private static func isPlain(_ atom: Expr, kind: ValueKind) -> Bool {
    if case .member = atom.form, let rules = atom.operands[0].consultedRules {
      let passesOnlyNames: Bool = atom.operands[0].operands.allSatisfy { $0.argumentName != nil }
      let innerAtoms: [Expr] = rules.ruleTests.flatMap(\.atoms)
      return passesOnlyNames
        && innerAtoms.allSatisfy { $0.argumentName != nil || isPlain($0, kind: kind) }
    }

    guard let comparison = atom.comparison else { return false }
    let isEquality: Bool = comparison == .equal || comparison == .unequal
    guard isEquality || kind != .string else { return false }

    let hasConstant: Bool = atom.operands.contains { $0.constant != nil }
    let hasName: Bool = atom.operands.contains { $0.argumentName != nil }
    return hasConstant && hasName
  }

  /// A boundary, with the values on both sides of it.
  private static func neighbours(of value: FSMValue, as kind: ValueKind) -> [FSMValue] {
    switch (kind, value) {
    case (.int, .int(let number)):
      let below: Int = number > .min ? number - 1 : number
      let above: Int = number < .max ? number + 1 : number
      return [.int(below), value, .int(above)]

    case (.int, .double(let number)):
      guard let whole = Int(exactly: number.rounded()) else { return [] }
      return neighbours(of: .int(whole), as: .int)

    case (.double, _):
      guard let number = value.number else { return [] }
      return [number.nextDown, number, number.nextUp].filter(\.isFinite).map(FSMValue.double)

    case (.string, .string(let text)):
      return [value, .string(text + "x"), .string("x" + text)]

    default:
      return []
    }
  }

  // MARK: - Boundaries

  /// The values of a name near which an atom may change its answer.
  private func boundaries(of subject: TypedName, in atom: Expr) -> [FSMValue] {
    let name: String = subject.name.text
    let isLengthTested: Bool = subject.type.kind == .string && Self.counts(name, in: atom)

    var found: [FSMValue] = Self.crossing(of: subject, in: atom)
    for part in atom.parts {
      switch part.form {
      case .literal(.int(let length)) where isLengthTested && Self.sampledLengths.contains(length):
        found += Self.strings(aroundLength: length, of: subject.type)
      case .literal(let value):
        found.append(value)
      case .matches(let pattern):
        if let example = pattern.example {
          found.append(.string(example))
        }
      case .variable(let index, _):
        found += variables[index].declaration.type.allValues ?? [variables[index].initial]
      case .argument(let other) where other != name && !atom.consultsRules:
        found += values(ofPeer: other, ignoring: name)
      case .consult(let rules):
        found += Self.boundaries(of: name, passedAs: part.operands, to: rules)
      default:
        break
      }
    }
    return found
  }

  private static func counts(_ name: String, in atom: Expr) -> Bool {
    atom.parts.contains { part in
      guard case .member(.count) = part.form else { return false }
      return part.mentions(name)
    }
  }

  /// Strings one shorter than a length, that long, and one longer. They are made from the type's
  /// first sample, since other guards may accept only such text, and from plain letters.
  private static func strings(aroundLength length: Int, of type: ValueType) -> [FSMValue] {
    let sample: String? = type.samples.compactMap(\.text).first { !$0.isEmpty }
    let stems: [String] = [sample, "a"].compactMap { $0 }
    let lengths: ClosedRange<Int> = max(0, length - 1)...length + 1

    return stems.flatMap { stem in
      lengths.map { length in
        let padded: String = stem + String(repeating: "a", count: length)
        return .string(String(padded.prefix(length)))
      }
    }
  }

  /// The values that another name would be tried at, were it not for its tests with this one.
  private func values(ofPeer peerName: String, ignoring name: String) -> [FSMValue] {
    guard let peer = declared.first(where: { $0.name.text == peerName }) else { return [] }

    let otherAtoms: [Expr] = tests.flatMap(\.atoms).filter { !$0.mentions(name) }
    return Sampler(tests: otherAtoms, declared: [peer], variables: variables).choose(peer).values
  }

  /// The samples and boundaries of those inputs of a rule set that a name is passed to.
  private static func boundaries(
    of name: String, passedAs operands: [Expr], to rules: RuleSet
  ) -> [FSMValue] {
    let inner = Sampler(tests: rules.ruleTests, declared: rules.inputs)

    var found: [FSMValue] = []
    for (input, operand) in zip(rules.inputs, operands) where operand.mentions(name) {
      found += input.type.samples
      for atom in inner.atoms(mentioning: input.name.text) {
        found += inner.boundaries(of: input, in: atom)
      }
    }
    return found
  }

  /// The two numbers between which a comparison such as `n * 3 > 100`, which has only this name in
  /// it, changes its answer. They are found by bisection.
  private static func crossing(of subject: TypedName, in atom: Expr) -> [FSMValue] {
    let name: String = subject.name.text
    guard subject.type.kind == .int, atom.comparison != nil, !isPlain(atom, kind: .int) else {
      return []
    }
    guard !atom.hasVariables, !atom.consultsRules, atom.argumentNames == [name] else { return [] }

    // Whatever the comparison, its answer changes where its two sides change their order.
    let order = Expr(.binary(.less), atom.operands, at: atom.position)
    func answer(at value: Int) -> Bool? {
      var evaluator = Evaluator(arguments: [name: .int(value)])
      return try? evaluator.holds(order)
    }

    var low: Int = crossingRange.lowerBound
    var high: Int = crossingRange.upperBound
    if case .range(let range) = subject.type.base {
      low = max(low, range.lowerBound)
      high = min(high, range.upperBound)
    }
    guard low < high, answer(at: low) != answer(at: high) else { return [] }

    while high - low > 1 {
      let middle: Int = low + (high - low) / 2
      if answer(at: middle) == answer(at: low) {
        low = middle
      } else {
        high = middle
      }
    }
    return [.int(low), .int(high)]
  }
}
