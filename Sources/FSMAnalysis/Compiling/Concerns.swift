import FSMModel

/// Says which states and histories can make a difference to each part of a step.
///
/// It errs on the side of more. A step that concerns one region is then compiled once, whatever the
/// others are in.
struct Concerns {
  private let machine: Machine
  /// For each state, whether it matters that it was among those which a step left.
  private let isMissed: [Bool]
  /// XState 4 spares states by where a transition starts and ends, so that any may matter.
  private let concernsEveryState: Bool
  /// The histories that entering a state can lead to, though no transition names them.
  private let initialHistories: [Int]

  init(of machine: Machine) {
    let states: StateTree = machine.states
    self.machine = machine
    concernsEveryState = machine.transitions.contains { $0.semantics == .xstate4 }
    initialHistories = states.flatMap(\.initial).filter { states[$0].kind.isHistory }

    let watched = Set(machine.requirements.flatMap(\.statesInARow))
    isMissed = states.indices.map { watched.contains($0) || states.hasWorkOnExit($0) }
  }

  func states(of look: StepTrace.Look) -> [Int] {
    let states: StateTree = machine.states
    guard !concernsEveryState else { return Array(states.indices) }

    return switch look {
    case .reactions(let event): reacting(to: event) + machine.outermostFinalStates
    case .reactionsToExpiry(let timer):
      machine.transitions.filter { $0.timers.contains(timer) }.map(\.source)
    case .targets: []
    case .exits(let domain): (domain + 1..<states[domain].end).filter { isMissed[$0] }
    case .finals: states.indices.filter { states[$0].kind == .final }
    }
  }

  /// The places among the machine's histories of those that a transition may lead to.
  func histories(recalledBy transition: Int) -> [Int] {
    (machine.transitions[transition].targets + initialHistories)
      .compactMap(machine.histories.firstIndex(of:))
  }

  /// The places of the histories that remember, or forget, when these states are left.
  func histories(changedByLeaving exited: [Int]) -> [Int] {
    let states: StateTree = machine.states
    return machine.histories.indices.filter { slot in
      let history: Int = machine.histories[slot]
      return exited.contains { state in
        states[history].parent == state
          || states[state].runs != nil && states.contains(history, in: state)
      }
    }
  }

  /// A route without the states that it left to no effect. Those differ with its source.
  func essence(of route: Route) -> Route {
    var essence: Route = route
    for stage in route.stages.indices {
      essence.stages[stage].exited.removeAll { !isMissed[$0] }
    }
    return essence
  }

  private func reacting(to event: String?) -> [Int] {
    let taking: [Int] = machine.transitions.filter { $0.trigger.matches(event) }.map(\.source)
    guard let event else { return taking }

    let deferring: [Int] = machine.states.indices.filter {
      machine.states[$0].deferred.contains(event)
    }
    return taking + deferring + machine.exclusions.filter { $0.event == event }.map(\.state)
  }
}

extension StateTree {
  fileprivate func hasWorkOnExit(_ state: Int) -> Bool {
    let node: Node = self[state]
    let isRemembered: Bool = ancestors(of: state).contains { ancestor in
      self[ancestor].histories.contains { self[$0].kind == .deepHistory || ancestor == node.parent }
    }
    return isRemembered || !node.histories.isEmpty || node.runs != nil
      || !node.exit.isEmpty || !node.timers.isEmpty || !node.calls.isEmpty
  }
}

extension Requirement {
  fileprivate var statesInARow: [State] {
    guard case .never(let states) = form else { return [] }
    return states
  }
}
