import FSMModel

/// All that an adapter shows of a machine at rest.
struct DiscoveredNode: Hashable {
  /// The adapter's names for the state.
  let names: [String]
  let shape: StateShape?
  let fields: Fields

  /// There is none if the reply shows no state. Only an array may have no names.
  init?(_ reply: MachineReply) {
    guard let names = reply.states, !names.contains(""), !names.isEmpty || reply.shape == .array
    else { return nil }

    self.names = reply.shape == .array ? names : names.sorted()
    shape = reply.shape
    fields = reply.fields ?? Fields()
  }

  subscript(key: String) -> Value { fields[key] ?? fields.absentPart(key) ?? .null }

  /// Whether a spec's mention of a state means this node, as far as can be told from it alone.
  func isIn(_ state: String) -> Bool {
    if state == DiscoveredGraph.stateName(joining: names) { return true }
    if let own = self[StateShape.dataName].text, shape == .record { return own == state }
    if names.contains(where: { DiscoveredGraph.dottedName($0, has: state) }) { return true }
    guard shape == .record else { return false }

    let isSet: Bool = self[state] != .null && self[state] != .bool(false)
    return isSet || fields.values.values.contains(.string(state))
  }

  /// Works out a test that has not been linked, as there is no model yet to link it to.
  ///
  /// - Returns: `nil` if it cannot be worked out here. Linking will say what is wrong with it.
  func answer(to test: Expr, arguments: [String: Value] = [:]) -> Bool? {
    var evaluator = Evaluator()
    return try? evaluator.holds(withValues(test, arguments: arguments))
  }

  private func withValues(_ expression: Expr, arguments: [String: Value]) throws -> Expr {
    func literal(_ value: Value) -> Expr { Expr(.literal(value), at: expression.position) }

    if let name = expression.dottedName,
      let value = arguments[name] ?? fields.values[String(name.trimmingPrefix("self."))]
    {
      return literal(value)
    }

    let operands: [Expr] = try expression.operands.map { try withValues($0, arguments: arguments) }
    switch expression.form {
    case .name(let name):
      return literal(self[name])
    case .isIn(let state):
      return literal(.bool(isIn(state.dottedName)))
    case .member(.matches):
      let pattern = try TextPattern(operands[1].constant?.text ?? "", at: expression.position)
      return Expr(.matches(pattern), [operands[0]], at: expression.position)
    default:
      return expression.with(operands)
    }
  }
}
