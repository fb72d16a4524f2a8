import FSMModel

// Functions, and what follows a dot.
extension Tracker {
  mutating func apply(_ function: Expr.Function, in call: Expr) throws(Fault) -> Term {
    var best: Term = try unwrapped(call.operands[0])
    guard function != .abs else {
      let zero: Term = .constant(.int(0))
      return decide(.order(best, zero, .less))
        ? try arithmetic(.subtract, zero, best, in: call) : best
    }

    for operand in call.operands.dropFirst() {
      let other: Term = try unwrapped(operand)
      if decide(.order(other, best, Orderings(satisfying: function.preference))) { best = other }
    }
    return best
  }

  mutating func apply(_ member: Expr.Member, in expression: Expr) throws(Fault) -> Term {
    let operands: [Expr] = expression.operands
    if let rules = operands[0].consultedRules {
      return try apply(member, toOutcomesOf: rules, operands: operands)
    }

    let receiver: Term = try unwrapped(operands[0])
    guard let elements = receiver.elements else {
      guard receiver.value(at: point)?.text != nil else { throw Fault() }
      return try apply(member, toText: receiver, operands: operands)
    }
    return try apply(member, toList: elements, operands: operands)
  }

  private mutating func apply(
    _ member: Expr.Member, toList elements: [Term], operands: [Expr]
  ) throws(Fault) -> Term {
    switch member {
    case .count: return .constant(.int(elements.count))
    case .isEmpty: return .constant(.bool(elements.isEmpty))
    case .first: return elements.first ?? .constant(.null)
    case .last: return elements.last ?? .constant(.null)
    case .dropFirst: return Term(listOf: Array(elements.dropFirst()))
    case .dropLast: return Term(listOf: elements.dropLast())
    case .contains:
      let wanted: Term = try term(for: operands[1])
      return .constant(.bool(elements.contains { areEqual($0, wanted) }))
    case .hasPrefix, .hasSuffix, .matches, .lowercased, .uppercased:
      throw Fault()
    }
  }

  private mutating func apply(
    _ member: Expr.Member, toText text: Term, operands: [Expr]
  ) throws(Fault) -> Term {
    let length: Term = text.constant?.text.map { .constant(.int($0.count)) } ?? .count(text)
    switch member {
    case .count:
      return length
    case .isEmpty:
      return .constant(.bool(areEqual(length, .constant(.int(0)))))
    case .lowercased, .uppercased:
      guard let known = text.constant?.text else { return .cased(text, member) }
      return .constant(.string(member.changingCase(of: known)))
    case .first, .last, .dropFirst, .dropLast:
      throw Fault()
    case .contains, .hasPrefix, .hasSuffix, .matches:
      let piece: Term = try unwrapped(operands[1])
      guard piece.value(at: point)?.text != nil else { return .constant(.bool(false)) }
      return .constant(.bool(decide(.text(text, .has(member, piece), true))))
    }
  }

  private mutating func apply(
    _ member: Expr.Member, toOutcomesOf rules: RuleSet, operands: [Expr]
  ) throws(Fault) -> Term {
    var inputs: [String: Term] = [:]
    for (input, operand) in zip(rules.inputs, operands[0].operands) {
      inputs[input.name.text] = try term(for: operand, as: input.type)
    }
    let outcomes: [String] = try evaluate(rules, for: inputs).outcomes.map(\.name)

    switch member {
    case .contains:
      let wanted: Term = try unwrapped(operands[1])
      return .constant(.bool(outcomes.contains { areEqual(wanted, .constant(.string($0))) }))
    case .count:
      // Outcomes of one name count once if their arguments happen to be equal.
      let withArguments: [SignalTemplate] = rules.rules.flatMap(\.outcomes)
        .filter { !$0.arguments.isEmpty }
      if Set(withArguments.map(\.name.text)).count < withArguments.count { isExact = false }
      return .constant(.int(outcomes.count))
    default:
      return .constant(.bool(outcomes.isEmpty))
    }
  }
}
