import FSMModel

/// Why a claim about all states was not seen to hold.
enum InvariantProblem {
  /// It is false after this test, or the test's last stimulus broke the machine.
  case broken([Exchange])
  case stateNotShown
  case noEvents
  /// The budget ran out, after every path of this many events had been tried.
  case tooManyStates(depthReached: Int)

  var exchanges: [Exchange] {
    guard case .broken(let exchanges) = self else { return [] }
    return exchanges
  }
}

/// Looks for a shortest path to a state in which a claim is false.
///
/// It goes breadth-first, and on from each state only once. Two states that look alike may still
/// differ in what the adapter does not show, so seeded walks follow.
struct InvariantSearch {
  private static let budget: Int = 1_000_000
  private static let eventsInWalks: Int = 10_000

  private let implementation: Implementation
  private let depth: Int
  /// The claim's answer in the state that was reached last.
  private let holds: () -> Bool?
  private let stimuli: [Stimulus]

  init(_ implementation: Implementation, depth: Int, holds: @escaping () -> Bool?) {
    self.implementation = implementation
    self.depth = depth
    self.holds = holds

    var catalog = EventCatalog()
    stimuli = (implementation.offer.events ?? []).map { catalog.sending($0) }
  }

  func problem() async throws(Finding) -> InvariantProblem? {
    let start: [Exchange] = try await play([.start])
    guard start[0].observation.isBreakdown || holds() != nil else { return .stateNotShown }
    guard !isBroken(start) else { return .broken(start) }
    guard !stimuli.isEmpty else { return .noEvents }

    if let problem = try await search(from: start[0]) { return problem }
    return try await brokenWalk().map(InvariantProblem.broken)
  }

  private func search(from start: Exchange) async throws(Finding) -> InvariantProblem? {
    var seen: Set<DiscoveredNode?> = [Self.node(after: start)]
    var level: [Path] = [[.start]]

    for length in 0..<max(0, depth) {
      var next: [Path] = []
      for path in level.lazy.flatMap({ path in stimuli.map { path + [$0] } }) {
        guard implementation.driver.eventsSent < Self.budget else {
          return .tooManyStates(depthReached: length)
        }

        let exchanges: [Exchange] = try await play(path)
        guard !isBroken(exchanges) else { return .broken(exchanges) }
        if seen.insert(Self.node(after: exchanges[exchanges.count - 1])).inserted {
          next.append(path)
        }
      }

      guard !next.isEmpty else { break }
      level = next
    }
    return nil
  }

  private func brokenWalk() async throws(Finding) -> [Exchange]? {
    guard depth > 0 else { return nil }
    let length: Int = min(depth, Self.eventsInWalks)

    var random = SeededRandom(seed: 0)
    for _ in 0..<Self.eventsInWalks / length {
      let walk: Path = [.start] + (0..<length).compactMap { _ in random.pick(stimuli) }
      let exchanges: [Exchange] = try await play(walk)
      if isBroken(exchanges) { return try await shortened(exchanges) }
    }
    return nil
  }

  /// A failing test without the events that it can do without.
  private func shortened(_ failing: [Exchange]) async throws(Finding) -> [Exchange] {
    var best: [Exchange] = failing
    var place = 1
    while place < best.count {
      var path: Path = best.map(\.stimulus)
      path.remove(at: place)

      let exchanges: [Exchange] = try await play(path)
      if isBroken(exchanges) {
        best = exchanges
      } else {
        place += 1
      }
    }
    return best
  }

  /// Plays a test for as long as the claim holds.
  private func play(_ path: Path) async throws(Finding) -> [Exchange] {
    var exchanges: [Exchange] = []
    _ = try await implementation.run([path]) { stimulus, observation in
      exchanges.append(Exchange(stimulus: stimulus, observation: observation))
      return holds() != false
    }
    return exchanges
  }

  /// Whether the test that was played last ended badly.
  private func isBroken(_ exchanges: [Exchange]) -> Bool {
    exchanges.last?.observation.isBreakdown == true || holds() == false
  }

  private static func node(after exchange: Exchange) -> DiscoveredNode? {
    exchange.observation.machineReply.flatMap(DiscoveredNode.init)
  }
}
