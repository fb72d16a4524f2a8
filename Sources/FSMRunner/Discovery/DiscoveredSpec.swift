import FSMModel

/// Writes down what discovery saw as a machine.
struct DiscoveredSpec {
  let graph: DiscoveredGraph
  let keys: [String]
  var spec: MachineSpec
  /// The index in `spec` of each state, by name.
  var states: [String: Int] = [:]
  var passages: Passages

  init(_ graph: DiscoveredGraph, of subject: SpecSubject) throws(Finding) {
    self.graph = graph
    keys = graph.keys
    passages = Passages(in: graph)
    spec = MachineSpec(name: graph.name)
    spec.requirements = subject.declaration?.requirements ?? []

    try declareVariables()
    try declareEvents()
    addStart()
    addTransitions()
    declareRouteVariable()
    addExclusions()
    try addStates(mentioned: subject.mentionedStates, final: subject.finalStates)
  }

  // MARK: Parts of a spec, all at the line of the machine's name

  var position: SourcePosition { graph.name.position }

  func name(_ text: String) -> Name {
    Name(text, at: position)
  }

  func assignment(of value: FSMValue, to variable: String) -> Action {
    .assign(Expr(.name(variable), at: position), Expr(.literal(value), at: position))
  }

  func equality(of variable: String, to value: FSMValue) -> Expr {
    let sides: [Expr] = [Expr(.name(variable), at: position), Expr(.literal(value), at: position)]
    return Expr(.binary(.equal), sides, at: position)
  }

  func emissions(of outputs: [FSMSignal]) -> [Action] {
    outputs.map { .emit(SignalTemplate($0, at: position)) }
  }

  /// A reference to a state, which is declared when it is first referred to.
  @discardableResult
  mutating func reference(to state: String) -> StateReference {
    if states[state] == nil { states[state] = spec.addState(name(state)) }
    return StateReference([state], known: states[state], at: position)
  }

  // MARK: Declarations

  private mutating func declareVariables() throws(Finding) {
    for key in keys {
      let values: [FSMValue] = graph.nodes.values.map { $0.data[key] ?? .null }
      let variable: TypedName = try declaration(of: key, holding: values)
      spec.variables.append(Variable(variable, initial: values[DiscoveredGraph.initial]))
    }
  }

  /// An event needs a line of its own if it has parameters, or if no transition takes it.
  private mutating func declareEvents() throws(Finding) {
    let samples: [String: [FSMSignal]] = Dictionary(grouping: graph.events, by: \.name)
    let taken: Set<String> = Set(graph.edges.filter { effect(of: $0) != nil }.map(\.event.name))

    for event in graph.events.map(\.name).distinct {
      let arguments: [[String: FSMValue]] = samples[event, default: []].map(\.arguments)
      var parameters: [TypedName] = []
      for key in arguments.flatMap({ $0.keys.sorted() }).distinct {
        parameters.append(try declaration(of: key, holding: arguments.map { $0[key] ?? .null }))
      }
      if !parameters.isEmpty || !taken.contains(event) {
        spec.events.append(EventSpec(name(event), parameters: parameters))
      }
    }
  }

  private func declaration(of key: String, holding values: [FSMValue]) throws(Finding) -> TypedName
  {
    let kinds: [ValueKind] = values.map(ValueKind.init).filter { $0 != .null }.distinct
    let isOfOneType: Bool = kinds.count <= 1 || kinds.allSatisfy(\.isNumber)
    guard isOfOneType, Spelling.name(key) == key else {
      throw DiscoveryWording(name: graph.name).cannotDeclare(key)
    }
    return TypedName(name(key), ValueType(holding: values))
  }

  private mutating func addStart() {
    let chain: [String] = graph.chain(of: graph.start, to: DiscoveredGraph.initial)
    let initial: StateReference = reference(to: chain[0])
    for node in graph.nodes.values {
      reference(to: node.state)
    }

    let entry: [Action] = addPassage(along: chain) + emissions(of: graph.start.outputs ?? [])
    spec.states[StateTree.root].initial = [initial]
    spec.states[StateTree.root].entry = entry
  }

  private mutating func addExclusions() {
    for place in graph.excluded {
      let state: StateReference = reference(to: place.state)
      spec.exceptions.append(
        UnhandledException(.unspecified, events: [name(place.event)], states: [state]))
    }
  }
}
