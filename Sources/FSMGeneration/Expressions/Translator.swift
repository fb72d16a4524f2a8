import FSMModel

/// Turns a spec's expressions into Swift, inside a method of `Machine`.
struct Translator {
  let vocabulary: Vocabulary
  /// The parameters of the method.
  let parameters: [Vocabulary.Field]

  /// A member of `Machine`, which a parameter may hide.
  func member(_ name: Identifier) -> String {
    parameters.contains { $0.name == name } ? "self.\(name.bare)" : name.description
  }

  func member(_ name: String) -> String {
    member(Identifier(bare: name))
  }

  func parameter(named name: String, in whole: Expr) throws(Finding) -> Vocabulary.Field {
    guard let parameter = parameters.first(where: { $0.text == name }) else {
      throw whole.hasNoType
    }
    return parameter
  }

  /// A folded expression, as a value of the wanted type.
  func code(_ expression: Expr, as wanted: SwiftType) throws(Finding) -> Snippet {
    if let fitted = try codeOfParts(of: expression, as: wanted) { return fitted }

    let own: SwiftType = try type(of: expression).concrete
    guard let converted = try code(expression, ofType: own).converted(from: own, to: wanted) else {
      throw expression.hasNoType
    }
    return converted
  }

  /// The same where nothing round it tells Swift the type.
  func standingAlone(_ expression: Expr, as wanted: SwiftType) throws(Finding) -> Snippet {
    let snippet: Snippet = try code(expression, as: wanted.concrete)
    return wanted.isUnknown ? Snippet("(\(snippet) as \(wanted))") : snippet
  }

  /// For the forms that hand the wanted type on to their parts, so that `"card"` becomes `.card`.
  private func codeOfParts(of expression: Expr, as wanted: SwiftType) throws(Finding) -> Snippet? {
    let operands: [Expr] = expression.operands
    switch expression.form {
    case .literal(let value):
      guard let literal = Snippet(value, as: wanted) else { throw expression.hasNoType }
      return literal

    case .conditional:
      return try Snippet(
        if: code(operands[0], as: .bool),
        then: code(operands[1], as: wanted),
        else: code(operands[2], as: wanted))

    case .list:
      guard let element = wanted.element else { throw expression.hasNoType }
      return .list(try operands.map { operand throws(Finding) in try code(operand, as: element) })

    case .binary(.orElse):
      guard try type(of: operands[0]).isOptional else { return try code(operands[0], as: wanted) }
      return try Snippet(
        code(operands[0], as: wanted.optional), .orElse, code(operands[1], as: wanted))

    case .binary(.add) where wanted.element != nil:
      return try operation(.add, on: operands, as: wanted.unwrapped)

    default:
      return nil
    }
  }

  private func code(_ expression: Expr, ofType type: SwiftType) throws(Finding) -> Snippet {
    let operands: [Expr] = expression.operands
    switch expression.form {
    case .variable(let index, _):
      return Snippet(member(vocabulary.variables[index].name))
    case .argument(let name):
      return Snippet(try parameter(named: name, in: expression).name.description)
    case .not:
      return try code(operands[0], as: .bool).prefixed(by: "!")
    case .negate:
      return try code(operands[0], as: type).prefixed(by: "-")
    case .binary(let symbol) where symbol.isComparison:
      return try comparison(symbol, in: expression)
    case .binary(let symbol):
      return try operation(symbol, on: operands, as: type)
    case .function(let function):
      return try call(function, with: operands, as: type)
    case .member(let member):
      return try code(ofMember: member, in: expression)
    case .matches(let pattern):
      return try match(of: operands[0], with: pattern)
    default:
      throw expression.hasNoType
    }
  }

  // MARK: Operators and functions

  private func operation(
    _ symbol: Expr.Operator, on operands: [Expr], as type: SwiftType
  ) throws(Finding) -> Snippet {
    try Snippet(code(operands[0], as: type), symbol, code(operands[1], as: type))
  }

  private func comparison(_ symbol: Expr.Operator, in whole: Expr) throws(Finding) -> Snippet {
    let operands: [Expr] = whole.operands
    let shared: SwiftType = try sharedType(of: operands, in: whole)
    guard symbol.isEquality else {
      return try operation(symbol, on: operands, as: shared.asOperand.concrete)
    }

    // Swift warns of comparing `nil` with what cannot be `nil`.
    let hasNil: Bool = operands.contains { $0.constant == .null }
    let sides: [Snippet] = try operands.map { operand throws(Finding) in
      let side: Snippet = try standingAlone(operand, as: shared)
      let mayBeNil: Bool = try type(of: operand).isOptional
      return hasNil && !mayBeNil ? Snippet("Optional(\(side))") : side
    }
    return Snippet(sides[0], symbol, sides[1])
  }

  private func call(
    _ function: Expr.Function, with operands: [Expr], as type: SwiftType
  ) throws(Finding) -> Snippet {
    let isHidden: Bool = (vocabulary.variables + parameters).contains {
      $0.name.bare == function.rawValue
    }
    let arguments: [String] = try operands.map { operand throws(Finding) in
      try code(operand, as: type).description
    }
    let module: String = isHidden ? "Swift." : ""
    return Snippet("\(module)\(function.rawValue)(\(arguments.joined(separator: ", ")))")
  }
}
