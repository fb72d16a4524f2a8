/// Resolves the names in an expression, and checks that its types fit.
package struct TypeChecker {
  /// A checked expression with what is known of its value.
  private struct Typed {
    var expression: Expr
    var kind: ValueKind
    var isOptional: Bool = false
    var declared: TypedName?
  }

  package var variables: [String: (index: Int, declaration: TypedName)] = [:]
  package var arguments: [TypedName] = []
  var ruleSets: [String: RuleSet] = [:]
  /// The facts of a chain, inside one.
  var facts: [String]?
  package var resolveState: ((StateReference) throws -> Int)?

  package init(
    arguments: [TypedName] = [], ruleSets: [String: RuleSet] = [:], facts: [String]? = nil,
    resolveState: ((StateReference) throws -> Int)? = nil
  ) {
    (self.arguments, self.ruleSets, self.facts, self.resolveState) = (
      arguments, ruleSets, facts, resolveState
    )
  }

  package func condition(_ expression: Expr) throws -> Expr { try require(.bool, expression) }

  func value(_ expression: Expr) throws -> Expr { try check(expression).expression }

  /// Checks an expression whose value goes into `destination`.
  package func value(_ expression: Expr, for destination: TypedName) throws -> Expr {
    let typed: Typed = try check(expression)
    let wanted: ValueKind = destination.type.kind
    guard
      typed.kind == wanted || (typed.kind, wanted) == (.int, .double)
        || typed.kind == .null && destination.type.isOptional
    else {
      throw mistake(
        "\(destination.name.cited) is \(destination.type), but this is \(typed.kind.rawValue)",
        expression)
    }
    try checkListed(typed.expression, in: destination)
    return typed.expression
  }

  /// Checks labelled arguments against the parameters, and puts them in the parameters' order.
  func arguments(
    _ given: [SignalTemplate.Argument], for parameters: [TypedName], of owner: Name, noun: String
  )
    throws -> [SignalTemplate.Argument]
  {
    if let stray = given.first(where: { argument in
      !parameters.contains { $0.name.text == argument.label.text }
    }) {
      throw Finding.unknown(
        "\(noun) of \(owner.cited) named", stray.label, among: parameters.map(\.name.text))
    }
    return try parameters.map { parameter in
      let matching: [SignalTemplate.Argument] = given.filter {
        $0.label.text == parameter.name.text
      }
      guard matching.count == 1 else {
        let problem: String = matching.isEmpty ? "needs the \(noun)" : "is given twice the \(noun)"
        throw Finding(
          .type, "\(owner.cited) \(problem) \(parameter.name.cited) (\(parameter.type))",
          at: owner.position)
      }
      return (matching[0].label, try value(matching[0].value, for: parameter))
    }
  }

  package func template(_ template: SignalTemplate) throws -> SignalTemplate {
    SignalTemplate(
      template.name, arguments: try template.arguments.map { ($0.label, try value($0.value)) })
  }

  private func require(_ kind: ValueKind, _ expression: Expr) throws -> Expr {
    let typed: Typed = try check(expression)
    guard typed.kind == kind else {
      throw mistake(
        "\(Spelling.cited(expression.description)) is \(typed.kind.rawValue), but \(kind.rawValue) is needed here",
        expression)
    }
    return typed.expression
  }

  private func check(_ expression: Expr) throws -> Typed {
    func typed(_ form: Expr.Form, _ operands: [Expr] = [], _ kind: ValueKind) -> Typed {
      Typed(expression: Expr(form, operands, at: expression.position), kind: kind)
    }
    switch expression.form {
    case .literal(let value):
      return Typed(expression: expression, kind: ValueKind(value), isOptional: value == .null)
    case .name(let name): return try lookUp(Name(name, at: expression.position))
    case .not: return typed(.not, [try condition(expression.operands[0])], .bool)
    case .negate:
      let operand: Typed = try check(expression.operands[0])
      guard operand.kind.isNumber else {
        throw mistake("'-' needs a number, not \(operand.kind.rawValue)", expression)
      }
      return typed(.negate, [operand.expression], operand.kind)
    case .binary(let symbol): return try check(symbol, in: expression)
    case .member(let member): return try check(member, in: expression)
    case .isIn(let reference):
      guard let resolveState else {
        throw mistake("there are no states here for 'in' to ask about", expression)
      }
      return typed(.isActive(try resolveState(reference), reference), [], .bool)
    case .grade(let fact):
      guard let facts else { throw mistake("only a 'chain' rule set has grades", expression) }
      guard facts.contains(fact) else {
        throw Finding.unknown("fact", Name(fact, at: expression.position), among: facts)
      }
      return typed(.grade(fact), [], .double)
    case .call(let name, _):
      _ = try ruleSet(Name(name, at: expression.position))
      throw mistake(
        "ask a rule set's outcomes for .isEmpty, .count or .contains(\"name\")", expression)
    case .variable, .argument, .isActive, .matches, .consult:
      throw mistake("this was already checked", expression)
    }
  }

  /// As in Swift, a parameter hides a variable of its name, which is then `self.name`.
  private func lookUp(_ written: Name) throws -> Typed {
    let name = Name(
      written.text.split(separator: ".").last.map(String.init) ?? "", at: written.position)
    let rival: TypedName? = arguments.first { $0.name.text == name.text }
    let argument: TypedName? = name == written ? rival : nil
    guard let declared = argument ?? variables[name.text]?.declaration else {
      throw Finding.unknown(
        "variable or argument", name, among: arguments.map(\.name.text) + variables.keys)
    }
    let form: Expr.Form =
      argument != nil
      ? .argument(name.text)
      : .variable(variables[name.text]?.index ?? 0, name: rival == nil ? name.text : written.text)
    return Typed(
      expression: Expr(form, at: name.position), kind: declared.type.kind,
      isOptional: declared.type.isOptional,
      declared: declared)
  }

  private func check(_ symbol: Expr.Operator, in expression: Expr) throws -> Typed {
    if symbol.isLogical {
      return Typed(
        expression: Expr(
          expression.form, try expression.operands.map(condition), at: expression.position),
        kind: .bool)
    }
    let (left, right): (Typed, Typed) = (
      try check(expression.operands[0]), try check(expression.operands[1])
    )
    let areNumbers: Bool = left.kind.isNumber && right.kind.isNumber
    let common: ValueKind? = left.kind == right.kind ? left.kind : areNumbers ? .double : nil
    var kind: ValueKind?
    switch symbol {
    case .equal, .unequal:
      let testsNil: Bool =
        (left.kind == .null || right.kind == .null) && left.isOptional && right.isOptional
      kind = common != nil || testsNil ? .bool : nil
      if let declared = left.declared { try checkListed(right.expression, in: declared) }
      if let declared = right.declared { try checkListed(left.expression, in: declared) }
    case .less, .atMost, .greater, .atLeast: kind = areNumbers || common == .string ? .bool : nil
    case .orElse: kind = common
    case .add: kind = areNumbers || common == .string ? common : nil
    case .remainder: kind = common == .int ? .int : nil
    default: kind = areNumbers ? common : nil
    }
    guard let kind else {
      throw mistake(
        "'\(symbol.rawValue)' cannot be applied to \(left.kind.rawValue) and \(right.kind.rawValue)",
        expression)
    }
    return Typed(
      expression: Expr(
        expression.form, [left.expression, right.expression], at: expression.position), kind: kind)
  }

  private func check(_ member: Expr.Member, in expression: Expr) throws -> Typed {
    let kind: ValueKind = member == .count ? .int : .bool
    let argument: [Expr] = try expression.operands.dropFirst().map { try require(.string, $0) }
    let receiver: Expr = expression.operands[0]
    if case .call(let name, let labels) = receiver.form,
      [.count, .isEmpty, .contains].contains(member)
    {
      let owner = Name(name, at: receiver.position)
      let rules: RuleSet = try ruleSet(owner)
      let inputs: [Expr] = try arguments(
        Array(zip(labels, receiver.operands)), for: rules.inputs, of: owner, noun: "input"
      ).map(\.value)
      if let outcome = argument.first?.constant?.text, !rules.outcomeNames.contains(outcome) {
        throw Finding.unknown(
          "outcome", Name(outcome, at: argument[0].position), among: rules.outcomeNames)
      }
      let consulted = Expr(.consult(rules), inputs, at: receiver.position)
      return Typed(
        expression: Expr(expression.form, [consulted] + argument, at: expression.position),
        kind: kind)
    }
    let text: Expr = try require(.string, receiver)
    guard member == .matches else {
      return Typed(
        expression: Expr(expression.form, [text] + argument, at: expression.position), kind: kind)
    }
    guard let source = argument[0].constant?.text else {
      throw mistake("a regular expression must be written out", argument[0])
    }
    return Typed(
      expression: Expr(
        .matches(try TextPattern(source, at: argument[0].position)), [text], at: expression.position
      ),
      kind: .bool)
  }

  private func ruleSet(_ name: Name) throws -> RuleSet {
    guard let rules = ruleSets[name.text] else {
      throw Finding.unknown("rule set", name, among: ruleSets.keys)
    }
    return rules
  }

  /// Text that a list type does not hold is a typo.
  private func checkListed(_ expression: Expr, in declared: TypedName) throws {
    guard case .list(let values) = declared.type.base, declared.type.kind == .string,
      let text = expression.constant?.text,
      !values.contains(.string(text))
    else { return }
    throw mistake(
      "\(declared.name.cited) is never \(Spelling.cited(text))"
        + NearestName.hint(text, values.compactMap(\.text)),
      expression)
  }

  private func mistake(_ message: String, _ expression: Expr) -> Finding {
    Finding(.type, message, at: expression.position)
  }
}
