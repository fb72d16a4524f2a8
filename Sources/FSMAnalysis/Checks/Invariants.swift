import FSMModel

extension StateGraph {
  /// The nearest configuration in which a test is false or cannot be worked out.
  func firstConfiguration(breaking test: Expr) -> Int? {
    // What `in(state)` gives is fixed for each control, so each has its own compiled test.
    var expressions = CompiledExpressions()
    let compiledTests: [Int?] = packing.controls.values.map { control in
      let active: [Int] = machine.activeStates(control.leaves)
      return expressions.compile(test, in: .init(packing: packing, active: active))
    }

    let controlField: Packing.Field = packing.controlField
    for node in 0..<count {
      let value: Int? = keys.withKey(node) { key in
        guard let compiled = compiledTests[controlField.read(key)] else { return nil }
        return expressions.value(of: compiled, in: key)
      }
      let holds: Bool = value.map { $0 != 0 } ?? holdsByDefinition(test, in: node)
      if !holds { return node }
    }
    return nil
  }

  private func holdsByDefinition(_ test: Expr, in node: Int) -> Bool {
    (try? machine.holds(test, in: self[node])) ?? false
  }
}
