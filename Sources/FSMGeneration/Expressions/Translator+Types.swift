import FSMModel

// The type that an expression has by itself. The spec's checker tells fewer types apart: it lets
// an optional stand for its value, and takes a choice for any text.
extension Translator {
  func type(of expression: Expr) throws(Finding) -> SwiftType {
    let operands: [Expr] = expression.operands
    switch expression.form {
    case .literal(let value):
      return try type(of: value, in: expression)
    case .variable(let index, _):
      return vocabulary.variables[index].type
    case .argument(let name):
      return try parameter(named: name, in: expression).type
    case .not, .isActive, .matches:
      return .bool
    case .negate, .function:
      return try sharedType(of: operands, in: expression).unwrapped
    case .binary(let symbol):
      return try type(ofOperation: symbol, in: expression)
    case .conditional:
      return try sharedType(of: Array(operands.dropFirst()), in: expression)
    case .list:
      return .list(try sharedType(of: operands, in: expression))
    case .member(let member):
      return try type(ofMember: member, of: operands[0])
    case .grade, .consult, .name, .isIn, .call:
      throw expression.hasNoType
    }
  }

  func sharedType(of operands: [Expr], in whole: Expr) throws(Finding) -> SwiftType {
    try joined(operands.map { operand throws(Finding) in try type(of: operand) }, in: whole)
  }

  func joined(_ types: [SwiftType], in whole: Expr) throws(Finding) -> SwiftType {
    var shared: SwiftType = .never
    for type in types {
      guard let wider = shared.joined(with: type) else { throw whole.hasNoType }
      shared = wider
    }
    return shared
  }

  private func type(of value: Value, in whole: Expr) throws(Finding) -> SwiftType {
    switch value {
    case .null: return .optional(.never)
    case .bool: return .bool
    case .int: return .int
    case .double: return .double
    case .string(let text): return .texts([text])
    case .list(let elements):
      let types = try elements.map { element throws(Finding) in try type(of: element, in: whole) }
      return .list(try joined(types, in: whole))
    }
  }

  private func type(ofOperation symbol: Expr.Operator, in whole: Expr) throws(Finding) -> SwiftType
  {
    if symbol.isLogical || symbol.isComparison { return .bool }

    let left: SwiftType = try type(of: whole.operands[0])
    let right: SwiftType = try type(of: whole.operands[1])
    if symbol == .orElse {
      return left.isOptional ? try joined([left.unwrapped, right], in: whole) : left
    }
    return try joined([left, right], in: whole).asOperand
  }

  private func type(ofMember member: Expr.Member, of receiver: Expr) throws(Finding) -> SwiftType {
    switch member {
    case .count: .int
    case .isEmpty, .contains, .hasPrefix, .hasSuffix, .matches: .bool
    case .lowercased, .uppercased: .string
    case .first, .last: (try type(of: receiver).element ?? .never).optional
    case .dropFirst, .dropLast: try type(of: receiver).unwrapped
    }
  }
}

extension SwiftType {
  /// The type in which values of this one are ordered or combined.
  var asOperand: SwiftType {
    switch unwrapped {
    case .choice, .texts: .string
    default: unwrapped
    }
  }
}

extension Expr {
  var hasNoType: Finding {
    Finding(.unsupported, "\(cited) has no one type in Swift that fits here", at: position)
  }
}
