import FSMModel

/// What each event may do in a state, as far as that can be told with no variable's value.
///
/// It follows the stepper's order: the named transitions from the state outward, and then those of
/// `*`. An event goes by its column.
package struct Reactions {
  package enum Reaction: Equatable {
    /// It is a fallback if it is tried only once those before it have not been taken.
    case transition(Int, isFallback: Bool)
    case deferred
    /// An `ignore` or an `exclude`.
    case exception(UnhandledPolicy)
    /// Another region of a parallel state may have a say.
    case region(Int)

    package var transition: Int? {
      guard case .transition(let index, _) = self else { return nil }
      return index
    }
  }

  /// The reactions that have been found, and the columns to which no more can come.
  private struct Search {
    var found: [Int: [Reaction]] = [:]
    var settled: Set<Int> = []

    mutating func settle(_ column: Int?, with reaction: Reaction) {
      guard let column, settled.insert(column).inserted else { return }
      found[column, default: []].append(reaction)
    }
  }

  /// The events, and then `auto` and each delay.
  package let headings: [String]
  let columnsByEvent: [String: Int]

  private let machine: Machine
  private let columnsByTransition: [[Int]]
  /// The indices of each state's exceptions.
  private let exceptions: [Int: [Int]]
  /// For each region, the columns that anything inside it speaks of.
  private var columnsByRegion: [Int: Set<Int>] = [:]

  package init(of machine: Machine) {
    var headings: [String] = machine.events.map(\.name.text)
    var byTrigger: [Trigger: [Int]] = [.anyEvent: Array(headings.indices)]
    columnsByEvent = Dictionary(zip(headings, 0...)) { first, _ in first }

    for (column, event) in headings.enumerated() {
      for trigger in Trigger.allNamed(matching: event) {
        byTrigger[trigger, default: []].append(column)
      }
    }
    for trigger in machine.transitions.map(\.trigger) where byTrigger[trigger]?.first == nil {
      byTrigger[trigger] = [headings.count]
      headings.append(trigger.label)
    }

    self.machine = machine
    self.headings = headings
    columnsByTransition = machine.transitions.map { byTrigger[$0.trigger] ?? [] }
    exceptions = Dictionary(grouping: machine.exceptions.indices) { machine.exceptions[$0].state }
    findColumnsOfRegions()
  }

  /// About how much it takes to go through every state, with all that each inherits.
  var cost: Int {
    let own: [Int] = machine.states.indices.map { columns(of: $0).count }
    return machine.states.indices.flatMap(machine.states.lineage).reduce(0) { $0 + own[$1] }
  }

  /// What may happen while a state is active.
  package func all(in state: Int) -> [Int: [Reaction]] {
    let owners = Array(machine.states.lineage(of: state))
    let isOver: Bool = machine.isFinished([state])
    var search = Search()

    for owner in owners {
      if !isOver { addTransitions(of: owner, areWildcards: false, to: &search) }
      for event in machine.states[owner].deferred {
        search.settle(columnsByEvent[event], with: .deferred)
      }
    }
    for owner in owners where !isOver {
      addTransitions(of: owner, areWildcards: true, to: &search)
    }

    // The last exception in the file counts.
    for index in owners.flatMap({ exceptions[$0] ?? [] }).sorted(by: >) {
      let exception: Machine.Exception = machine.exceptions[index]
      search.settle(columnsByEvent[exception.event], with: .exception(exception.policy))
    }

    for owner in owners {
      addOtherRegions(beside: owner, to: &search)
    }
    return search.found
  }

  /// Only the transitions that are written on a state.
  func own(of state: Int) -> [Int: [Reaction]] {
    var search = Search()
    addTransitions(of: state, areWildcards: false, to: &search)
    addTransitions(of: state, areWildcards: true, to: &search)
    return search.found
  }

  /// The transitions of the states round a state that it may take. A choice or a history has none.
  func inherited(by state: Int) -> [Int] {
    guard !machine.states[state].kind.isPseudo else { return [] }

    let transitions = Set(all(in: state).values.joined().compactMap(\.transition))
    return transitions.filter { machine.transitions[$0].source != state }.sorted()
  }

  // MARK: - Within one state

  private func addTransitions(of state: Int, areWildcards: Bool, to search: inout Search) {
    let all: [Int] = machine.outgoing[state].filter {
      (machine.transitions[$0].wildcard != nil) == areWildcards
    }
    let elses: [Int] = all.filter { machine.transitions[$0].condition.isElse }

    add(all.filter { !machine.transitions[$0].condition.isElse }, to: &search)
    add(elses, to: &search)
  }

  /// These are equals, unless the machine is `ordered`. Each timer runs out by itself, and hides no
  /// other.
  private func add(_ transitions: [Int], to search: inout Search) {
    var taken: Set<Int> = []
    var tried: Set<Int> = Set(search.found.keys)

    for index in transitions {
      let transition: Machine.Transition = machine.transitions[index]
      let isTimed: Bool = !transition.timers.isEmpty

      for column in columnsByTransition[index] where !search.settled.contains(column) {
        let isFallback: Bool = tried.contains(column) && !isTimed
        search.found[column, default: []].append(.transition(index, isFallback: isFallback))
        if transition.condition.alwaysHolds, !isTimed { taken.insert(column) }
      }

      if transition.isOrdered, index == transition.alternatives.last {
        search.settled.formUnion(taken)
        tried.formUnion(columnsByTransition[index])
        taken = []
      }
    }
    search.settled.formUnion(taken)
  }

  // MARK: - Regions

  /// The events that a state's own transitions, deferrals and exceptions speak of.
  private func columns(of state: Int) -> [Int] {
    let excepted: [String] = exceptions[state, default: []].map { machine.exceptions[$0].event }
    let named: [Int] = (machine.states[state].deferred + excepted).compactMap { columnsByEvent[$0] }
    return named + machine.outgoing[state].flatMap { columnsByTransition[$0] }
  }

  private mutating func findColumnsOfRegions() {
    for state in machine.states.indices {
      let regions: [Int] = machine.states.lineage(of: state).filter { parallel(round: $0) != nil }

      for region in regions {
        let events: [Int] = columns(of: state).filter(machine.events.indices.contains)
        columnsByRegion[region, default: []].formUnion(events)
      }
    }
  }

  private func parallel(round state: Int) -> Int? {
    machine.states[state].parent.flatMap { machine.states[$0].kind == .parallel ? $0 : nil }
  }

  /// An outer transition that this region hides may still be taken by way of another.
  private func addOtherRegions(beside state: Int, to search: inout Search) {
    guard let parallel = parallel(round: state) else { return }

    let outer: [Int] = machine.states.lineage(of: parallel).flatMap { machine.outgoing[$0] }
    let hidden: [Int] = outer.flatMap { index in
      columnsByTransition[index].filter {
        search.found[$0]?.contains { $0.transition == index } != true
      }
    }

    for region in machine.states[parallel].children where region != state {
      for column in columnsByRegion[region, default: []].union(hidden) {
        search.found[column, default: []].append(.region(region))
      }
    }
  }
}

extension Trigger {
  /// The event itself, and each family that it is in.
  fileprivate static func allNamed(matching event: String) -> [Trigger] {
    let parts: [Substring] = event.split(separator: ".", omittingEmptySubsequences: false)
    return [.event(event)] + parts.indices.map { .family(parts[...$0].joined(separator: ".")) }
  }
}
