import FSMAnalysis
import FSMModel

/// Explains a failure where states are hidden, by the single wrong targets that would cause just what was seen.
///
/// Such a fault shows some events after it happens. Each explanation is a mutant of the model, so the shortest
/// path that exposes it can be worked out without the implementation.
struct Diagnosis {
  private struct Mutant {
    let pair: Oracle.Pair
    let target: Int
  }

  private let oracle: Oracle
  private let failure: Failure
  private var mutants: [Mutant] = []

  init(_ failure: Failure, oracle: Oracle, judge: Judge) {
    (self.oracle, self.failure) = (oracle, failure)
    let targets: Range<Int> = 0..<min(oracle.configurations.count, 2000)
    guard let reply = failure.reply, failure.before.count <= 64 else { return }
    var seen: Set<Oracle.Pair> = []
    for move in failure.before.dropFirst() where seen.insert(move.pair).inserted {
      mutants += targets.filter { $0 != move.to }.map { Mutant(pair: move.pair, target: $0) }.filter
      {
        explains($0, reply, judge)
      }
    }
  }

  /// The steps of which one is at fault.
  var suspects: Set<Oracle.Pair> { Set(mutants.map(\.pair) + [failure.move.pair]) }

  /// For each explanation a shortest path that would fail, shortest first.
  var paths: [[Int]] {
    mutants.prefix(300).compactMap(exposingPath).distinct.sorted { $0.count < $1.count }
  }

  private func explains(_ mutant: Mutant, _ reply: MachineReply, _ judge: Judge) -> Bool {
    var state: Int = failure.before[0].to
    for expected in failure.before.dropFirst() {
      guard let move = oracle.onlyMove(from: state, on: expected.input), looksAlike(move, expected)
      else {
        return false
      }
      state = move.pair == mutant.pair ? mutant.target : move.to
    }
    return oracle.onlyMove(from: state, on: failure.move.input).map {
      judge.difference($0, reply) == nil
    } ?? false
  }

  private func looksAlike(_ first: Move, _ second: Move) -> Bool {
    first.step.outputs == second.step.outputs
      && (first.isHandled == second.isHandled || failure.reply?.accepted == nil)
  }

  private func exposingPath(_ mutant: Mutant) -> [Int]? {
    let start: Int = failure.before[0].to
    var level: [(right: Int, wrong: Int, path: [Int])] = [(start, start, [])]
    var seen: Set<Oracle.Pair> = [Oracle.Pair(start, start)]
    for _ in 1..<max(1, failure.path.count) where seen.count < 20_000 {
      var next: [(right: Int, wrong: Int, path: [Int])] = []
      for (right, wrong, path) in level {
        for input in oracle.alphabet {
          guard let good = oracle.onlyMove(from: right, on: input),
            let bad = oracle.onlyMove(from: wrong, on: input)
          else { continue }
          guard looksAlike(good, bad) else { return path + [input] }
          let target: Int = bad.pair == mutant.pair ? mutant.target : bad.to
          if seen.insert(Oracle.Pair(good.to, target)).inserted {
            next.append((good.to, target, path + [input]))
          }
        }
      }
      level = next
    }
    return nil
  }
}
