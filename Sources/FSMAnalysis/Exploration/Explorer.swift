import FSMModel

/// A breadth-first search over packed configurations, which fills in a graph.
struct Explorer {
  private typealias Edge = StateGraph.Edge
  private typealias Destination = StateGraph.Destination

  /// An input to try, with the compiled decision tree of its step.
  private struct Plan {
    let input: Int
    let tree: Int
  }

  /// What makes two troubles the same, so that each is reported once.
  private enum TroubleKey: Hashable {
    case fault(at: SourcePosition?)
    case overlap(SourcePosition, SourcePosition)
  }

  private static let configurationsBetweenReports: Int = 4096
  /// A step that fails after more transitions than this is taken to have been endless.
  private static let longestOrdinaryStep: Int = 100
  /// An endless step is slow, and after one the check cannot pass, so only a few are put up with.
  private static let mostEndlessSteps: Int = 20

  private(set) var graph: StateGraph
  private let mostEdges: Int
  private let compiles: Bool
  private var compiled: CompiledSteps = .init()
  private var inputIndex: InputIndex

  /// The plans of each control in turn, for the inputs that its states have transitions for.
  private var plans: [Plan] = []
  /// Where each control's plans start, and then where the last one's end.
  private var planStarts: [Int] = [0]

  /// For each control, the events whose guards have to be solved there.
  private var openEvents: [[Int]] = []
  /// The inputs below this number are tried in every configuration.
  private let commonCount: Int
  private let solves: Bool
  private let timersMayOverlap: Bool

  private var reported: Set<TroubleKey> = []
  private var stuckControls: Set<Int> = []
  private var seeminglyStuckControls: Set<Int> = []
  private var keepsEdges: Bool = true
  private var endlessStepsLeft: Int = Self.mostEndlessSteps

  init(graph: StateGraph, mostEdges: Int, compiles: Bool) {
    self.graph = graph
    self.mostEdges = mostEdges
    self.compiles = compiles
    inputIndex = InputIndex(machine: graph.machine, inputs: graph.inputs)
    commonCount = graph.inputs.count
    solves = graph.solved != nil
    timersMayOverlap = graph.machine.timers.count > 1
  }

  mutating func run(limit: Int, progress: (Int) -> Void) {
    let scratch = ScratchKeys(words: graph.packing.words)
    defer { scratch.deallocate() }

    graph.starts = record(graph.machine.starts(), at: .start, using: scratch.target)

    let controlField: Packing.Field = graph.packing.controlField
    var node = 0
    while node < graph.count, graph.count <= limit, endlessStepsLeft > 0, !hasTooManyTimings {
      if (node + 1).isMultiple(of: Self.configurationsBetweenReports) {
        progress(graph.count)
        if Task.isCancelled { break }
      }
      expand(node, controlField: controlField, using: scratch)
      node += 1
    }

    graph.expanded = node
    graph.hitLimit = graph.count > limit || hasTooManyTimings
  }

  private var hasTooManyTimings: Bool { timersMayOverlap && graph.hasTooManyTimings }

  // MARK: - The inner loop

  /// Tries every input that may be taken in a configuration.
  @inline(__always)
  private mutating func expand(
    _ node: Int, controlField: Packing.Field, using scratch: ScratchKeys
  ) {
    graph.keys.withKey(node) { scratch.setSource(to: $0) }
    let control: Int = controlField.read(scratch.source)
    while planStarts.count <= control + 1 {
      planNextControl()
    }

    var takesSomeInput = false
    for index in planStarts[control]..<planStarts[control + 1] {
      let plan: Plan = plans[index]
      let key: UnsafeMutablePointer<UInt64> = scratch.targetCopiedFromSource()

      var isTaken = true
      switch compiled.run(plan.tree, on: key, controlField: controlField) {
      case .arrived(let route):
        arrive(at: key, by: .input(plan.input, in: node), route: route)
      case .unhandled:
        isTaken = false
      case .interpret:
        isTaken = interpret(plan.input, in: node, graftingAt: nil, using: key)
      case .learn(let gap):
        isTaken = interpret(plan.input, in: node, graftingAt: gap, using: key)
      }
      takesSomeInput = takesSomeInput || isTaken
    }
    if solves, trySolvedInputs(in: node, control: control, using: scratch) {
      takesSomeInput = true
    }

    if !takesSomeInput, !graph.isAtBound(node) { noteStuck(node, control: control) }
    if keepsEdges {
      graph.edgeEnds.append(Int32(graph.edges.count))
      keepsEdges = graph.edges.count < mostEdges
    }
  }

  /// Adds an edge, and its target if that is new. Returns the target.
  @inline(__always)
  @discardableResult
  private mutating func arrive(
    at key: UnsafePointer<UInt64>, by origin: Edge.Origin, route: Int
  ) -> Int {
    let target: Int = graph.keys.insert(key)
    let isNew: Bool = target == graph.arrivals.count
    if isNew {
      graph.arrivals.append(StateGraph.PackedOrigin(origin))
    }
    if keepsEdges, case .input(let input, in: _) = origin {
      graph.edges.append(StateGraph.PackedEdge(input: input, target: target, route: route))
    }
    return target
  }

  // MARK: - What is not compiled

  @inline(never)
  private mutating func planNextControl() {
    let control: Packing.Control = graph.packing.controls[planStarts.count - 1]
    for input in inputIndex.inputs(takenIn: control) {
      let tree: Int = compiled.add(compiles ? .unknown : .interpret)
      plans.append(Plan(input: input, tree: tree))
    }
    planStarts.append(plans.count)
    openEvents.append(graph.solved?.events(takenIn: control.leaves) ?? [])
  }

  /// Tries the inputs that are solved for one configuration. Returns whether any was taken.
  @inline(never)
  private mutating func trySolvedInputs(in node: Int, control: Int, using scratch: ScratchKeys)
    -> Bool
  {
    guard let solved = graph.solved, !openEvents[control].isEmpty else { return false }
    let configuration: Configuration = graph[node]

    var takesSomeInput = false
    for event in openEvents[control] {
      let solution: EventSolver.Solution = solved.solve(event, in: configuration)
      if !solution.isExact { graph.inexact.insert(node) }

      for signal in (solution.forTests + solution.forSearch).distinct {
        let input: Int = graph.number(of: signal)
        guard input >= commonCount else { continue }
        let key: UnsafeMutablePointer<UInt64> = scratch.targetCopiedFromSource()
        if interpret(input, in: node, graftingAt: nil, using: key) { takesSomeInput = true }
      }
    }
    return takesSomeInput
  }

  /// Runs a step by its definition, and fills the gap in its tree if there is one.
  /// Returns whether a transition took the event.
  @inline(never)
  private mutating func interpret(
    _ input: Int, in node: Int, graftingAt gap: CompiledSteps.Gap?,
    using key: UnsafeMutablePointer<UInt64>
  ) -> Bool {
    let machine: Machine = graph.machine
    let configuration: Configuration = graph[node]
    let steps: [Step] = machine.steps(from: configuration, on: graph.inputs[input])
    let destinations: [Destination] = record(steps, at: .input(input, in: node), using: key)
    for bound in steps.compactMap(\.bound) {
      graph.atBounds[bound, default: []].insert(node)
      if !graph.boundsMet.contains(bound) { graph.boundsMet.append(bound) }
    }

    if let gap {
      var ending: CompiledSteps.Instruction = .unhandled
      if let first = destinations.first {
        ending = .arrive(control: graph.control(of: first.target), route: first.route)
      }
      let trace: StepTrace = machine.trace(from: configuration, on: graph.inputs[input])
      compiled.graft(trace, endingWith: ending, at: gap, packing: graph.packing, machine: machine)
    }
    return steps.contains(where: \.isTaken)
  }

  /// Adds to the graph all the ways in which the start or an input can turn out.
  /// Returns where those lead that can be finished.
  private mutating func record(
    _ steps: [Step], at origin: Edge.Origin, using key: UnsafeMutablePointer<UInt64>
  ) -> [Destination] {
    if steps.count > 1 {
      graph.isDeterministic = false
    }

    var destinations: [Destination] = []
    for step in steps where step.isTaken || origin == .start {
      let edge: Edge
      if let fault = step.fault {
        edge = Edge(origin: origin, target: nil, route: nil)
        noteFault(fault, of: step, on: edge)
      } else {
        graph.packing.pack(step.configuration, into: key)
        let route: Int = graph.routes.number(step.route)
        let target: Int = arrive(at: key, by: origin, route: route)
        edge = Edge(origin: origin, target: target, route: route)
        destinations.append(Destination(target: target, route: route))
      }
      noteOverlaps(of: step, on: edge)
      noteFirstVisits(along: step.route, on: edge)
    }
    return destinations
  }

  /// A configuration in which some argument was not tried must not hide one that is surely stuck.
  @inline(never)
  private mutating func noteStuck(_ node: Int, control: Int) {
    let isFirst: Bool =
      graph.inexact.contains(node)
      ? seeminglyStuckControls.insert(control).inserted : stuckControls.insert(control).inserted
    if isFirst { graph.stuck.append(node) }
  }

  private mutating func noteFault(_ fault: Finding, of step: Step, on edge: Edge) {
    if let source = edge.source {
      graph.faulty.insert(source)
    }

    if fault.code == .limit {
      endlessStepsLeft = 0
    } else if step.route.transitions.count > Self.longestOrdinaryStep {
      endlessStepsLeft -= 1
    }

    if reported.insert(.fault(at: fault.position)).inserted {
      graph.troubles.append(StateGraph.Trouble(edge: edge, finding: fault))
    }
  }

  private mutating func noteOverlaps(of step: Step, on edge: Edge) {
    for pair in step.overlaps {
      let machine: Machine = graph.machine
      let key: TroubleKey = .overlap(
        machine.transitions[pair.first].position, machine.transitions[pair.second].position)
      guard reported.insert(key).inserted else { continue }

      let finding: Finding = machine.overlap(of: pair.second, with: pair.first)
      graph.troubles.append(StateGraph.Trouble(edge: edge, finding: finding))
    }
  }

  private mutating func noteFirstVisits(along route: Route, on edge: Edge) {
    for transition in route.transitions where graph.firstTaken[transition] == nil {
      graph.firstTaken[transition] = edge
    }
    for stage in route.stages {
      for state in stage.entered where graph.firstEntered[state] == nil {
        graph.firstEntered[state] = edge
      }
    }
  }
}

extension Step {
  /// Whether a transition took the event, or failed in trying to.
  fileprivate var isTaken: Bool { isHandled || fault != nil }
}

extension Machine {
  fileprivate func overlap(of later: Int, with earlier: Int) -> Finding {
    let message = """
      '\(spelling(ofTransition: later))' and '\(spelling(ofTransition: earlier))' \
      (line \(transitions[earlier].position.line)) can be enabled together; \
      narrow a guard, or use 'else', 'or' or 'ordered'
      """
    return Finding(.overlap, message, at: transitions[later].position)
  }
}
