import FSMModel

/// Why a claim about all states was not seen to hold.
enum InvariantProblem {
  /// It is false after this test, or the test's last stimulus broke the machine.
  case broken([Exchange])
  case stateNotShown
  case noEvents
  case noEventAccepted
  case negativeDepth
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
/// differ in what cannot be read, so seeded walks follow.
struct InvariantSearch {
  /// What tells one state from another.
  private struct Look: Hashable {
    let shown: DiscoveredNode?
    let read: Signal?
    let backgroundSteps: [Signal]
  }

  private static let budget: Int = 1_000_000
  private static let eventsInWalks: Int = 10_000

  private let implementation: Implementation
  private let depth: Int
  /// The claim's answer in the state that was reached last.
  private let holds: () -> Bool?
  /// What can be read of that state.
  private let reading: () -> Signal?
  /// The answers and the wait that may follow it.
  private let backgroundSteps: () -> [Signal]
  private let stimuli: [Stimulus]
  private var catalog: EventCatalog

  init(
    _ implementation: Implementation, depth: Int, holds: @escaping () -> Bool?,
    reading: @escaping () -> Signal?, backgroundSteps: @escaping () -> [Signal]
  ) {
    self.implementation = implementation
    self.depth = depth
    self.holds = holds
    self.reading = reading
    self.backgroundSteps = backgroundSteps

    var catalog = EventCatalog()
    stimuli = (implementation.offer.events ?? []).map { catalog.sending($0) }
    self.catalog = catalog
  }

  mutating func problem() async throws(Finding) -> InvariantProblem? {
    guard depth >= 0 else { return .negativeDepth }

    let start: [Exchange] = try await play([.start])
    guard start[0].observation.isBreakdown || holds() != nil else { return .stateNotShown }
    guard !isBroken(start) else { return .broken(start) }
    guard !stimuli.isEmpty else { return .noEvents }
    let hasBackground: Bool = !backgroundSteps().isEmpty

    if let problem = try await search(from: start[0]) { return problem }
    if let walk = try await brokenWalk() { return .broken(walk) }
    guard !hasBackground else { return nil }
    return try await acceptsAnEvent() ? nil : .noEventAccepted
  }

  private func acceptsAnEvent() async throws(Finding) -> Bool {
    for stimulus in stimuli {
      let last: Exchange? = try await play([.start, stimulus]).last
      if last?.observation.machineReply?.accepted != false { return true }
    }
    return false
  }

  private mutating func search(from start: Exchange) async throws(Finding) -> InvariantProblem? {
    var seen: Set<Look> = [look(after: start)]
    var level: [Path] = nextStimuli().map { [.start, $0] }

    for length in 0..<depth {
      var next: [Path] = []
      for path in level {
        guard implementation.driver.eventsSent < Self.budget else {
          return .tooManyStates(depthReached: length)
        }

        let exchanges: [Exchange] = try await play(path)
        guard !isBroken(exchanges) else { return .broken(exchanges) }
        if seen.insert(look(after: exchanges[exchanges.count - 1])).inserted {
          next += nextStimuli().map { path + [$0] }
        }
      }

      guard !next.isEmpty else { break }
      level = next
    }
    return nil
  }

  private mutating func brokenWalk() async throws(Finding) -> [Exchange]? {
    guard depth > 0 else { return nil }
    let length: Int = min(depth, Self.eventsInWalks)

    var random = SeededRandom(seed: 0)
    for _ in 0..<Self.eventsInWalks / length {
      var exchanges: [Exchange] = try await play([.start])
      while exchanges.count <= length, !isBroken(exchanges), let next = random.pick(nextStimuli()) {
        exchanges += try await play([next])
      }
      if isBroken(exchanges) { return try await shortened(exchanges) }
    }
    return nil
  }

  /// What can be done to the instance as it stands.
  private mutating func nextStimuli() -> [Stimulus] {
    stimuli + backgroundSteps().map { catalog.sending($0) }
  }

  /// A failing test without the events that it can do without.
  private func shortened(_ failing: [Exchange]) async throws(Finding) -> [Exchange] {
    var best: [Exchange] = failing
    var place = 1
    while place < best.count {
      var path: Path = best.map(\.stimulus)
      path.remove(at: place)

      let exchanges: [Exchange] = try await playWhatIsPossible(of: path)
      if isBroken(exchanges) {
        best = exchanges
      } else {
        place += 1
      }
    }
    return best
  }

  /// Leaves out each answer to a call that has not been made.
  private func playWhatIsPossible(of path: Path) async throws(Finding) -> [Exchange] {
    var exchanges: [Exchange] = try await play([.start])
    for stimulus in path.dropFirst() where !isBroken(exchanges) {
      let isAwaited: Bool = stimulus.event.map(backgroundSteps().contains) == true
      guard isAwaited || stimulus.isWait || stimuli.contains(stimulus) else { continue }
      exchanges += try await play([stimulus])
    }
    return exchanges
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

  private func look(after last: Exchange) -> Look {
    Look(
      shown: last.observation.machineReply.flatMap(DiscoveredNode.init), read: reading(),
      backgroundSteps: backgroundSteps())
  }
}
