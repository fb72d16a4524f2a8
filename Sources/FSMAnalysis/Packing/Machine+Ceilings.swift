import FSMModel

extension Machine {
  /// For an inferred counter, the value from which on all behave alike, so that a search need not
  /// tell them apart. Tests still count exactly.
  ///
  /// There is one if the counter only grows or is reset, and is only ever compared with constants.
  func ceiling(of variable: Int) -> Int? {
    guard variables[variable].isInferred, variables[variable].declaration.type == ValueType(.int)
    else { return nil }

    var readers: [Expr] = transitions.compactMap(\.condition.test) + exclusions.map(\.condition)
    readers += requirements.flatMap(\.tests) + expressionsOfTimersAndCalls

    for action in actions {
      switch action {
      case .assign(let target, let value) where target.variableIndex == variable:
        guard value.constant != nil || value.increases(variable) else { return nil }
      case .branch(let condition, _, _):
        readers += [condition.test].compactMap(\.self)
      default:
        readers += action.expressions
      }
    }

    let parts: [Expr] = readers.flatMap(\.parts)
    let bounds: [Int] = parts.compactMap { $0.bound(on: variable) }
    guard bounds.count == parts.count(where: { $0.variableIndex == variable }) else { return nil }
    return Expr.Operator.add.combine(bounds.max() ?? 0, 1)
  }
}

extension Expr {
  /// Whether it is the variable plus a constant that is not negative.
  fileprivate func increases(_ variable: Int) -> Bool {
    guard case .binary(.add) = form, let step = constant(beside: variable) else { return false }
    return step >= 0
  }

  /// The constant that it compares the variable with.
  fileprivate func bound(on variable: Int) -> Int? {
    comparison == nil ? nil : constant(beside: variable)
  }

  private func constant(beside variable: Int) -> Int? {
    guard operands.contains(where: { $0.variableIndex == variable }),
      case .int(let number) = operands.compactMap(\.constant).first
    else { return nil }
    return number
  }
}
