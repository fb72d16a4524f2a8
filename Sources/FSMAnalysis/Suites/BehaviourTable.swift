import FSMModel

/// A deterministic machine as a test sees it: a minimal Mealy machine, in which an excluded event
/// has no entry. State 0 is the start.
struct BehaviourTable {
  /// What an input does in a state. An input that is never sent there has neither part.
  private struct Cell {
    var target: OptionalIndex = nil
    /// A number for what can be seen of the reply.
    var response: OptionalIndex = nil
  }

  let inputCount: Int
  /// For each state, a number for what can be seen of it without sending anything.
  private(set) var labels: [Int] = []
  /// A row of cells for each state.
  private var cells: [Cell] = []

  var count: Int { labels.count }
  var states: Range<Int> { 0..<count }
  var inputs: Range<Int> { 0..<inputCount }

  init(_ graph: StateGraph, seeing aspects: Aspects) {
    inputCount = graph.inputs.count

    let observer = Observer(of: graph.machine, seeing: aspects)
    for node in 0..<graph.count {
      addRow(for: node, of: graph, seenBy: observer)
    }
    minimize()
  }

  /// Where an input leads, unless it is never sent in that state.
  func next(_ state: Int, on input: Int) -> Int? {
    cell(state, input).target.value
  }

  func canSend(_ input: Int, in state: Int) -> Bool {
    !cell(state, input).target.isAbsent
  }

  /// Whether both states may be sent the input, and answer it differently.
  func differ(_ first: Int, _ second: Int, on input: Int) -> Bool {
    guard let one = cell(first, input).response.value,
      let other = cell(second, input).response.value
    else { return false }
    return one != other
  }

  @inline(__always)
  private func cell(_ state: Int, _ input: Int) -> Cell {
    cells[state * inputCount + input]
  }

  private mutating func addRow(for node: Int, of graph: StateGraph, seenBy observer: Observer) {
    let machine: Machine = graph.machine
    let configuration: Configuration = graph[node]
    labels.append(observer.label(of: configuration))

    var targets: [Int] = Array(repeating: node, count: inputCount)
    for edge in graph.edges(from: node) {
      targets[edge.input] = edge.target
    }

    for (event, target) in zip(graph.inputs, targets) {
      let step: Step = machine.steps(from: configuration, on: event)[0]
      let isExcluded: Bool =
        !step.isHandled && machine.policy(for: event.name, in: configuration) == .unspecified
      if isExcluded || step.isImpossible || step.bound != nil || step.fault != nil {
        cells.append(Cell())
      } else {
        let response: Int = observer.response(to: step)
        cells.append(Cell(target: OptionalIndex(target), response: OptionalIndex(response)))
      }
    }
  }

  // MARK: - Minimizing

  /// Merges the states that behave alike.
  private mutating func minimize() {
    let classes: [Int] = equivalenceClasses()
    var seen: Set<Int> = []
    let kept: [Int] = states.filter { seen.insert(classes[$0]).inserted }

    var keptCells: [Cell] = []
    for state in kept {
      for input in inputs {
        var cell: Cell = cell(state, input)
        cell.target = OptionalIndex(cell.target.value.map { classes[$0] })
        keptCells.append(cell)
      }
    }
    cells = keptCells
    labels = kept.map { labels[$0] }
  }

  /// Each state's class, by refining a partition until it is stable (Moore, 1956).
  /// The classes are numbered in the order of their first states.
  private func equivalenceClasses() -> [Int] {
    var classes: [Int] = labels
    var classCount = 0
    while true {
      let signatures = Numbering<[OptionalIndex]>()
      classes = states.map { signatures.number(signature(of: $0, given: classes)) }
      guard signatures.count > classCount else { return classes }
      classCount = signatures.count
    }
  }

  /// A state's class, and for each input its response and the class that it leads to.
  private func signature(of state: Int, given classes: [Int]) -> [OptionalIndex] {
    var signature: [OptionalIndex] = [OptionalIndex(classes[state])]
    for input in inputs {
      let nextClass: Int? = next(state, on: input).map { classes[$0] }
      signature.append(cell(state, input).response)
      signature.append(OptionalIndex(nextClass))
    }
    return signature
  }
}

/// Gives the same number to whatever a test cannot tell apart.
private struct Observer {
  private let machine: Machine
  private let aspects: Aspects
  private let replies: Numbering<MachineReply> = .init()

  init(of machine: Machine, seeing aspects: Aspects) {
    // An ignored event may be reported either way, so then acceptance tells no two states apart.
    let ignoresEvents: Bool =
      machine.unhandled == .ignored || machine.exceptions.contains { $0.policy == .ignored }

    self.machine = machine
    self.aspects = ignoresEvents ? aspects.subtracting(.acceptance) : aspects
  }

  func label(of configuration: Configuration) -> Int {
    let states: [String]? =
      aspects.contains(.state) ? [machine.describe(configuration.leaves)] : nil
    return replies.number(MachineReply(states: states))
  }

  func response(to step: Step) -> Int {
    let reply = MachineReply(
      accepted: aspects.contains(.acceptance) ? step.isHandled : nil,
      outputs: aspects.contains(.outputs) ? step.outputs : nil)
    return replies.number(reply)
  }
}
