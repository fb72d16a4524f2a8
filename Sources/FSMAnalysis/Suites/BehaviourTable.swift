import FSMModel

/// The things that a test can see of an implementation.
package struct Aspects: OptionSet, Hashable, Sendable {
  package static let state: Aspects = Aspects(rawValue: 1)
  package static let acceptance: Aspects = Aspects(rawValue: 2)
  package static let outputs: Aspects = Aspects(rawValue: 4)
  package static let data: Aspects = Aspects(rawValue: 8)
  package static let via: Aspects = Aspects(rawValue: 16)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  package init(names: [String]) { self.init(Self.named.filter { names.contains($0.value) }.map(\.key)) }

  package var names: [String] { Self.named.filter { contains($0.key) }.map(\.value) }

  private static let named: KeyValuePairs<Aspects, String> = [
    .state: "state", .acceptance: "acceptance", .outputs: "outputs", .data: "data", .via: "via",
  ]
}

/// A deterministic machine as a test sees it: a minimal Mealy machine, in which an excluded event has no entry.
struct BehaviourTable {
  let inputCount: Int
  /// What can be seen of each state without sending anything.
  private(set) var labels: [Int]
  private var targets: [Int] = []
  private var responses: [Int] = []

  var count: Int { labels.count }

  func next(_ state: Int, _ input: Int) -> Int? {
    targets[state * inputCount + input] < 0 ? nil : targets[state * inputCount + input]
  }
  func response(_ state: Int, _ input: Int) -> Int { responses[state * inputCount + input] }

  init(_ graph: StateGraph, seeing aspects: Aspects) {
    let machine: Machine = graph.machine
    // An ignored event may be reported either way, so then acceptance tells no two states apart.
    let seesAcceptance: Bool =
      aspects.contains(.acceptance) && machine.unhandled != .ignored
      && !machine.exceptions.contains { $0.policy == .ignored }
    let sights: Numbering<MachineReply> = Numbering()
    inputCount = graph.inputs.count
    labels = []
    for node in 0..<graph.count {
      let configuration: Configuration = graph[node]
      labels.append(
        sights.number(MachineReply(states: aspects.contains(.state) ? [machine.describe(configuration.leaves)] : nil)))
      let moves: [Int32: Int32] = Dictionary(graph.edges(from: node).map { ($0.input, $0.target) }) { $1 }
      for (input, event) in graph.inputs.enumerated() {
        let step: Step = machine.steps(from: configuration, on: event)[0]
        let isSent: Bool =
          step.fault == nil && (step.isHandled || machine.policy(for: event.name, in: configuration) != .unspecified)
        targets.append(isSent ? moves[Int32(input)].map(Int.init) ?? node : -1)
        let sight: MachineReply = MachineReply(
          accepted: seesAcceptance ? step.isHandled : nil, outputs: aspects.contains(.outputs) ? step.outputs : nil)
        responses.append(isSent ? sights.number(sight) : -1)
      }
    }
    minimize()
  }

  /// Merges the states that behave alike, by refining a partition until it is stable (Moore, 1956).
  private mutating func minimize() {
    var classes: [Int] = labels
    var classCount: Int = 0
    while true {
      let signatures: Numbering<[Int]> = Numbering()
      classes = (0..<count).map { state in
        signatures.number(
          [classes[state]]
            + (0..<inputCount).flatMap { [response(state, $0), next(state, $0).map { classes[$0] } ?? -1] })
      }
      guard signatures.count > classCount else { break }
      classCount = signatures.count
    }
    var seen: Set<Int> = []
    let kept: [Int] = (0..<count).filter { seen.insert(classes[$0]).inserted }
    (targets, responses, labels) = (
      kept.flatMap { state in (0..<inputCount).map { next(state, $0).map { classes[$0] } ?? -1 } },
      kept.flatMap { state in (0..<inputCount).map { response(state, $0) } }, kept.map { labels[$0] }
    )
  }
}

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
        if let input = (0..<table.inputCount).first(where: { table.differ(first, second, on: $0) }) {
          settle(first, second, length: 1, input: input)
        }
      }
    }
    var head: Int = 0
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
      let input: Int = Int(firstInputs[left * table.count + right])
      result.append(input)
      guard !table.differ(left, right, on: input), let nextLeft = table.next(left, input),
        let nextRight = table.next(right, input)
      else { break }
      (left, right) = (nextLeft, nextRight)
    }
    return result
  }
}

extension BehaviourTable {
  /// Whether both states may be sent the input, and answer it differently.
  func differ(_ first: Int, _ second: Int, on input: Int) -> Bool {
    response(first, input) != response(second, input) && response(first, input) >= 0 && response(second, input) >= 0
  }
}
