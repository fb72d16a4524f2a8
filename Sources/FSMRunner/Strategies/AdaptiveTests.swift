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

  private let session: TestSession
  private let options: CheckOptions
  private var walks: RandomWalks
  private var places: [Place] = []
  private var seen: Set<[ConfigurationID]> = []

  init(_ session: TestSession, options: CheckOptions) {
    self.session = session
    self.options = options
    walks = RandomWalks(session.monitor.oracle, options: options)
  }

  private var oracle: Oracle { session.monitor.oracle }
  private var configurations: [ConfigurationID] { session.monitor.readings.configurations }

  /// Sends every event in every place that turns up, and then takes random walks.
  ///
  /// - Returns: How many of the places were not sent every event.
  mutating func run() async throws(Finding) -> Int {
    let lastEvent: Int = session.eventsSent + options.budget - walks.eventCount
    if try await follow([.start]) { notePlace(reachedBy: [.start]) }

    var swept = 0
    while swept < places.count, session.eventsSent < lastEvent, !session.isFull {
      try await sweep(places[swept])
      swept += 1
    }

    try await takeWalks()
    return places.count - swept
  }

  private mutating func sweep(_ place: Place) async throws(Finding) {
    var isThere = false
    for stimulus in oracle.alphabet where !session.isFull {
      guard isWorthSending(stimulus, in: place.configurations) else { continue }

      let path: Path = place.path + [stimulus]
      let wentWell: Bool = try await follow(isThere ? [stimulus] : path)
      isThere = wentWell && configurations == place.configurations
      if wentWell { notePlace(reachedBy: path) }
    }
  }

  private mutating func takeWalks() async throws(Finding) {
    var left: Int = walks.eventCount
    while left > 0, !session.isFull, try await follow([.start]) {
      // A start is counted too, so that walks with no events still come to an end.
      left -= 1
      for _ in 0..<walks.length {
        guard let stimulus = walks.next(in: configurations[0]) else { break }
        guard isWorthSending(stimulus, in: configurations) else { continue }
        left -= 1
        guard try await session.test(stimulus) else { break }
      }
    }
  }

  /// Returns false where the implementation fails, or chooses a way that rules out the rest.
  private func follow(_ path: Path) async throws(Finding) -> Bool {
    for stimulus in path {
      guard stimulus.isStart || isWorthSending(stimulus, in: configurations) else { return false }
      guard try await session.test(stimulus) else { return false }
    }
    return true
  }

  private func isWorthSending(_ stimulus: Stimulus, in sources: [ConfigurationID]) -> Bool {
    sources.flatMap { oracle.expectations(for: stimulus, in: $0) }
      .allSatisfy { $0.isSpecified && !session.log.broken.contains($0.situation) }
  }

  private mutating func notePlace(reachedBy path: Path) {
    guard seen.insert(configurations).inserted else { return }
    places.append(Place(path: path, configurations: configurations))
  }
}
