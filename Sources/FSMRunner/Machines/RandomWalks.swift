import FSMAnalysis
import FSMModel

/// Seeded walks that mostly follow transitions, which catch faults that appear only the second time round.
struct RandomWalks {
  let total: Int
  let length: Int
  private let oracle: Oracle
  private var random: SeededRandom

  init(_ oracle: Oracle, options: CheckOptions) {
    self.oracle = oracle
    random = SeededRandom(seed: options.seed)
    total =
      oracle.alphabet.isEmpty
      ? 0
      : min(
        options.budget / 4,
        options.walkEvents ?? min(100_000, max(4000, 50 * oracle.machine.transitions.count)))
    length = min(1000, max(50, 4 * oracle.machine.states.count))
  }

  /// The next input, or `nil` to end the walk. An event with many samples is no likelier than one with few.
  mutating func next(in configuration: Int) -> Int? {
    let handled: [Int] = oracle.handledInputs(in: configuration)
    guard !oracle.alphabet.isEmpty, !handled.isEmpty || random.below(3) > 0 else { return nil }
    guard !handled.isEmpty, random.below(8) > 0 else { return random.below(oracle.alphabet.count) }
    guard handled.count > 16 else { return handled[random.below(handled.count)] }
    let name: String? = random.pick(handled.map { oracle.inputs[$0].name }.distinct)
    return random.pick(handled.filter { oracle.inputs[$0].name == name })
  }

  mutating func all() -> [[Int]] {
    var (walks, left): ([[Int]], Int) = ([], total)
    while left > 0 {
      var (walk, configuration): ([Int], Int) = ([], oracle.starts[0].to)
      for _ in 0..<min(length, left) {
        guard let input = next(in: configuration) else { break }
        guard let move = oracle.onlyMove(from: configuration, on: input) else { continue }
        walk.append(input)
        configuration = move.to
      }
      left -= max(1, walk.count)
      if !walk.isEmpty { walks.append(walk) }
    }
    return walks
  }
}
