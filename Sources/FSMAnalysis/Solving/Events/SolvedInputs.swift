import FSMModel

/// The inputs that were solved for in each configuration of one machine.
final class SolvedInputs {
  /// An event in all the configurations that differ in nothing that it looks at.
  private struct Key: Hashable {
    let event: Int
    let configuration: Configuration
  }

  /// An event in one set of states.
  private struct Place: Hashable {
    let event: Int
    let leaves: [Int]
  }

  private static let effortForProof: Int = 20_000_000
  private static let effortForStoredValues: Int = 2_000_000
  /// Searching on from a stored value is about this many times the work of comparing two numbers.
  private static let effortOfAStoredValue: Int = 4
  /// What the points at the edges may cost, and all solving once there can be no proof.
  private static let effortForTests: Int = 1_000_000
  /// What is kept back for each place, so that the nearest ones cannot use everything up.
  private static let reserveOfAPlace: Int = 50_000

  /// The expressions of which it could not be decided whether they can fail.
  private(set) var undecidedRisks: [Expr] = []
  /// Whether tests have the arguments at the edges of the guards in every configuration.
  private(set) var hasEveryEdge: Bool = true

  private let machine: Machine
  private let events: [Alphabet.OpenEvent]
  private let solvers: [EventSolver]
  private let proof: Effort = .init(effortForProof)
  private let storedValues: Effort = .init(effortForStoredValues)
  private let withoutProof: Effort = .init(effortForTests)
  private let edges: Effort = .init(effortForTests)
  private let allReserves: Effort = .init(effortForTests)
  private var reserves: [Place: Effort] = [:]
  private var solutions: [Key: EventSolver.Solution] = [:]
  /// The events, by their index, for which some argument may have been missed.
  private var inexactEvents: Set<Int> = []

  init(for events: [Alphabet.OpenEvent], of machine: Machine) {
    self.machine = machine
    self.events = events
    solvers = events.map { EventSolver(for: $0.event, of: machine) }
  }

  /// The parameters, as `event(parameter)`, of which some values may have been missed.
  var sampled: [String] { inexactEvents.sorted().flatMap { events[$0].sampled } }

  /// Whether every argument does the same as one that tests are given.
  var areTestInputsEnough: Bool {
    inexactEvents.isEmpty
      && events.allSatisfy { $0.everyInput == nil }
      && solutions.values.allSatisfy { Set($0.forTests).isSuperset(of: $0.forSearch) }
  }

  /// The events, by their index, that a transition of these states may take.
  func events(takenIn leaves: [Int]) -> [Int] {
    let triggers: [Trigger] = machine.triggers(in: leaves)
    return events.indices.filter { event in
      triggers.contains { $0.matches(events[event].event.name.text) }
    }
  }

  /// The inputs to try for an event. The solution is exact if all its inputs are tried anyway.
  func solve(_ event: Int, in configuration: Configuration) -> EventSolver.Solution {
    let key: Key = key(of: event, in: configuration)
    var solution: EventSolver.Solution = solutions[key] ?? solveAnew(key, in: configuration)

    try? storedValues.spend(Self.effortOfAStoredValue * solution.forSearch.count)
    if storedValues.isSpent, !solution.forSearch.isEmpty {
      solution.forSearch = []
      solution.isExact = false
    }

    solution.isExact = solution.isExact || events[event].everyInput != nil
    if !solution.isExact { inexactEvents.insert(event) }
    return solution
  }

  /// What has been solved for tests to send in a configuration. This solves nothing more.
  func testInputs(in configuration: Configuration) -> [Signal] {
    events.indices.flatMap { solutions[key(of: $0, in: configuration)]?.forTests ?? [] }
  }

  private func solveAnew(_ key: Key, in configuration: Configuration) -> EventSolver.Solution {
    let efforts: EventSolver.Efforts = efforts(
      at: Place(event: key.event, leaves: configuration.leaves))
    defer {
      if efforts.regions.isSpent || efforts.edges.isSpent { hasEveryEdge = false }
    }
    guard !efforts.regions.isSpent else { return EventSolver.Solution() }

    let solution: EventSolver.Solution = solvers[key.event].solve(
      in: configuration.untimed, spending: efforts)
    solutions[key] = solution
    if events[key.event].everyInput == nil { undecidedRisks += solution.undecidedRisks }
    return solution
  }

  private func efforts(at place: Place) -> EventSolver.Efforts {
    let reserve: Effort = reserves[place] ?? Effort(Self.reserveOfAPlace, partOf: allReserves)
    reserves[place] = reserve

    let triesAll: Bool = events[place.event].everyInput != nil
    let regions: Effort = inexactEvents.isEmpty && !triesAll ? proof : withoutProof
    return EventSolver.Efforts(
      regions: regions.isSpent ? reserve : regions,
      storedValues: triesAll ? nil : storedValues,
      edges: edges.isSpent ? reserve : edges)
  }

  private func key(of event: Int, in configuration: Configuration) -> Key {
    var relevant: Configuration = configuration.untimed
    for variable in relevant.values.indices
    where !solvers[event].relevantVariables.contains(variable) {
      relevant.values[variable] = .null
    }
    return Key(event: event, configuration: relevant)
  }
}
