import FSMAnalysis
import FSMModel

/// Takes a model and an implementation through one test together, an event at a time.
///
/// Where the spec leaves a choice and the implementation does not show which way it went, the walker keeps every
/// reading that fits, and counts a transition as taken only once all of them agree on it.
final class Walker {
  /// One reading of the test so far, as a list that runs backwards.
  struct Reading {
    var move: Move
    var earlier: Int?
  }

  private let oracle: Oracle
  private let judge: Judge
  /// With none, the model is walked alone.
  private let line: (connection: any Connection, subject: String)?
  private var readings: [Reading] = []
  private var current: [Int] = []
  /// For a reading that is followed on, the others that reached its configuration by another way.
  private var rivals: [Int: [Int]] = [:]
  private(set) var lastReply: MachineReply?
  private(set) var eventsSent: Int = 0

  init(_ oracle: Oracle, _ judge: Judge, line: (connection: any Connection, subject: String)?) {
    (self.oracle, self.judge, self.line) = (oracle, judge, line)
  }

  var isLive: Bool { line != nil }
  var configurations: [Int] { current.map { readings[$0].move.to } }
  /// The moves of the first reading.
  var moves: [Move] { current.first.map(moves(of:)) ?? [] }

  /// What was certainly visited at each step.
  var visits: [Visit] {
    var result: [Visit] = moves.map(oracle.visit)
    var (others, seen): ([Int], Set<Int>) = (current, [])
    while let other = others.popLast() {
      for link in sequence(first: other, next: { self.readings[$0].earlier })
      where seen.insert(link).inserted {
        others += rivals[link] ?? []
      }
      guard other != current.first else { continue }
      for (index, move) in moves(of: other).enumerated() where index < result.count {
        let visit: Visit = oracle.visit(move)
        result[index].transitions.removeAll { !visit.transitions.contains($0) }
        result[index].states.removeAll { !visit.states.contains($0) }
        result[index].rules.removeAll { !visit.rules.contains($0) }
      }
    }
    return result
  }

  /// The moves that the spec allows for an input.
  func options(_ input: Int) -> [Move] {
    configurations.flatMap { oracle.moves(from: $0, on: input) }
  }

  func start() async throws(Finding) -> Failure? {
    (readings, current, rivals) = ([], [], [:])
    return try await advance(
      oracle.starts.map { Reading(move: $0, earlier: nil) },
      by: .start(subject: line?.subject ?? ""))
  }

  func send(_ input: Int) async throws(Finding) -> Failure? {
    eventsSent += isLive ? 1 : 0
    let candidates: [Reading] = current.flatMap { index in
      oracle.moves(from: readings[index].move.to, on: input).map {
        Reading(move: $0, earlier: index)
      }
    }
    return try await advance(candidates, by: .send(oracle.inputs[input]))
  }

  /// Plays a path from a fresh start, as far as the spec says what should happen.
  func play(_ path: [Int]) async throws(Finding) -> Failure? {
    if let failure = try await start() { return failure }
    for input in path {
      guard options(input).allSatisfy(\.isSendable) else { break }
      if let failure = try await send(input) { return failure }
    }
    return nil
  }

  /// Keeps the readings whose last move passes. If none does, it keeps them all and returns false.
  func narrow(to isWanted: (Move) -> Bool) -> Bool {
    let kept: [Int] = current.flatMap { [$0] + (rivals[$0] ?? []) }.filter {
      isWanted(readings[$0].move)
    }
    guard !kept.isEmpty else { return false }
    for reading in current { rivals[reading] = nil }
    adopt(kept)
    return true
  }

  private func advance(_ candidates: [Reading], by request: AdapterRequest) async throws(Finding)
    -> Failure?
  {
    var fitting: [Reading] = candidates.filter { $0.move.step.fault == nil }
    if let connection = line?.connection {
      connection.enqueue(request)
      let expected: [Move] = fitting.map(\.move)
      switch try await connection.receive(isStart: current.isEmpty) {
      case .failure(let breakdown):
        return Failure(kind: .breakdown(breakdown), before: moves, expected: expected)
      case .success(let answer):
        let reply: MachineReply = answer.machine
        lastReply = reply
        fitting.removeAll { judge.difference($0.move, reply) != nil }
        if fitting.isEmpty {
          return Failure(
            kind: .mismatch(judge.difference(expected[0], reply) ?? .state, reply), before: moves,
            expected: expected)
        }
      }
    }
    readings += fitting
    adopt(Array(readings.indices.suffix(fitting.count)))
    return nil
  }

  private func adopt(_ indices: [Int]) {
    guard indices.count > 1 else {
      current = indices
      return
    }
    var first: [Int: Int] = [:]
    current = []
    for index in indices {
      if let earlier = first[readings[index].move.to] {
        rivals[earlier, default: []].append(index)
      } else {
        first[readings[index].move.to] = index
        current.append(index)
      }
    }
  }

  private func moves(of reading: Int) -> [Move] {
    sequence(first: reading) { self.readings[$0].earlier }.reversed().map { readings[$0].move }
  }
}

extension AdapterReply {
  var machine: MachineReply { if case .machine(let reply) = self { reply } else { MachineReply() } }
}
