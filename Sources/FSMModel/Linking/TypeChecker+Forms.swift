extension TypeChecker {
  /// A checked expression with what is known of its value.
  struct Checked {
    let expression: Expr
    let kind: ValueKind
    var isOptional: Bool = false
    /// Where the expression is just a name, what it names.
    var declared: TypedName?
  }

  func check(_ expression: Expr) throws -> Checked {
    switch expression.form {
    case .literal(let value):
      return Checked(expression: expression, kind: ValueKind(value), isOptional: value == .null)
    case .name(let name):
      return try checkName(Name(name, at: expression.position))
    case .not:
      return try checkLogic(expression)
    case .binary(let symbol) where symbol.isLogical:
      return try checkLogic(expression)
    case .binary(let symbol):
      return try checkOperation(symbol, in: expression)
    case .negate:
      return try checkNegation(expression)
    case .member(let member):
      return try checkMember(member, in: expression)
    case .isIn(let reference):
      return try checkState(reference, in: expression)
    case .grade(let fact):
      return try checkGrade(of: fact, in: expression)
    case .call(let name, _):
      // If the name is wrong too, that is the more useful thing to say.
      _ = try ruleSet(named: Name(name, at: expression.position))
      let advice = #"ask a rule set's outcomes for .isEmpty, .count or .contains("name")"#
      throw mistake(advice, in: expression)
    case .variable, .argument, .isActive, .matches, .consult:
      throw mistake("this was already checked", in: expression)
    }
  }

  // MARK: Names

  /// As in Swift, a parameter hides a variable of its name, which is then `self.name`.
  private func checkName(_ written: Name) throws -> Checked {
    let lastPart: Substring = written.text.split(separator: ".").last ?? ""
    let name = Name(String(lastPart), at: written.position)
    let saysSelf: Bool = name != written
    let parameter: TypedName? = arguments.first { $0.name.text == name.text }

    if let parameter, !saysSelf {
      return checked(.argument(name.text), naming: parameter, at: name.position)
    }

    guard let variable = variables[name.text] else {
      if saysSelf { throw Finding.unknown("variable", name, among: variables.keys) }

      let known: [String] = arguments.map(\.name.text) + variables.keys
      throw Finding.unknown("variable or argument", name, among: known)
    }

    // `self.` is kept only where it is needed.
    let spelling: String = parameter == nil ? name.text : written.text
    let form: Expr.Form = .variable(variable.index, name: spelling)
    return checked(form, naming: variable.declaration, at: name.position)
  }

  private func checked(
    _ form: Expr.Form,
    naming declared: TypedName,
    at position: SourcePosition
  ) -> Checked {
    Checked(
      expression: Expr(form, at: position),
      kind: declared.type.kind,
      isOptional: declared.type.isOptional,
      declared: declared
    )
  }

  private func checkState(_ reference: StateReference, in expression: Expr) throws -> Checked {
    guard let resolveState else {
      throw mistake("there are no states here for 'in' to ask about", in: expression)
    }

    let form: Expr.Form = .isActive(try resolveState(reference), reference)
    return Checked(expression: Expr(form, at: expression.position), kind: .bool)
  }

  private func checkGrade(of fact: String, in expression: Expr) throws -> Checked {
    guard let facts else { throw Finding.gradeOutsideChain(at: expression.position) }
    guard facts.contains(fact) else {
      throw Finding.unknown("fact", Name(fact, at: expression.position), among: facts)
    }
    return Checked(expression: expression, kind: .double)
  }

  private func ruleSet(named name: Name) throws -> RuleSet {
    guard let rules = ruleSets[name.text] else {
      throw Finding.unknown("rule set", name, among: ruleSets.keys)
    }
    return rules
  }

  // MARK: Operators

  /// Checks `!`, `&&` or `||`.
  private func checkLogic(_ expression: Expr) throws -> Checked {
    let operands: [Expr] = try expression.operands.map(condition)
    return Checked(expression: expression.with(operands), kind: .bool)
  }

  private func checkNegation(_ expression: Expr) throws -> Checked {
    let operand: Checked = try check(expression.operands[0])
    guard operand.kind.isNumber else {
      throw mistake("'-' needs a number, not \(operand.kind.rawValue)", in: expression)
    }
    return Checked(expression: expression.with([operand.expression]), kind: operand.kind)
  }

  private func checkOperation(_ symbol: Expr.Operator, in expression: Expr) throws -> Checked {
    let left: Checked = try check(expression.operands[0])
    let right: Checked = try check(expression.operands[1])

    if symbol.isEquality {
      if let declared = left.declared {
        try requireListed(right.expression, in: declared)
      }
      if let declared = right.declared {
        try requireListed(left.expression, in: declared)
      }
    }

    guard let kind = Self.resultKind(of: symbol, left, right) else {
      let kinds = "\(left.kind.rawValue) and \(right.kind.rawValue)"
      throw mistake("'\(symbol.rawValue)' cannot be applied to \(kinds)", in: expression)
    }
    return Checked(expression: expression.with([left.expression, right.expression]), kind: kind)
  }

  /// What an operator gives, or `nil` if it cannot be applied to these operands.
  private static func resultKind(
    of symbol: Expr.Operator,
    _ left: Checked,
    _ right: Checked
  ) -> ValueKind? {
    guard let shared = left.kind.shared(with: right.kind) else {
      // Operands of different kinds can only be an optional that is compared with `nil`.
      let hasNil: Bool = left.kind == .null || right.kind == .null
      let areOptional: Bool = left.isOptional && right.isOptional
      return symbol.isEquality && hasNil && areOptional ? .bool : nil
    }

    let isNumberOrText: Bool = shared.isNumber || shared == .string
    return switch symbol {
    case .and, .or: shared == .bool ? .bool : nil
    case .equal, .unequal: .bool
    case .less, .atMost, .greater, .atLeast: isNumberOrText ? .bool : nil
    case .orElse: shared
    case .add: isNumberOrText ? shared : nil
    case .subtract, .multiply, .divide: shared.isNumber ? shared : nil
    case .remainder: shared == .int ? .int : nil
    }
  }

  // MARK: Members

  private func checkMember(_ member: Expr.Member, in expression: Expr) throws -> Checked {
    let argument: Expr? = try expression.operands.dropFirst().first.map { try require(.string, $0) }
    let receiver: Expr = try checkReceiver(expression.operands[0], of: member, argument: argument)

    guard let argument else {
      return Checked(expression: expression.with([receiver]), kind: member.resultKind)
    }
    guard member == .matches else {
      return Checked(expression: expression.with([receiver, argument]), kind: member.resultKind)
    }

    let form: Expr.Form = .matches(try pattern(argument))
    return Checked(expression: Expr(form, [receiver], at: expression.position), kind: .bool)
  }

  /// Checks what stands before the dot: text, or a call of a rule set.
  private func checkReceiver(
    _ receiver: Expr,
    of member: Expr.Member,
    argument: Expr?
  ) throws -> Expr {
    guard case .call(let name, let labels) = receiver.form, member.appliesToOutcomes else {
      return try require(.string, receiver)
    }

    let rules: RuleSet = try ruleSet(named: Name(name, at: receiver.position))
    let given: [SignalTemplate.Argument] = Array(zip(labels, receiver.operands))
    let signature = Signature(rules, at: receiver.position)
    let inputs: [Expr] = try arguments(given, for: signature).map(\.value)

    if let argument, let outcome = argument.constant?.text {
      try rules.requireOutcome(Name(outcome, at: argument.position))
    }
    return Expr(.consult(rules), inputs, at: receiver.position)
  }

  private func pattern(_ expression: Expr) throws -> TextPattern {
    guard let source = expression.constant?.text else {
      throw mistake("a regular expression must be written out", in: expression)
    }
    return try TextPattern(source, at: expression.position)
  }
}

extension Expr {
  /// The same form at the same place, with other operands.
  fileprivate func with(_ operands: [Expr]) -> Expr {
    Expr(form, operands, at: position)
  }
}

extension Expr.Member {
  fileprivate var resultKind: ValueKind { self == .count ? .int : .bool }
  fileprivate var appliesToOutcomes: Bool {
    self == .count || self == .isEmpty || self == .contains
  }
}
