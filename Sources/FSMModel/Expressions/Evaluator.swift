/// Gives type-checked expressions their values. What would trap in Swift throws an `out-of-range` finding.
package struct Evaluator {
  package var values: [FSMValue]
  package var arguments: [String: FSMValue]
  /// Every active state, in ascending order.
  package var active: [Int]
  package var grades: [String: Double] = [:]
  /// The rules that fired while guards consulted rule sets.
  package var consulted: [RuleFiring] = []

  package init(values: [FSMValue] = [], arguments: [String: FSMValue] = [:], active: [Int] = []) {
    self.values = values
    self.arguments = arguments
    self.active = active
  }

  package mutating func holds(_ expression: Expr) throws(Finding) -> Bool {
    try present(expression) == .bool(true)
  }

  package mutating func signal(_ template: SignalTemplate) throws(Finding) -> FSMSignal {
    var signal = FSMSignal(template.name.text)
    for argument in template.arguments {
      signal.arguments[argument.label.text] = try value(argument.value)
    }
    return signal
  }

  package mutating func value(_ expression: Expr) throws(Finding) -> FSMValue {
    let operands: [Expr] = expression.operands
    switch expression.form {
    case .literal(let value): return value
    case .variable(let index, _): return values[index]
    case .argument(let name): return arguments[name] ?? .null
    case .isActive(let state, _): return .bool(active.contains(state))
    case .grade(let fact): return .double(grades[fact] ?? 0)
    case .not: return .bool(try !holds(operands[0]))
    case .negate:
      return try Expr.Operator.subtract.apply(.int(0), present(operands[0]), in: expression)
    case .binary(.and): return try holds(operands[0]) ? .bool(holds(operands[1])) : .bool(false)
    case .binary(.or): return try holds(operands[0]) ? .bool(true) : .bool(holds(operands[1]))
    case .binary(.equal): return .bool(try areEqual(operands[0], operands[1]))
    case .binary(.unequal): return .bool(try !areEqual(operands[0], operands[1]))
    case .binary(.orElse):
      let first: FSMValue = try value(operands[0])
      return try first == .null ? value(operands[1]) : first
    case .binary(let symbol) where symbol.isComparison && operands.contains(where: \.isGrade):
      return try symbol.apply(
        .double(gradeDifference(operands[0], operands[1])), .double(0), in: expression)
    case .binary(let symbol):
      return try symbol.apply(present(operands[0]), present(operands[1]), in: expression)
    case .matches(let pattern): return .bool(pattern.matches(try text(operands[0])))
    case .member(let member): return try apply(member, operands)
    case .name, .isIn, .call, .consult:
      throw Finding(
        .type, "\(Spelling.cited(expression.description)) has no value here",
        at: expression.position)
    }
  }

  private mutating func areEqual(_ left: Expr, _ right: Expr) throws(Finding) -> Bool {
    try left.isGrade || right.isGrade
      ? gradeDifference(left, right) == 0 : value(left).equals(value(right))
  }

  /// Grades are sums of fractions, so those that differ by rounding alone count as equal.
  private mutating func gradeDifference(_ left: Expr, _ right: Expr) throws(Finding) -> Double {
    let difference: Double = try (present(left).number ?? 0) - (present(right).number ?? 0)
    return abs(difference) <= RuleSet.tolerance ? 0 : difference
  }

  private mutating func present(_ expression: Expr) throws(Finding) -> FSMValue {
    let result: FSMValue = try value(expression)
    guard result != .null else {
      throw Finding(
        .outOfRange, "\(Spelling.cited(expression.description)) is nil here",
        at: expression.position)
    }
    return result
  }

  private mutating func text(_ expression: Expr) throws(Finding) -> String {
    try present(expression).text ?? ""
  }

  private mutating func apply(_ member: Expr.Member, _ operands: [Expr]) throws(Finding) -> FSMValue
  {
    if case .consult(let rules) = operands[0].form {
      let outcomes: [String] = try consult(rules, operands[0].operands)
      if member == .contains { return .bool(outcomes.contains(try text(operands[1]))) }
      return member == .count ? .int(outcomes.count) : .bool(outcomes.isEmpty)
    }
    let receiver: String = try text(operands[0])
    switch member {
    case .count: return .int(receiver.count)
    case .isEmpty: return .bool(receiver.isEmpty)
    case .hasPrefix: return .bool(receiver.starts(with: try text(operands[1])))
    case .hasSuffix:
      return .bool(receiver.reversed().starts(with: try text(operands[1]).reversed()))
    case .contains, .matches:
      let part: String = try text(operands[1])
      return .bool(part.isEmpty || receiver.firstRange(of: part) != nil)
    }
  }

  private mutating func consult(_ rules: RuleSet, _ operands: [Expr]) throws(Finding) -> [String] {
    var inputs: [String: FSMValue] = [:]
    for (input, operand) in zip(rules.inputs, operands) {
      inputs[input.name.text] = try input.admit(value(operand), at: operand.position)
    }
    let result: RuleResult = try rules.evaluate(inputs)
    consulted += result.fired.map { RuleFiring(rules, $0) }
    return result.outcomes.map(\.name)
  }
}

extension Expr {
  fileprivate var isGrade: Bool {
    if case .grade = form { true } else { false }
  }
}
