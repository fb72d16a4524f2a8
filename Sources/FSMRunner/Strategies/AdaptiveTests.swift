import FSMModel

/// The generated tests for a machine whose spec leaves choices.
///
/// No test can be planned ahead, so each stimulus is picked after the last reply.
struct AdaptiveTests {
  /// The configurations that the implementation may be in, and a path that once led there.
  private struct Place {
    let path: Path
    let configurations: [ConfigurationID]
  }

  /// The implementation may avoid a transition, so there are only so many tries for each use.
  private static let triesForARepetition: Int = 4

  private let session: TestSession
  private let options: CheckOptions
  private var walks: RandomWalks
  private var places: [Place] = []
  /// A place counts once, however long its timers have left.
  private var seen: Set<[Configuration]> = []

  init(_ session: TestSession, options: CheckOptions) {
    self.session = session
    self.options = options
    walks = RandomWalks(session.monitor.oracle, options: options)
  }

  private var oracle: Oracle { session.monitor.oracle }
  private var configurations: [ConfigurationID] { session.monitor.readings.configurations }

  /// Sends every event in every place that turns up, repeats each transition, and takes walks.
  ///
  /// - Returns: How many of the places were not sent every event.
  mutating func run() async throws(Finding) -> Int {
    let lastEvent: Int = session.eventsSent + options.budget - walks.eventsLeft
    if try await follow([.start]) { notePlace(reachedBy: [.start]) }

    var swept = 0
    while swept < places.count, session.eventsSent < lastEvent, !session.isFull {
      try await sweep(places[swept])
      swept += 1
    }

    for transition in oracle.machine.transitions.indices where session.eventsSent < lastEvent {
      try await takeAgainAndAgain(transition)
    }

    if options.spendsWholeBudget { walks.eventsLeft += max(0, lastEvent - session.eventsSent) }
    try await takeWalks()
    return places.count - swept
  }

  private mutating func sweep(_ place: Place) async throws(Finding) {
    let waits: [Stimulus] = place.configurations.flatMap(oracle.takenStimuli(in:)).filter(\.isWait)
    var isThere = false
    for stimulus in (oracle.alphabet + place.configurations.flatMap(oracle.solvedStimuli) + waits)
      .distinct
    where !session.isFull {
      guard session.isWorthSending(stimulus, in: place.configurations) else { continue }

      let path: Path = place.path + [stimulus]
      let wentWell: Bool = try await follow(isThere ? [stimulus] : path)
      isThere = wentWell && configurations == place.configurations
      if wentWell { notePlace(reachedBy: path) }
    }
  }

  /// Makes for a transition time after time in one instance, for as long as there is a way to it.
  private func takeAgainAndAgain(_ transition: Int) async throws(Finding) {
    guard options.repetitions > 0, !session.isFull, try await follow([.start]) else { return }

    var ways: [[ConfigurationID]: [Expectation]] = [:]
    var uses = 0
    for _ in 0..<options.repetitions * Self.triesForARepetition where uses < options.repetitions {
      let here: [ConfigurationID] = configurations
      ways[here] = ways[here] ?? oracle.way(from: here, taking: transition)
      guard let way = ways[here] else { return }

      for step in way {
        guard try await follow([step.stimulus]) else { return }
        // The implementation has chosen another way, which has to be planned for again.
        guard configurations.contains(step.target) else { break }
        if step === way.last { uses += 1 }
      }
    }
  }

  private mutating func takeWalks() async throws(Finding) {
    while !session.isFull, let length = walks.begin(), try await follow([.start]) {
      var sent = 0
      for _ in 0..<length {
        guard let stimulus = walks.next(in: configurations[0]) else { break }
        guard session.isWorthSending(stimulus, in: configurations) else { continue }
        sent += 1
        guard try await session.test(stimulus) else { break }
      }
      // A walk with no events is counted as one, so that they still come to an end.
      walks.eventsLeft -= max(1, sent)
    }
  }

  /// Returns false where the implementation fails, or chooses a way that rules out the rest.
  private func follow(_ path: Path) async throws(Finding) -> Bool {
    for stimulus in path {
      guard stimulus.isStart || session.isWorthSending(stimulus, in: configurations) else {
        return false
      }
      guard try await session.test(stimulus) else { return false }
    }
    return true
  }

  private mutating func notePlace(reachedBy path: Path) {
    guard seen.insert(configurations.map { oracle[$0].ignoringTimes }).inserted else { return }
    places.append(Place(path: path, configurations: configurations))
  }
}
