import FSMModel

extension Expr {

  /// The expression with all that needs no data worked out, `in()` included. Swift would warn of a
  /// branch that a constant rules out.
  func folded(whileIn active: [Int]) throws(Finding) -> Expr {
    switch form {
    case .literal, .variable, .argument, .grade:
      return self
    case .isActive(let state, _):
      return replaced(by: .bool(active.contains(state)))
    default:
      break
    }

    let first: Expr? = try operands.first?.folded(whileIn: active)
    if let decided = first?.constant.flatMap(operand(decidedBy:)) {
      return try decided.folded(whileIn: active)
    }

    let rest: [Expr] = try operands.dropFirst().map { operand throws(Finding) in
      try operand.folded(whileIn: active)
    }
    return try with(first.map { [$0] + rest } ?? []).simplified()
  }

  /// The operand that gives the result, where the value of the first decides that.
  private func operand(decidedBy first: Value) -> Expr? {
    switch form {
    case .conditional: operands[first == .bool(true) ? 1 : 2]
    case .binary(.and): first == .bool(true) ? operands[1] : replaced(by: first)
    case .binary(.or): first == .bool(true) ? replaced(by: first) : operands[1]
    case .binary(.orElse): first == .null ? operands[1] : replaced(by: first)
    default: nil
    }
  }

  /// The same once its operands are folded.
  private func simplified() throws(Finding) -> Expr {
    if case .consult = form { return self }
    if operands.allSatisfy({ $0.constant != nil }) { return try evaluated() }

    guard case .binary(let symbol) = form, let second = operands[1].constant else { return self }
    switch symbol {
    case .and: return second == .bool(true) ? operands[0] : operands[1]
    case .or: return second == .bool(true) ? operands[1] : operands[0]
    case .divide where second.number == 0, .remainder where second.number == 0:
      throw Finding(.unsupported, "\(cited) divides by zero", at: position)
    default: return self
    }
  }

  private func evaluated() throws(Finding) -> Expr {
    var evaluator = Evaluator()
    do {
      return replaced(by: try evaluator.value(self))
    } catch {
      throw Finding(.unsupported, error.message, at: error.position)
    }
  }

  private func replaced(by value: Value) -> Expr {
    Expr(.literal(value), at: position)
  }
}
