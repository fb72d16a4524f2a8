import FSMAnalysis
import FSMModel

/// Tests a machine whose spec leaves choices. No test can be planned ahead, so each event is picked after the last reply.
struct AdaptiveRunner {
  let oracle: Oracle
  let book: FaultBook
  let walker: Walker
  let options: CheckOptions
  private(set) var visited: Visit = .init()

  init(oracle: Oracle, book: FaultBook, walker: Walker, options: CheckOptions) {
    (self.oracle, self.book, self.walker, self.options) = (oracle, book, walker, options)
  }

  /// Returns how many of the configurations met were not sent every event.
  mutating func run() async throws(Finding) -> Int {
    var walks = RandomWalks(oracle, options: options)
    let last: Int = walker.eventsSent + options.budget - walks.total
    var (queue, head): ([(path: [Int], configurations: [Int])], Int) = ([], 0)
    var seen: Set<[Int]> = []
    if try await follow([]), seen.insert(walker.configurations).inserted {
      queue.append(([], walker.configurations))
    }
    while head < queue.count, walker.eventsSent < last, !book.isFull {
      let (path, configurations): ([Int], [Int]) = queue[head]
      var isThere = false
      for input in oracle.alphabet
      where !book.isFull
        && configurations.allSatisfy({ isUsable(oracle.moves(from: $0, on: input)) })
      {
        guard try await (isThere ? send(input) : follow(path + [input])) else {
          isThere = false
          continue
        }
        isThere = walker.configurations == configurations
        if seen.insert(walker.configurations).inserted {
          queue.append((path + [input], walker.configurations))
        }
      }
      head += 1
    }
    var left: Int = walks.total
    while left > 0, !book.isFull, try await follow([]) {
      left -= 1
      for _ in 0..<walks.length {
        guard let input = walks.next(in: walker.configurations[0]) else { break }
        guard isUsable(walker.options(input)) else { continue }
        left -= 1
        guard try await send(input) else { break }
      }
    }
    credit()
    return queue.count - head
  }

  private func isUsable(_ moves: [Move]) -> Bool {
    moves.allSatisfy { $0.isSendable && !book.broken.contains($0.pair) }
  }

  /// Starts afresh and goes along a path. Returns false where the implementation fails or chooses a way that rules it out.
  private mutating func follow(_ path: [Int]) async throws(Finding) -> Bool {
    credit()
    if let failure = try await walker.start() {
      try await book.add(failure)
      return false
    }
    for input in path {
      guard isUsable(walker.options(input)), try await send(input) else { return false }
    }
    return true
  }

  private func send(_ input: Int) async throws(Finding) -> Bool {
    guard let failure = try await walker.send(input) else { return true }
    try await book.add(failure)
    return false
  }

  private mutating func credit() { visited.formUnion(Visit(joining: walker.visits)) }
}

extension Visit {
  init(joining visits: [Visit]) {
    self.init(
      transitions: visits.flatMap(\.transitions).distinct,
      states: visits.flatMap(\.states).distinct,
      rules: visits.flatMap(\.rules).distinct)
  }
}
