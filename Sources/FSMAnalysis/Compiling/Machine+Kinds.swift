import FSMModel

extension Machine {
  func type(of variable: Int) -> ValueType {
    variables[variable].declaration.type
  }

  /// The kind of every value that an expression can have, if that is `Bool`, `Int` or `Double`.
  ///
  /// Otherwise it is `any`. That includes what may be `nil`, and what is now an `Int` and now a
  /// `Double`.
  func certainKind(of expression: Expr, given arguments: [String: Value]) -> ValueKind {
    let operands: [Expr] = expression.operands
    func kindShared(by operands: some Sequence<Expr>) -> ValueKind {
      let kinds: [ValueKind] = operands.map { certainKind(of: $0, given: arguments) }.distinct
      return kinds.count == 1 ? kinds[0] : .any
    }

    switch expression.form {
    case _ where expression.isTest, .isActive: return .bool
    case .literal(let value): return ValueKind(value).ifPlain
    case .argument(let name): return ValueKind(arguments[name] ?? .null).ifPlain
    case .variable(let variable, _): return type(of: variable).certainKind
    case .member(.count): return .int
    case .negate, .function: return kindShared(by: operands).ifNumber
    case .conditional: return kindShared(by: operands.dropFirst())
    case .binary(.orElse): return kind(ofFirst: operands[0], orElse: operands[1], given: arguments)
    case .binary(.remainder): return kindShared(by: operands) == .int ? .int : .any
    case .binary: return commonKind(of: operands, given: arguments).ifNumber
    default: return .any
    }
  }

  /// The kind as which two operands are compared or combined.
  func commonKind(of operands: [Expr], given arguments: [String: Value]) -> ValueKind {
    ValueKind.shared(by: operands.map { certainKind(of: $0, given: arguments) }) ?? .any
  }

  private func kind(
    ofFirst preferred: Expr, orElse fallback: Expr, given arguments: [String: Value]
  )
    -> ValueKind
  {
    guard let variable = preferred.variableIndex else { return .any }

    let present = ValueType(type(of: variable).base)
    return present.certainKind == certainKind(of: fallback, given: arguments)
      ? present.certainKind : .any
  }
}

extension ValueType {
  fileprivate var certainKind: ValueKind {
    if case .choice(let values) = base, values.contains(where: { ValueKind($0) != kind }) {
      return .any
    }
    return isOptional ? .any : kind.ifPlain
  }
}

extension ValueKind {
  fileprivate var ifPlain: ValueKind { self == .bool ? self : ifNumber }
  fileprivate var ifNumber: ValueKind { isNumber ? self : .any }
}
