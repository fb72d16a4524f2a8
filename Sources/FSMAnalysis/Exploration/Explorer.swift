import FSMModel

extension StateGraph {
  package static let defaultLimit: Int = 10_000_000

  /// Explores a machine until nothing new turns up, or `limit` configurations have.
  ///
  /// Edges cost more memory than configurations do, so only the first million are kept unless a check needs them all.
  package init(
    exploring machine: Machine, inputs: [FSMSignal], limit: Int = defaultLimit,
    keepsAllEdges: Bool = false,
    compiles: Bool = true, progress: (Int) -> Void = { _ in }
  ) {
    let needsEdges: Bool =
      keepsAllEdges || machine.states.contains { $0.kind == .final && $0.parent == 0 }
      || machine.requirements.contains {
        if case .always = $0.form { false } else if case .canReach = $0.form { false } else { true }
      }
    var explorer = Explorer(
      graph: StateGraph(machine: machine, inputs: inputs),
      mostEdges: needsEdges ? Int(Int32.max) / 2 : 1 << 20,
      compiles: compiles && !machine.variables.isEmpty)
    explorer.run(limit: min(limit, Int(Int32.max) / 2), progress: progress)
    self = explorer.graph
  }
}

/// A breadth-first search over packed configurations.
private struct Explorer {
  var graph: StateGraph
  let mostEdges: Int
  let compiles: Bool
  private var compiled: CompiledSteps = .init()
  /// For each control, the inputs that its states have transitions for, with their trees.
  private var plans: [(input: Int, tree: Int)] = []
  private var planEnds: [Int] = [0]
  private var inputsByTrigger: [Trigger: [Int]]
  private var reported: Set<[SourcePosition?]> = []
  private var stuckControls: Set<Int> = []
  private var keepsEdges: Bool = true
  /// Counts steps that went on until a limit stopped them. Each is slow, and the check cannot pass any more.
  private var wasted: Int = 0

  init(graph: StateGraph, mostEdges: Int, compiles: Bool) {
    (self.graph, self.mostEdges, self.compiles) = (graph, mostEdges, compiles)
    inputsByTrigger = Dictionary(grouping: graph.inputs.indices) { .event(graph.inputs[$0].name) }
  }

  mutating func run(limit: Int, progress: (Int) -> Void) {
    let words: Int = graph.packing.words
    let controlField: Packing.Field = graph.packing.controlField
    let key: UnsafeMutablePointer<UInt64> = .allocate(capacity: 2 * words)
    let source: UnsafeMutablePointer<UInt64> = key + words
    key.initialize(repeating: 0, count: 2 * words)
    defer { key.deallocate() }
    graph.starts = record(graph.machine.starts(), from: -1, input: -1, key)
    var node = 0
    while node < graph.keys.count, graph.keys.count <= limit, wasted < 20 {
      if node & 0xFFF == 0xFFF { progress(graph.keys.count) }
      graph.keys.withKey(node) { for word in 0..<words { source[word] = $0[word] } }
      let control: Int = controlField.read(source)
      while planEnds.count <= control + 1 { addPlan() }
      var moves = false
      for index in planEnds[control]..<planEnds[control + 1] {
        let (input, tree): (Int, Int) = plans[index]
        for word in 0..<words { key[word] = source[word] }
        let outcome: CompiledSteps.Outcome = compiled.run(tree, on: key, control: controlField)
        switch outcome {
        case .arrived(let route):
          _ = arrive(at: key, from: node, input: input, route: route)
          moves = true
        case .unhandled: break
        case .interpret, .learn:
          if interpret(node, input: input, after: outcome, key) { moves = true }
        }
      }
      if !moves, stuckControls.insert(control).inserted { graph.stuck.append(node) }
      if keepsEdges {
        graph.edgeEnds.append(Int32(graph.edges.count))
        keepsEdges = graph.edges.count < mostEdges
      }
      node += 1
    }
    (graph.expanded, graph.hitLimit) = (node, graph.keys.count > limit)
  }

  @inline(__always)
  private mutating func arrive(
    at key: UnsafePointer<UInt64>, from node: Int, input: Int, route: Int
  ) -> Int {
    let target: Int = graph.keys.insert(key)
    if target == graph.arrivals.count { graph.arrivals.append((Int32(node), Int32(input))) }
    if keepsEdges, node >= 0 {
      graph.edges.append(
        StateGraph.Edge(input: Int32(input), target: Int32(target), route: Int32(route)))
    }
    return target
  }

  /// Runs a step by its definition. Returns whether a transition took the event.
  @inline(never)
  private mutating func interpret(
    _ node: Int, input: Int, after outcome: CompiledSteps.Outcome,
    _ key: UnsafeMutablePointer<UInt64>
  ) -> Bool {
    let configuration: Configuration = graph[node]
    let steps: [Step] = graph.machine.steps(from: configuration, on: graph.inputs[input])
    let hops: [StateGraph.Hop] = record(steps, from: node, input: input, key)
    if case .learn(let place, let depth) = outcome {
      let ending: CompiledSteps.Instruction =
        hops.first.map { .arrive(control: graph.control(of: $0.to), route: $0.route) } ?? .unhandled
      let trace: StepTrace = graph.machine.trace(from: configuration, on: graph.inputs[input])
      compiled.graft(trace, ending: ending, at: place, depth: depth, &graph.packing, graph.machine)
    }
    return steps.contains { $0.isHandled || $0.fault != nil }
  }

  private mutating func record(
    _ steps: [Step], from node: Int, input: Int, _ key: UnsafeMutablePointer<UInt64>
  )
    -> [StateGraph.Hop]
  {
    if steps.count > 1 { graph.isDeterministic = false }
    var hops: [StateGraph.Hop] = []
    for step in steps where step.isHandled || step.fault != nil || node < 0 {
      var hop = StateGraph.Hop(from: node, input: input)
      if let fault = step.fault {
        graph.faulty.insert(node)
        if step.route.transitions.count > 100 || fault.code == .limit {
          wasted += fault.code == .limit ? 20 : 1
        }
        if reported.insert([fault.position]).inserted { graph.troubles.append((hop, fault)) }
      } else {
        graph.packing.pack(step.configuration, into: key)
        hop.route = graph.routes.number(step.route)
        hop.to = arrive(at: key, from: node, input: input, route: hop.route)
        hops.append(hop)
      }
      for pair in step.overlaps {
        let positions: [SourcePosition] = [pair.first, pair.second].map {
          graph.machine.transitions[$0].position
        }
        if reported.insert(positions).inserted {
          graph.troubles.append((hop, graph.machine.overlap(pair.first, pair.second)))
        }
      }
      for transition in step.route.transitions where graph.firstTaken[transition] == nil {
        graph.firstTaken[transition] = hop
      }
      for stage in step.route.stages {
        for state in stage.entered where graph.firstEntered[state] == nil {
          graph.firstEntered[state] = hop
        }
      }
    }
    return hops
  }

  @inline(never)
  private mutating func addPlan() {
    let machine: Machine = graph.machine
    var inputs: Set<Int> = []
    for state in machine.activeStates(graph.packing.controls[planEnds.count - 1].leaves) {
      for transition in machine.outgoing[state] {
        let trigger: Trigger = machine.transitions[transition].trigger
        // An event that no input names has none; only wildcards need a search.
        if inputsByTrigger[trigger] == nil, trigger != .event(trigger.label) {
          inputsByTrigger[trigger] = graph.inputs.indices.filter {
            trigger.matches(graph.inputs[$0].name)
          }
        }
        inputs.formUnion(inputsByTrigger[trigger] ?? [])
      }
    }
    for input in inputs.sorted() {
      plans.append((input, compiled.newTree(compiles ? .unknown : .interpret)))
    }
    planEnds.append(plans.count)
  }
}

extension Machine {
  fileprivate func overlap(_ first: Int, _ second: Int) -> Finding {
    Finding(
      .overlap,
      "'\(spelling(ofTransition: second))' and '\(spelling(ofTransition: first))' (line \(transitions[first].position.line)) can be enabled "
        + "together; narrow a guard, or use 'else', 'or' or 'ordered'",
      at: transitions[second].position)
  }
}
