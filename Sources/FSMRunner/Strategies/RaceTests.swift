import FSMAnalysis
import FSMModel

/// Sends each event, and each pair together, in each configuration and under many schedules. Walks
/// with seeded schedules follow, for a race whose harm shows only later.
struct RaceTests {
  /// How far the schedules were explored.
  struct Summary {
    var steps: Int = 0
    var exhausted: Int = 0
    var schedules: Int = 0
    /// Whether every step had at least one run.
    var isComplete: Bool = true
  }

  /// Every step gets so many runs before any gets more.
  private static let rounds: [Int] = [1, 8, 64, .max]
  /// The events for the runs after the first round, and for the walks, unless a budget is given.
  private static let usualAllowance: Int = 100_000
  private static let walkEvents: Int = 3000
  private static let walkLength: Int = 16
  /// One step of a walk in this many is a pair.
  private static let pairOdds: Int = 3
  /// One fault can show in many pairs, so only the first few are looked for.
  private static let mostRaces: Int = 3
  /// How many samples of an event that take the same transitions are paired.
  private static let samplesPaired: Int = 2

  private let session: TestSession
  private let graph: StateGraph
  private let options: CheckOptions
  private let offer: SubjectOffer
  private var random: SeededRandom
  private var summary: Summary = .init()

  init(_ session: TestSession, graph: StateGraph, offer: SubjectOffer, options: CheckOptions) {
    self.session = session
    self.graph = graph
    self.offer = offer
    self.options = options
    random = SeededRandom(seed: options.seed)
  }

  private var oracle: Oracle { session.monitor.oracle }

  private var hasFoundEnough: Bool { session.isFull || session.log.faults.count >= Self.mostRaces }

  /// Explores the schedules of each step of a scenario that has just held.
  mutating func explore(scenario name: Name, along path: Path) async throws(Finding) {
    for step in path.indices where offer.takesSchedules {
      var search = ScheduleSearch(of: path, at: step)
      let lastEvent: Int = session.eventsSent + Self.usualAllowance / path.count

      while !search.isOver, session.eventsSent < lastEvent {
        if let failure = try await search.runNext(on: session.tester, random: &random) {
          return try await session.report(failure, in: name)
        }
      }
    }
  }

  mutating func run(limit: Int) async throws(Finding) -> Summary {
    var searches: [ScheduleSearch] = plannedSearches(limit: limit)
    summary.steps = searches.count
    var lastEvent: Int = .max

    for runs in offer.takesSchedules ? Self.rounds : [1] {
      searches = try await continuing(searches, to: runs, before: lastEvent)
      let allowance: Int = options.spendsWholeBudget ? limit : min(limit, Self.usualAllowance)
      lastEvent = min(lastEvent, session.eventsSent + allowance)
    }

    lastEvent = session.eventsSent + min(limit, options.walkEvents ?? Self.walkEvents)
    while session.eventsSent < lastEvent, session.log.faults.isEmpty, try await walk() {}
    return summary
  }

  // MARK: Each step and pair

  private mutating func plannedSearches(limit: Int) -> [ScheduleSearch] {
    var searches: [ScheduleSearch] = offer.takesSchedules ? [ScheduleSearch(of: [.start])] : []
    var list = TestList(limit: limit)

    for node in graph.restingNodes where list.isComplete {
      let way = Way(to: node, in: graph, oracle: oracle)
      let singles: [Stimulus] = way.nextStimuli(alike: Self.samplesPaired)
      for stimulus in (offer.takesSchedules ? singles : []) + pairs(of: singles, in: way.end) {
        if let test = way.then(stimulus) { list.add(test) }
      }
    }

    summary.isComplete = list.isComplete
    searches += list.tests.map { ScheduleSearch(of: $0) }
    return searches
  }

  /// The pairs of events of which at least one is taken, in both orders.
  private func pairs(of stimuli: [Stimulus], in source: ConfigurationID) -> [Stimulus] {
    guard offer.takesEventsTogether else { return [] }
    let events: [Signal] = stimuli.events.filter(isEvent)
    let taken = Set(oracle.takenStimuli(in: source).events)

    return events.flatMap { first in
      events.filter { taken.contains(first) || taken.contains($0) }
        .map { oracle.sending(.together([first, $0])) }
    }
  }

  private func isEvent(_ signal: Signal) -> Bool {
    signal.kind == .named && oracle.machine.answers[signal.name] == nil
  }

  /// Gives each search more runs, and returns those that could use still more.
  private mutating func continuing(
    _ searches: [ScheduleSearch], to runs: Int, before lastEvent: Int
  ) async throws(Finding) -> [ScheduleSearch] {
    var unfinished: [ScheduleSearch] = []

    for var search in searches where !hasFoundEnough && !repeatsAKnownRace(search.stimulus) {
      var failure: Failure?
      while failure == nil, !search.isOver, search.runs < runs, session.eventsSent < lastEvent {
        failure = try await search.runNext(on: session.tester, random: &random)
        summary.schedules += 1
      }

      if let failure {
        try await session.report(failure)
      } else if search.isExhausted {
        summary.exhausted += 1
      } else if !search.isOver {
        unfinished.append(search)
      }
    }
    return unfinished
  }

  /// An event that races with itself does so in every pair too.
  private func repeatsAKnownRace(_ stimulus: Stimulus) -> Bool {
    guard stimulus.isTogether, let events = stimulus.event?.events else { return false }
    return session.log.faults.contains { fault in events.contains { fault.key == .race([$0.name]) }
    }
  }

  // MARK: Walks

  /// Returns whether there was anything to send.
  private mutating func walk() async throws(Finding) -> Bool {
    let eventsBefore: Int = session.eventsSent
    var next: Stimulus? = .start

    for _ in 0...Self.walkLength {
      guard let stimulus = next else { break }
      if let failure = try await session.tester.apply(
        stimulus, following: Schedule(seededBy: &random))
      {
        try await session.report(failure)
        break
      }
      next = nextStimulus()
    }
    return session.eventsSent > eventsBefore
  }

  private mutating func nextStimulus() -> Stimulus? {
    let monitor: Monitor = session.monitor
    let taken: [Stimulus] = monitor.readings.configurations.flatMap(oracle.takenStimuli(in:))
    let possible: [Stimulus] = taken.filter {
      monitor.specifies($0) && monitor.calls.isSure(of: $0)
    }
    guard let single = random.pick(possible) else { return nil }

    guard offer.takesEventsTogether, random.below(Self.pairOdds) == 0,
      let first = single.event, let second = random.pick(oracle.alphabet)?.event,
      isEvent(first), isEvent(second)
    else { return single }
    let pair: Stimulus = oracle.sending(.together([first, second]))
    return monitor.specifies(pair) ? pair : single
  }
}
