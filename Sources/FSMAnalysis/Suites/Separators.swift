/// For every two states, a shortest sequence that both accept and that tells them apart.
struct Separators {
  private struct Pair {
    let first: Int32
    let second: Int32
  }

  private let table: BehaviourTable
  /// For each pair, the length of its sequence. That is 0 if the states look different as they are.
  private var lengths: [OptionalIndex]
  private var firstInputs: [OptionalIndex]

  /// Works backwards, breadth-first, from the pairs that differ at once.
  init(_ table: BehaviourTable) {
    self.table = table
    lengths = Array(repeating: nil, count: table.count * table.count)
    firstInputs = lengths

    var queue: [Pair] = []
    addPairsThatDifferAtOnce(to: &queue)
    addPairsThatLeadToOthers(in: &queue)
  }

  /// The length of the sequence that separates two states, if any does.
  func length(_ first: Int, _ second: Int) -> Int? {
    lengths[index(first, second)].value
  }

  func canSeparate(_ first: Int, _ second: Int) -> Bool {
    length(first, second) != nil
  }

  /// The inputs that separate two states.
  func sequence(_ first: Int, _ second: Int) -> [Int] {
    var inputs: [Int] = []
    var left = first
    var right = second
    while let input = firstInputs[index(left, right)].value {
      inputs.append(input)
      guard !table.differ(left, right, on: input),
        let nextLeft = table.next(left, on: input),
        let nextRight = table.next(right, on: input)
      else { break }
      left = nextLeft
      right = nextRight
    }
    return inputs
  }

  @inline(__always)
  private func index(_ first: Int, _ second: Int) -> Int {
    first * table.count + second
  }

  private mutating func addPairsThatDifferAtOnce(to queue: inout [Pair]) {
    for first in table.states {
      for second in 0..<first where table.labels[first] != table.labels[second] {
        add(first, second, length: 0, firstInput: nil, to: &queue)
      }
    }

    for first in table.states {
      for second in 0..<first {
        guard let input = table.inputs.first(where: { table.differ(first, second, on: $0) }) else {
          continue
        }
        add(first, second, length: 1, firstInput: input, to: &queue)
      }
    }
  }

  private mutating func addPairsThatLeadToOthers(in queue: inout [Pair]) {
    let sources: [[Int]] = sourcesByTargetAndInput()
    let inputCount: Int = table.inputCount

    var head = 0
    while head < queue.count {
      let first = Int(queue[head].first)
      let second = Int(queue[head].second)
      let longer: Int? = length(first, second).map { $0 + 1 }
      for input in table.inputs {
        for one in sources[first * inputCount + input] {
          for other in sources[second * inputCount + input] {
            add(one, other, length: longer, firstInput: input, to: &queue)
          }
        }
      }
      head += 1
    }
  }

  /// For each state and then each input, the states from which that input leads to it.
  private func sourcesByTargetAndInput() -> [[Int]] {
    var sources: [[Int]] = Array(repeating: [], count: table.count * table.inputCount)
    for state in table.states {
      for input in table.inputs {
        guard let target = table.next(state, on: input) else { continue }
        sources[target * table.inputCount + input].append(state)
      }
    }
    return sources
  }

  /// Records how two states are separated, unless a way is known already.
  @inline(__always)
  private mutating func add(
    _ first: Int, _ second: Int, length: Int?, firstInput: Int?, to queue: inout [Pair]
  ) {
    guard first != second, !canSeparate(first, second) else { return }

    for index in [index(first, second), index(second, first)] {
      lengths[index] = OptionalIndex(length)
      firstInputs[index] = OptionalIndex(firstInput)
    }
    queue.append(Pair(first: Int32(first), second: Int32(second)))
  }
}
