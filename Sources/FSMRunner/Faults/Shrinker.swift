import FSMModel

/// Makes a failing path as short as it can, by asking the model for shorter ones and trying them.
struct Shrinker {
  /// A way through the model, and where it ends.
  private struct Way {
    let path: Path
    let end: ConfigurationID
  }

  /// The events that may be spent on one failure.
  private static let budget: Int = 30_000
  /// How many configurations, or ways, one search of the model may look at.
  private static let searchLimit: Int = 50_000
  /// The longest stretch of a path, other than a loop, for which a shorter way is looked for.
  private static let longestBridged: Int = 6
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

  private var oracle: Oracle { tester.monitor.oracle }
  private var hasBudget: Bool { tester.eventsSent < lastEvent }

  /// Tries the shortest way to the step that failed. If that fails too, history plays no part.
  mutating func tryShortestWay() async throws(Finding) -> Bool {
    guard let source = best.expected.source else { return try await attempt([.start]) }
    guard let way = shortestPath(to: source) else { return false }
    return try await attempt(way + [best.expected.stimulus])
  }

  /// Takes out what the failure does not depend on: first its beginning, then stretches within.
  mutating func removeDetours() async throws(Finding) {
    try await shortenBeginning()

    var first = 1
    while first < best.earlierSteps.count, hasBudget {
      if try await !tryAny(of: shortcuts(from: first)) { first += 1 }
    }
  }

  /// Tries every shorter series of transitions that ends in the same step, shortest first.
  mutating func tryEveryShorterWay() async throws(Finding) {
    let failing: Expectation = best.expected
    var ways: [Way] = [Way(path: [.start], end: oracle.initial)]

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
      guard length <= Self.longestBridged || target == origin else { continue }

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

  private func extensions(of way: Way) -> [Way] {
    oracle.takenStimuli(in: way.end).compactMap { stimulus in
      guard let step = oracle.soleExpectation(for: stimulus, in: way.end) else { return nil }
      return Way(path: way.path + [stimulus], end: step.target)
    }
  }

  /// Plays a path that is new, and returns whether it fails in the same way.
  private mutating func attempt(_ path: Path) async throws(Finding) -> Bool {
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
