import FSMModel

/// Every configuration that a machine can reach, with the steps between them.
///
/// The configurations are numbered breadth-first, and such a number is called a node. Inputs and
/// routes go by their numbers too.
package struct StateGraph {
  /// A step that overlaps another or cannot be finished.
  struct Trouble {
    let edge: Edge
    let finding: Finding
  }

  package let machine: Machine
  /// The alphabet's samples, the expiry of each timer, and then the other inputs that were tried
  /// somewhere.
  package internal(set) var inputs: [Signal]
  /// How many of the inputs are samples.
  package let sampleCount: Int
  /// Of the states that a route leaves, it has only those whose exit makes a difference.
  package let routes: Numbering<Route>
  /// For each transition, the end of a shortest path that takes it.
  package internal(set) var firstTaken: [Edge?]
  /// For each state, the end of a shortest path that enters it.
  package internal(set) var firstEntered: [Edge?]
  package internal(set) var isDeterministic: Bool = true

  /// The ways in which the machine can start.
  var starts: [Destination] = []
  /// Each trouble where it is first met.
  var troubles: [Trouble] = []
  /// For each set of states, the first configuration in which no event is taken.
  var stuck: [Int] = []
  /// The configurations with a step that could not be finished.
  var faulty: Set<Int> = []
  var boundLog: BoundLog = .init()
  /// The states that are active in some configuration whose events were tried.
  var statesAtRest: Set<Int> = []
  /// How many configurations had all their events tried. A limit can leave it short of `count`.
  var expanded: Int = 0
  /// Whether the search found more configurations than it was allowed.
  var hitLimit: Bool = false

  /// The inputs that were solved for, unless the samples stand for all arguments.
  let solved: SolvedInputs?
  /// The number of each input, if some were solved for.
  var inputNumbers: [Signal: Int] = [:]
  /// The configurations in which some argument may have been missed.
  var inexact: Set<Int> = []

  let packing: Packing
  let concerns: Concerns
  var keys: KeySet
  /// How each configuration was first reached.
  var arrivals: [PackedOrigin] = []
  /// The edges that were kept, grouped by their source.
  var edges: [PackedEdge] = []
  /// Where each configuration's edges end in `edges`.
  var edgeEnds: [Int32] = []

  /// A graph in which nothing has been found yet.
  init(machine: Machine, alphabet: Alphabet) {
    self.machine = machine
    inputs = alphabet.inputs + machine.timers.indices.map(Signal.expiry(of:))
    sampleCount = alphabet.inputs.count
    solved = alphabet.openEvents.isEmpty ? nil : SolvedInputs(for: alphabet.openEvents, of: machine)
    routes = Numbering()
    packing = Packing(machine)
    concerns = Concerns(of: machine)
    keys = KeySet(words: packing.words, bits: packing.bitsInLastWord)
    firstTaken = Array(repeating: nil, count: machine.transitions.count)
    firstEntered = Array(repeating: nil, count: machine.states.count)

    guard solved != nil else { return }
    inputNumbers = Dictionary(uniqueKeysWithValues: zip(inputs, 0...))
    for input in alphabet.openEvents.flatMap({ $0.everyInput ?? [] }) {
      _ = number(of: input)
    }
  }

  /// How many configurations were found.
  package var count: Int { keys.count }

  /// How many configurations, from the first, have their edges kept.
  package var mapped: Int { edgeEnds.count }

  /// Whether no limit cut the search short.
  package var isComplete: Bool {
    expanded == count && !troubles.contains { $0.finding.code == .limit }
  }

  /// The bounds at which steps were left out.
  package var boundsMet: [Bound] { boundLog.bounds }

  var hasAllEdges: Bool { mapped == count }

  package subscript(node: Int) -> Configuration {
    keys.withKey(node, packing.unpack)
  }

  /// What is the same for configurations that differ only in their variables.
  func control(of node: Int) -> [UInt64] {
    keys.withKey(node, packing.control)
  }

  /// The steps out of a configuration that take a transition, in the order of the inputs.
  package func edges(from node: Int) -> ArraySlice<PackedEdge> {
    edges[edgeIndices(from: node)]
  }

  /// Where those steps are in `edges`.
  func edgeIndices(from node: Int) -> Range<Int> {
    guard node < mapped else { return 0..<0 }
    let start: Int = node == 0 ? 0 : Int(edgeEnds[node - 1])
    return start..<Int(edgeEnds[node])
  }

  /// What an edge does, in full.
  package func step(_ edge: Edge) -> Step {
    let candidates: [Step] = steps(at: edge.origin)
    return candidates.first { isStep($0, of: edge) } ?? candidates[0]
  }

  /// The route of an edge, which has to be worked out again if its number was not kept.
  func route(of edge: Edge) -> Route {
    guard let number = edge.route else { return concerns.essence(of: step(edge).route) }
    return routes[number]
  }

  func number(of route: Route) -> Int {
    routes.number(concerns.essence(of: route))
  }

  private func steps(at origin: Edge.Origin) -> [Step] {
    switch origin {
    case .start: machine.starts()
    case .input(let input, in: let node): machine.steps(from: self[node], on: inputs[input])
    }
  }

  private func isStep(_ step: Step, of edge: Edge) -> Bool {
    guard let target = edge.target else { return step.fault != nil }
    var reached: Configuration = step.configuration
    reached.deadlines = reached.deadlines.afterAnyWait
    guard step.fault == nil, reached == self[target] else { return false }
    guard let route = edge.route else { return true }
    return concerns.essence(of: step.route) == routes[route]
  }
}
