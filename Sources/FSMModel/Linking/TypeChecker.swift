/// Resolves the names in an expression, and checks that its types fit.
///
/// Each method takes an expression as it was written, and returns it ready for an `Evaluator`. The
/// rules for each form of expression are in `TypeChecker+Forms`.
package struct TypeChecker {
  /// The variables that can be named, with their indices in the machine.
  package var variables: [String: (index: Int, declaration: TypedName)] = [:]
  /// The parameters of the event, or the inputs of the rule set.
  package var arguments: [TypedName]
  /// Finds the state that `in()` asks about, where there are states.
  package var resolveState: ((StateReference) throws -> Int)?
  /// The rule sets that can be consulted.
  let ruleSets: [String: RuleSet]
  /// The facts of a chain, inside one.
  let facts: [String]?

  package init(
    arguments: [TypedName] = [],
    ruleSets: [String: RuleSet] = [:],
    facts: [String]? = nil,
    resolveState: ((StateReference) throws -> Int)? = nil
  ) {
    self.arguments = arguments
    self.ruleSets = ruleSets
    self.facts = facts
    self.resolveState = resolveState
  }

  /// A checker for the expressions of a rule set, and of its scenarios.
  init(inside rules: RuleSet) {
    self.init(arguments: rules.inputs, facts: rules.facts)
  }

  /// Makes variables known, whose indices in the machine run on from `firstIndex`.
  mutating func declare(_ declared: [Variable], startingAt firstIndex: Int = 0) {
    for (index, variable) in zip(firstIndex..., declared) {
      variables[variable.name] = (index: index, declaration: variable.declaration)
    }
  }

  /// Checks an expression that must be true or false.
  package func condition(_ expression: Expr) throws -> Expr {
    try require(.bool, expression)
  }

  /// Checks an expression whose value goes into `destination`.
  package func value(_ expression: Expr, for destination: TypedName) throws -> Expr {
    let checked: Checked = try check(expression)
    let isConstant: Bool = checked.expression.constant != nil
    guard Self.fits(checked.kind, into: destination.type, isConstant: isConstant) else {
      let wanted = "\(destination.name.cited) is \(destination.type)"
      throw mistake("\(wanted), but this is \(checked.kind)", in: expression)
    }

    try requireListed(checked.expression, in: destination)
    return checked.expression
  }

  /// Checks an output or outcome, whose arguments may have any names and types.
  package func template(_ template: SignalTemplate) throws -> SignalTemplate {
    let checked: [SignalTemplate.Argument] = try template.arguments.map { label, value in
      (label: label, value: try check(value).expression)
    }
    return SignalTemplate(template.name, arguments: checked)
  }

  /// Checks labelled arguments against the parameters, and puts them in the parameters' order.
  func arguments(
    _ given: [SignalTemplate.Argument],
    for signature: Signature
  ) throws -> [SignalTemplate.Argument] {
    try signature.requireKnownLabels(given)

    return try signature.parameters.map { parameter in
      let argument: SignalTemplate.Argument = try signature.argument(for: parameter, among: given)
      return (label: argument.label, value: try value(argument.value, for: parameter))
    }
  }

  func assignment(of source: Expr, to target: Expr) throws -> Action {
    let name = Name(target.dottedName ?? target.description, at: target.position)
    guard let variable = variables[name.text] else {
      throw Finding.unknown("variable", name, among: variables.keys)
    }

    let resolved = Expr(.variable(variable.index, name: name.text), at: name.position)
    return .assign(resolved, try value(source, for: variable.declaration))
  }

  /// Checks an expression that must be of one kind.
  func require(_ kind: ValueKind, _ expression: Expr) throws -> Expr {
    let checked: Checked = try check(expression)
    guard checked.kind == kind else {
      let found = "\(expression.cited) is \(checked.kind)"
      throw mistake("\(found), but \(kind) is needed here", in: expression)
    }
    return checked.expression
  }

  /// Text that is not among a type's choices is a typo.
  func requireListed(_ expression: Expr, in declared: TypedName) throws {
    if case .conditional = expression.form {
      for branch in expression.operands.dropFirst() {
        try requireListed(branch, in: declared)
      }
      return
    }
    if let element = declared.type.element {
      for written in expression.writtenElements {
        try requireListed(written, in: TypedName(declared.name, element))
      }
    }

    guard case .choice(let values) = declared.type.base, declared.type.kind == .string else {
      return
    }
    guard let text = expression.constant?.text, !values.contains(.string(text)) else { return }

    let hint: String = NearestName.hint(text, values.compactMap(\.text))
    throw mistake("\(declared.name.cited) is never \(Spelling.cited(text))\(hint)", in: expression)
  }

  func mistake(_ message: String, in expression: Expr) -> Finding {
    Finding(.type, message, at: expression.position)
  }

  /// Whether `Any` fits is seen when it has a value, so it is too late for a constant.
  private static func fits(_ kind: ValueKind, into type: ValueType, isConstant: Bool) -> Bool {
    switch kind {
    case type.kind: true
    case .null: type.isOptional
    case _ where type.kind == .any: true
    case .any: !isConstant
    case .int: type.kind == .double
    case .list(let own):
      type.element.map { own == .null || fits(own, into: $0, isConstant: isConstant) } ?? false
    default: false
    }
  }
}

extension Expr {
  /// The elements of a list that is written between brackets.
  fileprivate var writtenElements: [Expr] {
    if case .list = form { return operands }
    return (constant?.elements ?? []).map { Expr(.literal($0), at: position) }
  }
}
