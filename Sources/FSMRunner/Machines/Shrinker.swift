import FSMAnalysis
import FSMModel

/// Makes a failing path as short as it can, by asking the model for shorter ones and trying them.
struct Shrinker {
  private static let searchLimit: Int = 50_000

  private let oracle: Oracle
  private let walker: Walker
  private let isSameFault: (Failure) -> Bool
  /// Steps that fail in some other way.
  private let broken: Set<Oracle.Pair>
  private var tried: Set<[Int]> = []
  private let lastEvent: Int
  private(set) var best: Failure
  /// Whether some replay has failed in the same way.
  private(set) var isConfirmed: Bool = false

  init(
    _ failure: Failure, oracle: Oracle, walker: Walker, avoiding broken: Set<Oracle.Pair>,
    isSameFault: @escaping (Failure) -> Bool
  ) {
    (best, self.oracle, self.walker, self.broken, self.isSameFault) = (
      failure, oracle, walker, broken, isSameFault
    )
    lastEvent = walker.eventsSent + 30_000
  }

  private var hasBudget: Bool { walker.eventsSent < lastEvent }

  /// Tries the shortest way to the step that failed. Where that fails too, the history has nothing to do with it.
  mutating func tryDirect() async throws(Finding) -> Bool {
    guard let way = shortestWay(to: best.move.from) else { return false }
    return try await attempt(way + best.path.suffix(1))
  }

  /// Takes out what the failure does not depend on: first whole beginnings, then loops, then any short stretch.
  mutating func removeDetours() async throws(Finding) {
    var kept = 2
    while kept < best.path.count, hasBudget {
      if let way = shortestWay(to: best.before[best.before.count - kept].to),
        way.count + kept < best.path.count,
        try await attempt(way + best.path.suffix(kept))
      {
        break
      }
      kept += 1 + kept / 8
    }
    var start = 0
    while start < best.path.count - 1, hasBudget {
      let (path, before): ([Int], [Move]) = (best.path, best.before)
      var candidates: [[Int]] = []
      for end in (start + 1..<path.count).reversed()
      where end - start <= 6 || before[end].to == before[start].to {
        let bridge: [Int]? =
          before[end].to == before[start].to ? [] : way(from: before[start].to, to: before[end].to)
        if let bridge, bridge.count < end - start {
          candidates.append(path[..<start] + bridge + path[end...])
        }
        if end - start <= 2 { candidates.append(Array(path[..<start] + path[end...])) }
      }
      if try await !attemptAny(candidates) { start += 1 }
    }
  }

  /// Tries every shorter series of transitions that ends in the same step, shortest first, while the budget lasts.
  mutating func tryAllShorter() async throws(Finding) {
    let (source, input): (Int, Int) = (best.move.from, best.move.input)
    var level: [(path: [Int], configuration: Int)] = [([], oracle.starts[0].to)]
    while let length = level.first?.path.count, length + 1 < best.path.count,
      level.count < Self.searchLimit, hasBudget
    {
      if try await attemptAny(level.filter { $0.configuration == source }.map { $0.path + [input] })
      {
        return
      }
      level = level.flatMap { path, configuration in
        oracle.handledInputs(in: configuration).compactMap {
          oracle.onlyMove(from: configuration, on: $0)
        }.map {
          (path + [$0.input], $0.to)
        }
      }
    }
  }

  /// Tries the paths in order, until one fails in the same way and is no longer than the best.
  mutating func attemptAny(_ paths: [[Int]]) async throws(Finding) -> Bool {
    for path in paths where hasBudget && path.count < best.path.count {
      if try await attempt(path) { return true }
    }
    return false
  }

  mutating func attempt(_ path: [Int]) async throws(Finding) -> Bool {
    guard tried.insert(path).inserted, let failure = try await walker.play(path),
      isSameFault(failure)
    else {
      return false
    }
    if failure.path.count <= best.path.count { best = failure }
    isConfirmed = true
    return true
  }

  private func shortestWay(to target: Int) -> [Int]? {
    target < 0 ? [] : way(from: oracle.starts[0].to, to: target)
  }

  private func way(from origin: Int, to target: Int) -> [Int]? {
    origin == target
      ? []
      : oracle.search(from: [origin], limit: Self.searchLimit, avoiding: broken) { $0.to == target }
        .moves?.map(\.input)
  }
}
