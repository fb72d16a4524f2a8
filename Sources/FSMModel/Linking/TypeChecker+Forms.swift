extension TypeChecker {
  /// A checked expression with what is known of its value.
  struct Checked {
    let expression: Expr
    let kind: ValueKind
    var isOptional: Bool = false
    /// The variable or parameter whose type it has, or whose elements it is one of.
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
    case .function(let function):
      return try checkFunction(function, in: expression)
    case .conditional:
      return try checkConditional(expression)
    case .list:
      return try checkList(expression)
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
  func checkName(_ written: Name) throws -> Checked {
    if let parameter = arguments.first(where: { $0.name.text == written.text }) {
      return checked(.argument(written.text), naming: parameter, at: written.position)
    }

    let name = Name(String(written.text.trimmingPrefix("self.")), at: written.position)
    let saysSelf: Bool = name != written
    let isHidden: Bool = arguments.contains { $0.name.text == name.text }

    guard let variable = variables[name.text] else {
      try refuseUnknownMember(in: name)
      if saysSelf { throw Finding.unknown("variable", name, among: variables.keys) }

      let known: [String] = arguments.map(\.name.text) + variables.keys
      throw Finding.unknown("variable or argument", name, among: known)
    }

    // `self.` is kept only where it is needed.
    let spelling: String = isHidden ? written.text : name.text
    let form: Expr.Form = .variable(variable.index, name: spelling)
    return checked(form, naming: variable.declaration, at: name.position)
  }

  /// Whether a variable or a parameter has this name.
  func declares(_ written: String) -> Bool {
    let name = String(written.trimmingPrefix("self."))
    return variables[name] != nil || arguments.contains { $0.name.text == name }
  }

  /// In `items.cuont`, it is the member that is wrong and not the variable.
  private func refuseUnknownMember(in name: Name) throws {
    guard let dot = name.text.lastIndex(of: "."), declares(String(name.text[..<dot])) else {
      return
    }

    let prefix = String(name.text[...dot])
    let parts: [String] = (arguments.map(\.name.text) + variables.keys)
      .filter { $0.hasPrefix(prefix) }
    let members: [String] = Expr.Member.allCases.map { prefix + $0.rawValue }
    throw Finding.unknown("member", name, among: parts + members)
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

  func ruleSet(named name: Name) throws -> RuleSet {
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
      throw mistake("'-' needs a number, not \(operand.kind)", in: expression)
    }
    return Checked(expression: expression.with([operand.expression]), kind: operand.kind)
  }

  private func checkOperation(_ symbol: Expr.Operator, in expression: Expr) throws -> Checked {
    let left: Checked = try check(expression.operands[0])
    let right: Checked = try check(expression.operands[1])

    if symbol.isEquality || symbol == .add && left.kind.element != nil {
      if let declared = left.declared {
        try requireListed(right.expression, in: declared)
      }
      if let declared = right.declared {
        try requireListed(left.expression, in: declared)
      }
    }

    guard let kind = Self.resultKind(of: symbol, left, right) else {
      let kinds = "\(left.kind) and \(right.kind)"
      throw mistake("'\(symbol.rawValue)' cannot be applied to \(kinds)", in: expression)
    }
    return Checked(
      expression: expression.with([left.expression, right.expression]), kind: kind,
      declared: kind.element == nil ? nil : left.declared)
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
    case .add: isNumberOrText || shared.element != nil ? shared : nil
    case .subtract, .multiply, .divide: shared.isNumber ? shared : nil
    case .remainder: shared == .int ? .int : nil
    }
  }

  // MARK: Functions, conditions and lists

  private func checkFunction(_ function: Expr.Function, in call: Expr) throws -> Checked {
    let operands: [Checked] = try call.operands.map(check)
    let hasRightCount: Bool = function == .abs ? operands.count == 1 : operands.count >= 2
    guard hasRightCount, operands.allSatisfy(\.kind.isNumber),
      let kind = ValueKind.shared(by: operands.map(\.kind))
    else {
      let wanted: String = function == .abs ? "one number" : "two or more numbers"
      throw mistake("'\(function.rawValue)' takes \(wanted)", in: call)
    }
    return Checked(expression: call.with(operands.map { $0.expression(as: kind) }), kind: kind)
  }

  private func checkConditional(_ expression: Expr) throws -> Checked {
    let test: Expr = try condition(expression.operands[0])
    let branches: [Checked] = try expression.operands.dropFirst().map(check)
    guard let kind = ValueKind.shared(by: branches.map(\.kind)) else {
      let kinds = "\(branches[0].kind) and \(branches[1].kind)"
      throw mistake("the two sides of ':' must be of one type, not \(kinds)", in: expression)
    }
    return Checked(
      expression: expression.with([test] + branches.map { $0.expression(as: kind) }), kind: kind,
      isOptional: branches.contains(where: \.isOptional))
  }

  private func checkList(_ expression: Expr) throws -> Checked {
    let elements: [Checked] = try expression.operands.map(check)
    guard let kind = ValueKind.shared(by: elements.map(\.kind)) else {
      throw mistake("the elements of a list must be of one type", in: expression)
    }
    return Checked(expression: expression.with(elements.map(\.expression)), kind: .list(of: kind))
  }
}

extension TypeChecker.Checked {
  /// The expression, made to give a `Double` where one is wanted. Otherwise `max(1, x) / 2` would
  /// divide whole numbers whenever 1 is the larger.
  fileprivate func expression(as wanted: ValueKind) -> Expr {
    guard kind == .int, wanted == .double else { return expression }
    if let number = expression.constant?.number {
      return Expr(.literal(.double(number)), at: expression.position)
    }

    let one = Expr(.literal(.double(1)), at: expression.position)
    return Expr(.binary(.multiply), [expression, one], at: expression.position)
  }
}

extension Expr {
  /// The same form at the same place, with other operands.
  package func with(_ operands: [Expr]) -> Expr {
    Expr(form, operands, at: position)
  }
}
