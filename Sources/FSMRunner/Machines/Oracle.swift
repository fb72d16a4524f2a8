import FSMAnalysis
import FSMModel

/// Says what a machine should do, and remembers it, so that a step that tests repeat is worked out once.
final class Oracle {
  /// One way in which an event, or the start, may turn out.
  final class Move {
    /// The start has -1 for both.
    let from: Int
    let input: Int
    let to: Int
    let step: Step
    let isHandled: Bool
    let hasOutputs: Bool
    /// Whether a test may do this: the spec says what should follow.
    let isSendable: Bool
    let policy: UnhandledPolicy
    /// The innermost states' names, which is how adapters nearly always give them.
    let names: [String]
    let request: AdapterRequest
    /// The last reply that agreed with this move, to compare the next with in one go.
    var agreed: MachineReply?
    var isCredited: Bool = false

    fileprivate init(
      from: Int, input: Int, to: Int, step: Step, policy: UnhandledPolicy, names: [String],
      event: FSMSignal?
    ) {
      request = event.map(AdapterRequest.send) ?? .hello
      (self.from, self.input, self.to, self.step, self.policy, self.names) = (
        from, input, to, step, policy, names
      )
      isHandled = step.isHandled || from < 0
      (hasOutputs, isSendable) = (
        !step.outputs.isEmpty, step.fault == nil && (isHandled || policy != .unspecified)
      )
    }

    var pair: Pair { Pair(from, input) }

  }

  /// An input in a configuration.
  struct Pair: Hashable {
    private let packed: Int

    init(_ configuration: Int, _ input: Int) { packed = configuration << 32 &+ input }
  }

  let machine: Machine
  let inputs: Numbering<FSMSignal>
  /// The first inputs, which generated tests draw on. Scenarios may add more.
  let alphabet: Range<Int>
  let configurations: Numbering<Configuration> = .init()
  private(set) var starts: [Move] = []
  /// The first configurations and inputs have a table, which is several times as fast as hashing.
  private static let mostRows: Int = 16_384
  private let rowWidth: Int
  private var table: [[Move]?] = []
  private var known: [Pair: [Move]] = [:]
  private var names: [[String]] = []
  private var enabled: [[Int]?] = []
  private let inputsByName: [String: [Int]]

  init(_ machine: Machine, inputs: [FSMSignal]) {
    self.machine = machine
    self.inputs = Numbering(inputs)
    (alphabet, rowWidth) = (inputs.indices, min(inputs.count, 64))
    inputsByName = Dictionary(grouping: inputs.indices) { inputs[$0].name }
    starts = machine.starts().map { move($0, from: -1, input: -1, policy: .rejected) }
  }

  func moves(from configuration: Int, on input: Int) -> [Move] {
    let place: Int? =
      input < rowWidth && configuration < Self.mostRows ? configuration * rowWidth + input : nil
    if let place, place < table.count, let moves = table[place] { return moves }
    if place == nil, let moves = known[Pair(configuration, input)] { return moves }
    let (source, event): (Configuration, FSMSignal) = (configurations[configuration], inputs[input])
    let policy: UnhandledPolicy = machine.policy(for: event.name, in: source)
    let moves: [Move] = machine.steps(from: source, onForeign: event).map {
      move($0, from: configuration, input: input, policy: policy)
    }
    if let place {
      table += repeatElement(nil, count: max(0, place + 1 - table.count))
      table[place] = moves
    } else {
      known[Pair(configuration, input)] = moves
    }
    return moves
  }

  /// The one move, where the spec leaves no choice and lets a test make it.
  func onlyMove(from configuration: Int, on input: Int) -> Move? {
    let all: [Move] = moves(from: configuration, on: input)
    return all.count == 1 && all[0].isSendable ? all[0] : nil
  }

  /// The inputs that some transition takes.
  func handledInputs(in configuration: Int) -> [Int] {
    if let inputs = enabled[configuration] { return inputs }
    let triggers: [Trigger] = machine.activeStates(configurations[configuration].leaves).flatMap {
      machine.outgoing[$0]
    }.map { machine.transitions[$0].trigger }
    let candidates: [Int] = triggers.distinct.flatMap { trigger in
      trigger == .event(trigger.label)
        ? inputsByName[trigger.label] ?? [] : alphabet.filter { trigger.matches(inputs[$0].name) }
    }
    let result: [Int] = candidates.distinct.sorted().filter {
      moves(from: configuration, on: $0).contains { $0.isHandled && $0.isSendable }
    }
    enabled[configuration] = result
    return result
  }

  /// A shortest series of moves that ends with a wanted one, looking at no more than `limit` configurations.
  func search(
    from origins: [Int], limit: Int, avoiding avoided: Set<Pair> = [], for isWanted: (Move) -> Bool
  ) -> (
    moves: [Move]?, gaveUp: Bool
  ) {
    var arrivals: [Int: Move?] = Dictionary(origins.map { ($0, nil) }) { $1 }
    var (queue, head): ([Int], Int) = (origins, 0)
    while head < min(queue.count, limit) {
      for input in handledInputs(in: queue[head]) {
        for move in moves(from: queue[head], on: input)
        where move.isHandled && move.isSendable && !avoided.contains(move.pair) {
          if isWanted(move) {
            return (sequence(first: move) { arrivals[$0.from] ?? nil }.reversed(), false)
          }
          guard arrivals[move.to] == nil else { continue }
          arrivals[move.to] = move
          queue.append(move.to)
        }
      }
      head += 1
    }
    return (nil, head < queue.count)
  }

  private func move(_ step: Step, from: Int, input: Int, policy: UnhandledPolicy) -> Move {
    let target: Int = configurations.number(step.configuration)
    if target == names.count {
      names.append(step.configuration.leaves.map(machine.states.name))
      enabled.append(nil)
    }
    return Move(
      from: from, input: input, to: target, step: step, policy: policy, names: names[target],
      event: input < 0 ? nil : inputs[input])
  }

  func visit(_ move: Move) -> Visit {
    let route: Route = move.step.route
    return Visit(
      label: move.input < 0 ? "start" : inputs[move.input].description,
      transitions: route.transitions,
      states: route.entered.filter { $0 != 0 },
      rules: route.rules.distinct, leaves: move.step.configuration.leaves)
  }
}

typealias Move = Oracle.Move
