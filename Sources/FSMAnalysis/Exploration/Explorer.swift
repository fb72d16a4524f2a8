import FSMModel

/// A breadth-first search over packed configurations, which fills in a graph.
struct Explorer {
  private typealias Edge = StateGraph.Edge
  private typealias Destination = StateGraph.Destination

  /// What makes two troubles the same, so that each is reported once.
  private enum TroubleKey: Hashable {
    case fault(at: SourcePosition?)
    case overlap(SourcePosition, SourcePosition)
  }

  private static let configurationsBetweenReports: Int = 4096
  /// An endless step is slow, and after one the check cannot pass, so only a few are put up with.
  private static let mostEndlessSteps: Int = 20

  private(set) var graph: StateGraph
  private let mostEdges: Int
  private let compiles: Bool
  private var compiled: CompiledSteps
  private var agenda: Agenda
  /// The tree of each input that was solved for.
  private var solvedTrees: [Int: Int] = [:]
  /// By the active leaves, the events whose guards have to be solved there.
  private var openEvents: [[Int]: [Int]] = [:]
  /// The inputs below this number are tried in every configuration.
  private let commonCount: Int
  private let solves: Bool
  private let timersMayOverlap: Bool

  private var reported: Set<TroubleKey> = []
  private var stuckControls: Set<[UInt64]> = []
  private var seeminglyStuckControls: Set<[UInt64]> = []
  private var keepsEdges: Bool = true
  private var endlessStepsLeft: Int = Self.mostEndlessSteps

  init(graph: StateGraph, mostEdges: Int, compiles: Bool) {
    self.graph = graph
    self.mostEdges = mostEdges
    self.compiles = compiles
    compiled = CompiledSteps(for: graph)
    agenda = Agenda(of: graph.inputs, packing: graph.packing)
    commonCount = graph.inputs.count
    solves = graph.solved != nil
    timersMayOverlap = graph.machine.timers.count > 1
  }

  mutating func run(limit: Int, progress: (Int) -> Void) {
    var bench = Workbench(words: graph.packing.words)
    defer { bench.deallocate() }

    graph.starts = record(graph.machine.starts(), at: .start, using: bench.target)

    var node = 0
    while node < graph.count, graph.count <= limit, endlessStepsLeft > 0, !hasTooManyTimings {
      if (node + 1).isMultiple(of: Self.configurationsBetweenReports) {
        compiled.allowance.configurations = graph.count
        progress(graph.count)
        if Task.isCancelled { break }
      }
      expand(node, on: &bench)
      node += 1
    }

    graph.expanded = node
    graph.statesAtRest = agenda.statesSeen
    graph.hitLimit = graph.count > limit || hasTooManyTimings
  }

  private var hasTooManyTimings: Bool { timersMayOverlap && graph.hasTooManyTimings }

  // MARK: - The inner loop

  /// Tries every input that may be taken in a configuration.
  @inline(__always)
  private mutating func expand(_ node: Int, on bench: inout Workbench) {
    graph.keys.withKey(node) { bench.setSource(to: $0) }
    agenda.prepare(for: bench.source, addingTreesTo: &compiled)

    var goesOn = false
    for index in agenda.plans.indices {
      if take(agenda.plans[index], in: node, on: &bench) { goesOn = true }
    }
    if solves, trySolvedInputs(in: node, on: &bench) { goesOn = true }

    if !goesOn { noteStuck(node) }
    if keepsEdges {
      graph.edgeEnds.append(Int32(graph.edges.count))
      keepsEdges = graph.edges.count < mostEdges
    }
  }

  /// Adds all the ways in which an input turns out. Returns whether it was taken, or met a bound.
  @inline(__always)
  private mutating func take(_ plan: Agenda.Plan, in node: Int, on bench: inout Workbench) -> Bool {
    switch compiled.run(plan.tree, on: &bench) {
    case .interpret:
      return interpret(plan, in: node, grafts: false, on: &bench)
    case .gap(let place, _):
      return interpret(plan, in: node, grafts: compiles && compiled.meetGap(at: place), on: &bench)
    case .finished:
      for way in 0..<bench.count {
        switch bench[way].ending {
        case .arrived(let route):
          arrive(at: bench[way].target, by: .input(plan.input, in: node), route: route)
        case .stopped(let bound): graph.boundLog.note(bound, in: node)
        }
      }
      return bench.count > 0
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

  /// Tries the inputs that are solved for one configuration. Returns whether any goes on.
  @inline(never)
  private mutating func trySolvedInputs(in node: Int, on bench: inout Workbench) -> Bool {
    guard let solved = graph.solved else { return false }

    let configuration: Configuration = graph[node]
    let events: [Int] =
      openEvents[configuration.leaves] ?? solved.events(takenIn: configuration.leaves)
    openEvents[configuration.leaves] = events

    var goesOn = false
    for event in events {
      let solution: EventSolver.Solution = solved.solve(event, in: configuration)
      if !solution.isExact { graph.inexact.insert(node) }

      for signal in (solution.forTests + solution.forSearch).distinct {
        let input: Int = graph.number(of: signal)
        guard input >= commonCount else { continue }

        let tree: Int = solvedTrees[input] ?? compiled.addGap()
        solvedTrees[input] = tree
        if take(Agenda.Plan(input: input, tree: tree, part: nil), in: node, on: &bench) {
          goesOn = true
        }
      }
    }
    return goesOn
  }

  /// Runs a step by its definition. Returns whether it was taken, or met a bound.
  ///
  /// - Parameter grafts: Whether to fill the gap in its tree with it.
  @inline(never)
  private mutating func interpret(
    _ plan: Agenda.Plan, in node: Int, grafts: Bool, on bench: inout Workbench
  ) -> Bool {
    let configuration: Configuration = graph[node]
    let input: Signal = graph.inputs[plan.input]
    let steps: [Step] = graph.machine.steps(from: configuration, on: input)

    _ = record(steps, at: .input(plan.input, in: node), using: bench.target)
    for bound in steps.compactMap(\.bound) {
      graph.boundLog.note(graph.boundLog.number(of: bound), in: node)
    }

    if grafts, steps.allSatisfy({ $0.fault == nil }) {
      let traces: [StepTrace] = graph.machine.traces(from: configuration, on: input)
      compiled.graft(traces, of: steps.map { ($0, ending(of: $0)) }, on: plan, using: &bench)
    }
    return steps.contains { $0.isTaken || $0.bound != nil }
  }

  private mutating func ending(of step: Step) -> Workbench.Ending? {
    if let bound = step.bound { return .stopped(bound: graph.boundLog.number(of: bound)) }
    return step.isHandled ? .arrived(route: graph.number(of: step.route)) : nil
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
        let route: Int = graph.number(of: step.route)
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
  private mutating func noteStuck(_ node: Int) {
    let control: [UInt64] = graph.control(of: node)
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
    } else if step.failedInALoop {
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
