import FSMAnalysis
import FSMModel

/// How long a test waits to see that nothing happens.
enum LongWait {
  /// Longer than a day, which is a common life for a token or a cache.
  static let usual: Milliseconds = 25 * TimeUnit.h.length

  private static let sample: Milliseconds = 10 * TimeUnit.s.length
  private static let mostWakings: Int64 = 20_000

  /// The usual wait, or less for code that polls: a day of that would take minutes to simulate.
  static func affordable(in session: TestSession, graph: StateGraph) async throws(Finding)
    -> Milliseconds
  {
    var wakings: Int = 0
    var seen: Set<[Int]> = []

    for node in graph.restingNodes where seen.insert(graph[node].leaves).inserted {
      let way = Way(to: node, in: graph, oracle: session.monitor.oracle)
      guard way.timeLeft == nil else { continue }

      // What goes wrong here is found again by the tests that follow.
      let test: ScheduledPath = way.waiting(sample).path.map {
        ScheduledStimulus($0, following: Schedule())
      }
      guard try await session.tester.play(test) == nil else {
        try session.tester.restart()
        break
      }
      wakings = max(wakings, session.tester.lastReply?.schedule?.wakings ?? 0)
    }

    guard wakings > 0 else { return usual }
    let samples: Int64 = max(1, mostWakings / Int64(wakings))
    return min(usual, samples * sample)
  }
}
