import FSMModel

/// What the spec of a machine that is yet to be discovered says about discovering it.
struct DiscoveryRules {
  let exclusions: [UnhandledException]
  private let invariants: [Expr]

  init(_ declaration: MachineSpec?) {
    exclusions = declaration?.exceptions ?? []
    invariants = (declaration?.requirements ?? []).compactMap { requirement in
      guard case .always(let test) = requirement.form else { return nil }
      return test
    }
  }

  /// The first of the lines that keep an event from being sent.
  func exclusion(of event: Signal, in node: DiscoveredNode) -> UnhandledException? {
    exclusions.first { exclusion in
      let coversState: Bool =
        exclusion.states.isEmpty || exclusion.states.contains { node.isIn($0.dottedName) }
      guard coversState, exclusion.events.contains(where: { $0.text == event.name }) else {
        return false
      }
      return exclusion.condition.map { node.answer(to: $0, arguments: event.arguments) == true }
        ?? true
    }
  }

  func isBroken(in node: DiscoveredNode) -> Bool {
    invariants.contains { node.answer(to: $0) == false }
  }
}
