// What follows a dot.
extension TypeChecker {
  func checkMember(_ member: Expr.Member, in expression: Expr) throws -> Checked {
    if let name = expression.dottedName, declares(name) {
      return try checkName(Name(name, at: expression.position))
    }
    if case .call(let name, let labels) = expression.operands[0].form, member.appliesToOutcomes {
      return try checkOutcomes(of: name, labels: labels, in: expression, member: member)
    }

    let receiver: Checked = try check(expression.operands[0])
    if let element = receiver.kind == .any ? .any : receiver.kind.element, member.appliesToLists {
      return try checkMember(member, ofList: receiver, of: element, in: expression)
    }
    guard member.appliesToText else {
      let found = "\(expression.operands[0].cited) is \(receiver.kind)"
      throw mistake("\(found), but a list is needed here", in: expression)
    }
    return try checkMember(member, ofText: expression)
  }

  private func checkMember(
    _ member: Expr.Member, ofList list: Checked, of element: ValueKind, in expression: Expr
  ) throws -> Checked {
    let declaredElement: TypedName? = list.declared.flatMap { declared in
      declared.type.element.map { TypedName(declared.name, $0) }
    }
    let whole: Expr = expression.with([list.expression])

    switch member {
    case .first, .last:
      return Checked(expression: whole, kind: element, isOptional: true, declared: declaredElement)
    case .dropFirst, .dropLast:
      return Checked(expression: whole, kind: list.kind, declared: list.declared)
    case .contains:
      let wanted: Checked = try check(expression.operands[1])
      guard ValueKind.shared(by: [element, wanted.kind]) != nil else {
        throw mistake("a list of \(element) never contains \(wanted.kind)", in: expression)
      }
      if let declaredElement { try requireListed(wanted.expression, in: declaredElement) }
      return Checked(
        expression: expression.with([list.expression, wanted.expression]), kind: .bool)
    default:
      return Checked(expression: whole, kind: member.resultKind)
    }
  }

  private func checkMember(_ member: Expr.Member, ofText expression: Expr) throws -> Checked {
    let operands: [Expr] = try expression.operands.map { try require(.string, $0) }
    guard member == .matches else {
      return Checked(expression: expression.with(operands), kind: member.resultKind)
    }

    guard let source = operands[1].constant?.text else {
      throw mistake("a regular expression must be written out", in: operands[1])
    }
    let form: Expr.Form = .matches(try TextPattern(source, at: operands[1].position))
    return Checked(expression: Expr(form, [operands[0]], at: expression.position), kind: .bool)
  }

  private func checkOutcomes(
    of name: String, labels: [Name], in expression: Expr, member: Expr.Member
  ) throws -> Checked {
    let call: Expr = expression.operands[0]
    let rest: [Expr] = try expression.operands.dropFirst().map { try require(.string, $0) }

    let rules: RuleSet = try ruleSet(named: Name(name, at: call.position))
    let given: [SignalTemplate.Argument] = Array(zip(labels, call.operands))
    let inputs: [Expr] = try arguments(given, for: Signature(rules, at: call.position)).map(\.value)
    if let argument = rest.first, let outcome = argument.constant?.text {
      try rules.requireOutcome(Name(outcome, at: argument.position))
    }

    let outcomes = Expr(.consult(rules), inputs, at: call.position)
    return Checked(expression: expression.with([outcomes] + rest), kind: member.resultKind)
  }
}

extension Expr.Member {
  /// What it gives, unless that depends on a list's elements.
  fileprivate var resultKind: ValueKind {
    switch self {
    case .count: .int
    case .lowercased, .uppercased: .string
    default: .bool
    }
  }

  fileprivate var appliesToOutcomes: Bool { [.count, .isEmpty, .contains].contains(self) }
  package var appliesToText: Bool { ![.first, .last, .dropFirst, .dropLast].contains(self) }
  fileprivate var appliesToLists: Bool { appliesToOutcomes || !appliesToText }
}
