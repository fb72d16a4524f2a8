import FSMModel

/// For every two states, a shortest sequence that both accept and that tells them apart.
struct Separators {
  private let table: BehaviourTable
  private var lengths: [Int32]
  private var firstInputs: [Int32]

  /// Works backwards from the pairs that differ at once.
  init(_ table: BehaviourTable) {
    self.table = table
    let size: Int = table.count
    lengths = Array(repeating: -1, count: size * size)
    firstInputs = lengths
    var sources: [[Int]] = Array(repeating: [], count: size * table.inputCount)
    for state in 0..<size {
      for input in 0..<table.inputCount {
        table.next(state, input).map { sources[$0 * table.inputCount + input].append(state) }
      }
    }
    var queue: [(Int32, Int32)] = []
    func settle(_ first: Int, _ second: Int, length: Int32, input: Int) {
      guard first != second, lengths[first * size + second] < 0 else { return }
      for index in [first * size + second, second * size + first] {
        (lengths[index], firstInputs[index]) = (length, Int32(input))
      }
      queue.append((Int32(first), Int32(second)))
    }
    for first in 0..<size {
      for second in 0..<first where table.labels[first] != table.labels[second] {
        settle(first, second, length: 0, input: -1)
      }
    }
    for first in 0..<size {
      for second in 0..<first {
        if let input = (0..<table.inputCount).first(where: { table.differ(first, second, on: $0) })
        {
          settle(first, second, length: 1, input: input)
        }
      }
    }
    var head = 0
    while head < queue.count {
      let (first, second): (Int, Int) = (Int(queue[head].0), Int(queue[head].1))
      for input in 0..<table.inputCount {
        for before in sources[first * table.inputCount + input] {
          for other in sources[second * table.inputCount + input] {
            settle(before, other, length: lengths[first * size + second] + 1, input: input)
          }
        }
      }
      head += 1
    }
  }

  func length(_ first: Int, _ second: Int) -> Int? {
    lengths[first * table.count + second] < 0 ? nil : Int(lengths[first * table.count + second])
  }

  func sequence(_ first: Int, _ second: Int) -> [Int] {
    var (left, right, result): (Int, Int, [Int]) = (first, second, [])
    while (length(left, right) ?? 0) > 0 {
      let input = Int(firstInputs[left * table.count + right])
      result.append(input)
      guard !table.differ(left, right, on: input), let nextLeft = table.next(left, input),
        let nextRight = table.next(right, input)
      else { break }
      (left, right) = (nextLeft, nextRight)
    }
    return result
  }
}
