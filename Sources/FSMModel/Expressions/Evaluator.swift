/// Gives type-checked expressions their values. What would trap in Swift throws an `out-of-range`
/// finding.
package struct Evaluator {
  /// The variables' values, in the order of `Machine.variables`.
  package var values: [Value]
  /// The event's arguments, or the rule set's inputs.
  package var arguments: [String: Value]
  /// Every active state, in ascending order.
  package var active: [Int]
  /// The grades of a chain's facts so far.
  package var grades: [String: Double] = [:]
  /// The rules that fired while guards consulted rule sets.
  package var consulted: [RuleFiring] = []

  package init(values: [Value] = [], arguments: [String: Value] = [:], active: [Int] = []) {
    self.values = values
    self.arguments = arguments
    self.active = active
  }

  package mutating func holds(_ expression: Expr) throws(Finding) -> Bool {
    try unwrapped(expression) == .bool(true)
  }

  package mutating func signal(_ template: SignalTemplate) throws(Finding) -> Signal {
    var signal = Signal(template.name.text)
    for argument in template.arguments {
      signal.arguments[argument.label.text] = try value(argument.value)
    }
    return signal
  }

  package mutating func value(_ expression: Expr) throws(Finding) -> Value {
    if expression.needsRoomyStack {
      return try RoomyStack.run { () throws(Finding) in try value(expression) }
    }

    let operands: [Expr] = expression.operands
    switch expression.form {
    case .literal(let value):
      return value
    case .variable(let index, _):
      return values[index]
    case .argument(let name):
      return arguments[name] ?? .null
    case .isActive(let state, _):
      return .bool(active.contains(state))
    case .grade(let fact):
      return .double(grades[fact] ?? 0)
    case .not:
      return .bool(try !holds(operands[0]))
    case .negate:
      let operand: Value = try unwrapped(operands[0])
      return try Expr.Operator.subtract.apply(.int(0), operand, in: expression)
    case .binary(let symbol):
      return try apply(symbol, in: expression)
    case .function(let function):
      return try apply(function, in: expression)
    case .conditional:
      return try value(holds(operands[0]) ? operands[1] : operands[2])
    case .list:
      return .list(try operands.map { operand throws(Finding) in try value(operand) })
    case .matches(let pattern):
      return .bool(pattern.matches(try text(operands[0])))
    case .member(let member):
      if case .consult(let rules) = operands[0].form {
        return try apply(member, toOutcomesOf: rules, operands: operands)
      }
      let receiver: Value = try unwrapped(operands[0])
      if let elements = receiver.elements {
        return try apply(member, toList: elements, operands: operands)
      }
      guard let text = receiver.text, member.appliesToText else {
        throw operands[0].outOfRange("is \(receiver) here, which has no '\(member.rawValue)'")
      }
      return try apply(member, toText: text, operands: operands)
    case .name, .isIn, .call, .consult:
      throw Finding(.type, "\(expression.cited) has no value here", at: expression.position)
    }
  }

  /// The value of an expression that must not be `nil`.
  private mutating func unwrapped(_ expression: Expr) throws(Finding) -> Value {
    let result: Value = try value(expression)
    guard result != .null else { throw expression.outOfRange("is nil here") }
    return result
  }

  private mutating func text(_ expression: Expr) throws(Finding) -> String {
    try unwrapped(expression).text ?? ""
  }

  // MARK: Operators

  private mutating func apply(
    _ symbol: Expr.Operator,
    in expression: Expr
  ) throws(Finding) -> Value {
    let operands: [Expr] = expression.operands
    switch symbol {
    case .and:
      guard try holds(operands[0]) else { return .bool(false) }
      return .bool(try holds(operands[1]))
    case .or:
      if try holds(operands[0]) { return .bool(true) }
      return .bool(try holds(operands[1]))
    case .equal:
      return .bool(try areEqual(operands[0], operands[1]))
    case .unequal:
      return .bool(try !areEqual(operands[0], operands[1]))
    case .orElse:
      let preferred: Value = try value(operands[0])
      return try preferred == .null ? value(operands[1]) : preferred
    case _ where symbol.isComparison && operands.contains(where: \.isGrade):
      let difference: Double = try gradeDifference(operands[0], operands[1])
      return try symbol.apply(.double(difference), .double(0), in: expression)
    default:
      let left: Value = try unwrapped(operands[0])
      let right: Value = try unwrapped(operands[1])
      return try symbol.apply(left, right, in: expression)
    }
  }

  private mutating func areEqual(_ left: Expr, _ right: Expr) throws(Finding) -> Bool {
    if left.isGrade || right.isGrade {
      return try gradeDifference(left, right) == 0
    }
    return try value(left).equals(value(right))
  }

  /// Grades are sums of fractions, so those that differ by rounding alone count as equal.
  private mutating func gradeDifference(_ left: Expr, _ right: Expr) throws(Finding) -> Double {
    let leftGrade: Double = try unwrapped(left).number ?? 0
    let rightGrade: Double = try unwrapped(right).number ?? 0
    let difference: Double = leftGrade - rightGrade
    return abs(difference) <= RuleSet.tolerance ? 0 : difference
  }

  // MARK: Functions

  private mutating func apply(_ function: Expr.Function, in call: Expr) throws(Finding) -> Value {
    var best: Value = try unwrapped(call.operands[0])
    guard function != .abs else {
      let isNegative: Bool = best.number ?? 0 < 0
      return isNegative ? try Expr.Operator.subtract.apply(.int(0), best, in: call) : best
    }

    for operand in call.operands.dropFirst() {
      let other: Value = try unwrapped(operand)
      if function.preference.result(of: other, and: best) == .bool(true) { best = other }
    }
    return best
  }

  // MARK: Members

  private mutating func apply(
    _ member: Expr.Member,
    toList elements: [Value],
    operands: [Expr]
  ) throws(Finding) -> Value {
    switch member {
    case .count: .int(elements.count)
    case .isEmpty: .bool(elements.isEmpty)
    case .first: elements.first ?? .null
    case .last: elements.last ?? .null
    case .dropFirst: .list(Array(elements.dropFirst()))
    case .dropLast: .list(elements.dropLast())
    case .contains: .bool(elements.contains(where: try value(operands[1]).equals))
    case .hasPrefix, .hasSuffix, .matches, .lowercased, .uppercased: .null
    }
  }

  private mutating func apply(
    _ member: Expr.Member,
    toText receiver: String,
    operands: [Expr]
  ) throws(Finding) -> Value {
    switch member {
    case .count:
      return .int(receiver.count)
    case .isEmpty:
      return .bool(receiver.isEmpty)
    case .lowercased, .uppercased:
      return .string(member.changingCase(of: receiver))
    case .first, .last, .dropFirst, .dropLast:
      return .null
    case .contains, .hasPrefix, .hasSuffix, .matches:
      // The type checker gives `matches` a form of its own, so it never comes here.
      guard let piece = try unwrapped(operands[1]).text else { return .bool(false) }
      return .bool(member.finds(piece, in: receiver))
    }
  }

  private mutating func apply(
    _ member: Expr.Member,
    toOutcomesOf rules: RuleSet,
    operands: [Expr]
  ) throws(Finding) -> Value {
    let outcomes: [String] = try consult(rules, with: operands[0].operands)
    switch member {
    case .contains: return .bool(outcomes.contains(try text(operands[1])))
    case .count: return .int(outcomes.count)
    default: return .bool(outcomes.isEmpty)
    }
  }

  /// The names of a rule set's outcomes. The rules that fire are noted, for coverage.
  private mutating func consult(_ rules: RuleSet, with given: [Expr]) throws(Finding) -> [String] {
    var inputs: [String: Value] = [:]
    for (input, expression) in zip(rules.inputs, given) {
      inputs[input.name.text] = try input.admit(value(expression), at: expression.position)
    }

    let result: RuleResult = try rules.evaluate(inputs)
    consulted += result.firings(in: rules)
    return result.outcomes.map(\.name)
  }
}
