import FSMModel

/// What the spec of a machine that is yet to be discovered says about discovering it.
struct DiscoveryRules {
  typealias Invariant = (requirement: Requirement<StateReference>, test: Expr)

  let exclusions: [UnhandledException]
  private let uses: DataUses
  private let invariants: [Invariant]

  init(of subject: SpecSubject) {
    exclusions = subject.declaration?.exceptions ?? []
    uses = DataUses(in: subject.tests)
    invariants = (subject.declaration?.requirements ?? []).compactMap { requirement in
      guard case .always(let test) = requirement.form else { return nil }
      return (requirement, test)
    }
  }

  /// There is none if the reply shows no state.
  func node(in reply: MachineReply) -> DiscoveredNode? {
    var read: MachineReply = reply
    read.fields = reply.fields.map(uses.read)
    return DiscoveredNode(read)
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

  /// The first invariant that a node surely breaks.
  func invariant(brokenIn node: DiscoveredNode) -> Invariant? {
    invariants.first { _, test in
      // The states of a struct or an array have no names until the whole graph is known.
      let canTell: Bool = node.shape == nil || !test.asksForState
      return canTell && node.answer(to: test) == false
    }
  }
}

extension Expr {
  fileprivate var asksForState: Bool {
    parts.contains { part in
      guard case .isIn = part.form else { return false }
      return true
    }
  }
}
