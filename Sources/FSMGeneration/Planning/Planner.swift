import FSMModel

/// Follows a machine without its data: any guard may hold or not.
///
/// So a plan depends on the spec's text alone. It may have endings that no values lead to, and it
/// lacks none that some do.
struct Planner {
  /// A point between two microsteps.
  private struct Moment: Hashable {
    var leaves: Leaves
    var queue: [String] = []
    /// The events of which any number may be waiting, in any order.
    var loose: Set<String> = []
  }

  /// A queue can grow for ever where the guards are unknown, so later events count as loose.
  private static let longestQueue: Int = 8

  private let machine: Machine
  private let causesFromOutside: [DryStep.Cause]
  private var budget: PlanningBudget
  private var memories: [Int: [[Int]]] = [:]
  private var found: [DryStep.Cause: [Leaves: [Branch]]] = [:]
  private var entered: Set<Leaves> = []

  static func plan(_ machine: Machine) throws(Finding) -> Plan {
    var planner = Planner(machine)
    // What a history is seen to remember gives new branches to the transitions that lead to it.
    while true {
      let known: [Int: [[Int]]] = planner.memories
      let plan: Plan = try planner.followEverything()
      if plan.memories == known { return plan }
    }
  }

  private init(_ machine: Machine) {
    self.machine = machine
    causesFromOutside = machine.causesFromOutside
    budget = PlanningBudget(for: machine)
  }

  private mutating func followEverything() throws(Finding) -> Plan {
    found = [:]
    var plan = Plan(machine: machine, start: try move(.start, from: []))

    var unvisited: [Leaves] = plan.start.endings
    while let leaves = unvisited.popLast() {
      guard plan.moves[leaves] == nil else { continue }
      let moves: [Plan.Move] = try moves(from: leaves)
      plan.moves[leaves] = moves
      unvisited += moves.flatMap(\.endings)
    }

    plan.branches = found.mapValues { $0.filter { !$0.value.allSatisfy(\.isRejected) } }
      .filter { !$0.value.isEmpty }
    plan.combinations = entered.sorted { $0.lexicographicallyPrecedes($1) }
    plan.memories = memories
    return plan
  }

  // MARK: From rest to rest

  private mutating func moves(from leaves: Leaves) throws(Finding) -> [Plan.Move] {
    let active: [Int] = machine.activeStates(leaves)
    let triggers: [Trigger] = machine.triggers(in: leaves)

    var moves: [Plan.Move] = []
    for cause in causesFromOutside where mayHappen(cause, whileIn: active, with: triggers) {
      let move: Plan.Move = try move(cause, from: leaves)
      if !move.branches.allSatisfy(\.isRejected) { moves.append(move) }
    }
    return moves
  }

  /// Timers and calls end with their states, so elsewhere their events are stale.
  private func mayHappen(
    _ cause: DryStep.Cause, whileIn active: [Int], with triggers: [Trigger]
  ) -> Bool {
    switch cause {
    case .start, .auto:
      return false
    case .expiry(let timer):
      return active.contains(machine.timers[timer].state)
    case .event(let name):
      guard triggers.contains(where: { $0.matches(name) }) else { return false }
      guard let answer = machine.answers[name] else { return true }
      return machine.calls.contains { $0.name == answer.call && active.contains($0.state) }
    }
  }

  private mutating func move(
    _ cause: DryStep.Cause, from leaves: Leaves
  ) throws(Finding) -> Plan.Move {
    let branches: [Branch] = try branches(of: cause, in: leaves)
    let deferred: [String] = machine.activeStates(leaves).flatMap { machine.states[$0].deferred }
    let before = Moment(leaves: leaves, loose: Set(deferred))

    let taken: [Branch] = cause == .start ? branches : branches.filter(\.isTaken)
    var endings: Set<Leaves> = try endings(from: taken.map { moment(after: $0, from: before) })
    if let looping = taken.first, endings.isEmpty { throw endlessLoop(after: looping) }
    if branches.contains(where: \.step.isDeferred) { endings.insert(leaves) }

    let inOrder: [Leaves] = endings.sorted { $0.lexicographicallyPrecedes($1) }
    return Plan.Move(cause: cause, branches: branches, endings: inOrder)
  }

  private func endlessLoop(after branch: Branch) -> Finding {
    let position: SourcePosition? = branch.step.transitions.first.map {
      machine.transitions[$0].position
    }
    let message = "after this, transitions that need no new event would go on for ever"
    return Finding(.unsupported, message, at: position ?? machine.name.position)
  }

  // MARK: Between microsteps

  private mutating func endings(from first: [Moment]) throws(Finding) -> Set<Leaves> {
    var endings: Set<Leaves> = []
    var seen: Set<Moment> = []
    var unvisited: [Moment] = first
    while let now = unvisited.popLast() {
      guard seen.insert(now).inserted else { continue }
      try budget.spend()
      try budget.admit(now.leaves)
      entered.insert(now.leaves)

      let auto: [Branch] = try branches(of: .auto, in: now.leaves)
      unvisited += auto.filter(\.isTaken).map { moment(after: $0, from: now) }
      guard auto.contains(where: \.isRejected) else { continue }

      unvisited += try momentsAfterWaitingEvents(at: now)
      if now.queue.isEmpty { endings.insert(now.leaves) }
    }
    return endings
  }

  private mutating func momentsAfterWaitingEvents(at now: Moment) throws(Finding) -> [Moment] {
    var next: [Moment] = []
    for event in now.loose.sorted() {
      let taken: [Branch] = try branches(of: .event(event), in: now.leaves).filter(\.isTaken)
      next += taken.map { moment(after: $0, from: now) }
    }

    guard let event = now.queue.first else { return next }
    for branch in try branches(of: .event(event), in: now.leaves) {
      var rest: Moment = now
      rest.queue.removeFirst()
      if branch.step.isDeferred { rest.loose.insert(event) }
      next.append(moment(after: branch, from: rest))
    }
    return next
  }

  private func moment(after branch: Branch, from before: Moment) -> Moment {
    let queue: [String] = before.queue + branch.raised
    return Moment(
      leaves: branch.step.leaves,
      queue: Array(queue.prefix(Self.longestQueue)),
      loose: before.loose.union(queue.dropFirst(Self.longestQueue))
    )
  }

  // MARK: One microstep

  private mutating func branches(
    of cause: DryStep.Cause, in leaves: Leaves
  ) throws(Finding) -> [Branch] {
    if let known = found[cause]?[leaves] { return known }

    let finder = BranchFinder(machine, in: leaves, on: cause, memories: memories)
    let branches: [Branch] = try finder.branches(spending: &budget)
    found[cause, default: [:]][leaves] = branches

    for case .remember(let history, let states) in branches.flatMap(\.step.work).map(\.kind)
    where !memories[history, default: []].contains(states) {
      memories[history, default: []].append(states)
      memories[history]?.sort { $0.lexicographicallyPrecedes($1) }
    }
    return branches
  }
}
