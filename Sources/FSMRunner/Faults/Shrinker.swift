import FSMModel

/// Makes a failing path as short as it can, by asking the model for shorter ones and trying them.
struct Shrinker {
  /// A way through the model, and where it ends.
  private struct Candidate {
    let path: Path
    let end: ConfigurationID
  }

  /// The events that may be spent on one failure.
  private static let budget: Int = 100_000
  /// How many configurations, or ways, one search of the model may look at.
  private static let searchLimit: Int = 50_000
  /// The longest stretch of a path, other than a loop, for which a shorter way is looked for.
  private static let longestBridged: Int = 6
  /// The longest loop that is tried at every place. Longer ones go by halving.
  private static let longestLoop: Int = 32
  /// The longest stretch that is simply left out, wherever the rest of the path then leads.
  private static let longestDropped: Int = 2

  /// The shortest failure so far.
  private(set) var best: Failure

  private let tester: Tester
  private let isSameFault: (Failure) -> Bool
  /// Situations that fail in some other way.
  private let broken: Set<Situation>
  private let lastEvent: Int
  private var tried: Set<Path> = []

  init(
    _ failure: Failure, tester: Tester, avoiding broken: Set<Situation>,
    isSameFault: @escaping (Failure) -> Bool
  ) {
    best = failure
    self.tester = tester
    self.broken = broken
    self.isSameFault = isSameFault
    lastEvent = tester.eventsSent + Self.budget
  }

  var oracle: Oracle { tester.monitor.oracle }
  var hasBudget: Bool { tester.eventsSent < lastEvent }

  /// Tries the shortest way to the step that failed. If that fails too, history plays no part.
  mutating func tryShortestWay() async throws(Finding) -> Bool {
    guard let source = best.expected.source else { return try await attempt([.start]) }
    guard let way = shortestPath(to: source) else { return false }
    return try await attempt(way + [best.expected.stimulus])
  }

  /// Takes out what the failure does not depend on: large parts first, and then small ones.
  mutating func removeDetours() async throws(Finding) {
    _ = try await tryAny(of: [onlyTheRepeats].compactMap(\.self))
    try await shortenBeginning()
    try await removeLongLoops()

    var first = 1
    while first < best.earlierSteps.count, hasBudget {
      if try await !tryAny(of: shortcuts(from: first)) { first += 1 }
    }
  }

  /// Tries every shorter series of transitions that ends in the same step, shortest first.
  mutating func tryEveryShorterWay() async throws(Finding) {
    let failing: Expectation = best.expected
    var ways: [Candidate] = [Candidate(path: [.start], end: oracle.initial)]

    while let length = ways.first?.path.count, length + 1 < best.length {
      guard ways.count < Self.searchLimit, hasBudget else { return }

      let candidates: [Path] = ways.filter { $0.end == failing.source }
        .map { $0.path + [failing.stimulus] }
      if try await tryAny(of: candidates) { return }
      ways = ways.flatMap(extensions(of:))
    }
  }

  /// Tries those of the paths that are shorter than the best, until one fails in the same way.
  mutating func tryAny(of paths: [Path]) async throws(Finding) -> Bool {
    for path in paths where hasBudget && path.count < best.length {
      if try await attempt(path) { return true }
    }
    return false
  }

  /// The shortest path that takes the failing transition as often as the best one does.
  private var onlyTheRepeats: Path? {
    guard let transition = best.expected.step.route.transitions.first else { return nil }
    let uses: Int = 1 + best.earlierSteps.count { $0.step.route.transitions.contains(transition) }

    var path: Path = [.start]
    var place: ConfigurationID = oracle.initial
    var ways: [ConfigurationID: [Expectation]] = [:]
    for _ in 0..<uses {
      ways[place] = ways[place] ?? oracle.way(from: [place], taking: transition)
      guard let way = ways[place], let last = way.last, path.count < best.length else { return nil }
      path += way.map(\.stimulus)
      place = last.target
    }
    return path
  }

  /// Drops loops of up to half the path, then of up to a quarter, and so on. This is delta
  /// debugging (Zeller and Hildebrandt, 2002), with each cut made where the model can bear it.
  private mutating func removeLongLoops() async throws(Finding) {
    var size: Int = best.length / 2
    while size > Self.longestBridged, hasBudget {
      var first = 1
      while first < best.earlierSteps.count, hasBudget {
        let origin: ConfigurationID = best.earlierSteps[first - 1].target
        let stretch: ArraySlice<Expectation> = best.earlierSteps[first...].prefix(size)
        guard let last = stretch.lastIndex(where: { $0.target == origin }) else {
          first += 1
          continue
        }

        var shorter: Path = best.path
        shorter.removeSubrange(first...last)
        if try await !tryAny(of: [shorter]) { first = last + 1 }
      }
      size /= 2
    }
  }

  /// Keeps ever more of the path's end, and reaches the start of that by a shortest way.
  private mutating func shortenBeginning() async throws(Finding) {
    var kept = 2
    while kept < best.earlierSteps.count, hasBudget {
      let junction: ConfigurationID = best.earlierSteps[best.earlierSteps.count - kept].target
      if let way = shortestPath(to: junction),
        try await tryAny(of: [way + best.path.suffix(kept)])
      {
        return
      }
      // Growing by an eighth keeps the number of tries low on a long path.
      kept += 1 + kept / 8
    }
  }

  /// The best path with a stretch that begins at `first` bridged or dropped, longest stretch first.
  private func shortcuts(from first: Int) -> [Path] {
    let path: Path = best.path
    let origin: ConfigurationID = best.earlierSteps[first - 1].target

    var candidates: [Path] = []
    for last in (first..<best.earlierSteps.count).reversed() {
      let length: Int = last - first + 1
      let target: ConfigurationID = best.earlierSteps[last].target
      guard length <= Self.longestBridged || target == origin && length <= Self.longestLoop else {
        continue
      }

      let before: ArraySlice<Stimulus> = path[..<first]
      let after: ArraySlice<Stimulus> = path[(last + 1)...]
      if let bridge = way(from: origin, to: target), bridge.count < length {
        candidates.append(Array(before) + bridge + after)
      }
      if length <= Self.longestDropped {
        candidates.append(Array(before) + after)
      }
    }
    return candidates
  }

  private func extensions(of way: Candidate) -> [Candidate] {
    oracle.takenStimuli(in: way.end).compactMap { stimulus in
      guard let step = oracle.soleExpectation(for: stimulus, in: way.end) else { return nil }
      return Candidate(path: way.path + [stimulus], end: step.target)
    }
  }

  /// Plays a path that is new, and returns whether it fails in the same way.
  mutating func attempt(_ path: Path) async throws(Finding) -> Bool {
    guard tried.insert(path).inserted else { return false }
    guard let failure = try await tester.play(path), isSameFault(failure) else { return false }

    if failure.length <= best.length { best = failure }
    return true
  }

  private func shortestPath(to target: ConfigurationID) -> Path? {
    way(from: oracle.initial, to: target).map { [.start] + $0 }
  }

  private func way(from origin: ConfigurationID, to target: ConfigurationID) -> [Stimulus]? {
    guard origin != target else { return [] }

    let result: Oracle.SearchResult = oracle.search(
      from: [origin], limit: Self.searchLimit, avoiding: broken
    ) { $0.target == target }
    guard case .found(let steps) = result else { return nil }
    return steps.map(\.stimulus)
  }
}
