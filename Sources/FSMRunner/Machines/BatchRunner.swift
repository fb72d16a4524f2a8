import FSMAnalysis
import FSMModel

/// Runs planned tests, sending requests ahead of their replies and spreading tests over the connections.
///
/// Replies are judged in the order of the tests whichever connection they come from, and after a failure all that
/// was sent ahead is dropped. So the results do not depend on the number of connections.
struct BatchRunner {
  private static let largestBatch: Int = 8192

  let oracle: Oracle
  let judge: Judge
  let book: FaultBook
  let connections: [any Connection]
  let subject: String
  private(set) var eventsSent: Int = 0
  /// Each move that went as the spec says, once.
  private(set) var passed: [Move] = []

  init(
    oracle: Oracle, judge: Judge, book: FaultBook, connections: [any Connection], subject: String
  ) {
    (self.oracle, self.judge, self.book, self.connections, self.subject) = (
      oracle, judge, book, connections, subject
    )
  }

  /// Returns how many tests were left because too much had gone wrong.
  mutating func run(_ tests: [[Int]], progress: (Int) -> Void) async throws(Finding) -> Int {
    var (next, window): (Int, Int) = (0, 1)
    var unexplained: Failure?
    while next < tests.count, !book.isFull {
      var (batch, size): ([[Move]], Int) = ([], 0)
      while next + batch.count < tests.count, size < window {
        batch.append(moves(for: tests[next + batch.count]))
        size += batch[batch.count - 1].count
      }
      for (index, moves) in batch.enumerated() {
        let connection: any Connection = connections[index % connections.count]
        for move in moves {
          connection.enqueue(move.input < 0 ? .start(subject: subject) : move.request)
        }
      }
      window = unexplained == nil ? min(Self.largestBatch, 2 * max(window, size)) : 1
      for (index, moves) in batch.enumerated() {
        next += 1
        guard let failure = try await check(moves, on: connections[index % connections.count])
        else { continue }
        for connection in connections { connection.abandon() }
        window = 1
        // A process that dies may take with it replies that it had not flushed, so the test to blame may be a later one.
        if failure.breakdown?.kind == .died,
          index < batch.count - 1 || failure.before.count < moves.count - 1
        {
          guard let confirmed = try await book.walker.play(moves.dropFirst().map(\.input)) else {
            unexplained = unexplained ?? failure
            break
          }
          unexplained = nil
          try await book.add(confirmed)
        } else {
          try await book.add(failure)
        }
        // The rest of the test can still be run if the step that failed should have changed nothing.
        if book.broken.contains(failure.move.pair), failure.move.from == failure.move.to {
          next -= 1
        }
        break
      }
      progress(eventsSent)
    }
    if let unexplained { book.addUnrepeatable(unexplained) }
    return tests.count - next
  }

  /// What a test should do, leaving out what must not be sent and what is known to fail.
  private func moves(for test: [Int]) -> [Move] {
    var moves: [Move] = [oracle.starts[0]]
    moves.reserveCapacity(test.count + 1)
    var configuration: Int = oracle.starts[0].to
    for input in test {
      let options: [Move] = oracle.moves(from: configuration, on: input)
      guard options.count == 1 else { break }
      let move: Move = options[0]
      guard move.isSendable else { continue }
      guard book.broken.isEmpty || !book.broken.contains(move.pair) else {
        if move.to == configuration { continue }
        break
      }
      moves.append(move)
      configuration = move.to
    }
    return moves
  }

  private mutating func check(_ moves: [Move], on connection: any Connection) async throws(Finding)
    -> Failure?
  {
    for (index, move) in moves.enumerated() {
      if index > 0 { eventsSent += 1 }
      let kind: Failure.Kind
      let ready: AdapterReply? = connection.replyNow(on: #isolation)
      // Nearly every reply is one that this move has had before.
      if move.isCredited, case .machine(let reply) = ready, judge.repeats(move, reply) { continue }
      let outcome: Result<AdapterReply, Breakdown> =
        if let reply = ready { try connection.outcome(of: reply, isStart: index == 0) } else {
          try await connection.receive(isStart: index == 0)
        }
      switch outcome {
      case .failure(let breakdown): kind = .breakdown(breakdown)
      case .success(let answer):
        let reply: MachineReply = answer.machine
        guard let aspect = judge.difference(move, reply) else {
          if !move.isCredited { passed.append(move) }
          move.isCredited = true
          continue
        }
        kind = .mismatch(aspect, reply)
      }
      return Failure(kind: kind, before: Array(moves[..<index]), expected: [move])
    }
    return nil
  }
}
