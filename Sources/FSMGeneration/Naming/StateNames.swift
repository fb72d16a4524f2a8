import FSMModel

/// The names of a machine's states: a case for each combination, and a type for each that it may
/// rest in.
struct StateNames {
  /// A property of `State` that says whether a state is active.
  struct Membership {
    let name: Identifier
    let state: Int
    let combinations: [Leaves]
  }

  private let cases: [Leaves: Identifier]
  private let types: [Leaves: Identifier]
  /// For the states that have no case to themselves.
  let memberships: [Membership]

  init(_ plan: Plan, types scope: inout NameScope) {
    let machine: Machine = plan.machine
    var members = NameScope.cases
    let names: [Identifier] = members.values(plan.combinations.map(machine.words), or: "state")
    let cases = Dictionary(uniqueKeysWithValues: zip(plan.combinations, names))
    self.cases = cases

    let resting: [Leaves] = plan.restingCombinations
    let typeNames: [Identifier] = resting.compactMap { cases[$0] }.map { name in
      scope.type(name.bare, or: "State")
    }
    types = Dictionary(uniqueKeysWithValues: zip(resting, typeNames))

    var combinationsByState: [Int: [Leaves]] = [:]
    for leaves in plan.combinations {
      for state in machine.activeStates(leaves).dropFirst() where leaves != [state] {
        combinationsByState[state, default: []].append(leaves)
      }
    }
    memberships = combinationsByState.inKeyOrder.map { state, combinations in
      let name: Identifier = members.value("is \(machine.words(forState: state))")
      return Membership(name: name, state: state, combinations: combinations)
    }
  }

  func name(of leaves: Leaves) -> Identifier {
    cases[leaves]!
  }

  /// ".awaitingPayment"
  func value(of leaves: Leaves) -> String {
    ".\(name(of: leaves).bare)"
  }

  func type(of leaves: Leaves) -> Identifier {
    types[leaves]!
  }
}

/// The private property that stands for a history state, and the enum of what it may remember.
struct HistoryNames {
  let property: Identifier
  let type: Identifier
  let cases: [(states: [Int], name: Identifier)]

  static func all(
    in plan: Plan, members: inout NameScope, types: inout NameScope
  ) -> [Int: HistoryNames] {
    var all: [Int: HistoryNames] = [:]
    for (history, memories) in plan.memories.inKeyOrder {
      let words: String = plan.machine.words(forState: history)
      var cases = NameScope.optionalCases
      all[history] = HistoryNames(
        property: members.value(words, or: "history"),
        type: types.type(words, or: "History"),
        cases: Array(zip(memories, cases.values(memories.map(plan.machine.words), or: "state")))
      )
    }
    return all
  }

  func value(for states: [Int]) -> String {
    cases.first { $0.states == states }.map { ".\($0.name.bare)" } ?? "nil"
  }
}

extension Machine {
  fileprivate func words(for together: [Int]) -> String {
    guard together.count > 1 else { return together.map(states.name).joined() }
    return together.map(words(forState:)).joined(separator: " and ")
  }
}
