import FSMModel

/// Writes down what discovery saw as a machine.
struct DiscoveredSpec {
  /// An event, by name, in a state.
  struct Place: Hashable {
    let event: String
    let state: String
  }

  let graph: DiscoveredGraph
  let naming: StateNaming
  var spec: MachineSpec
  /// The index in `spec` of each state, by name.
  var states: [String: Int] = [:]
  var passages: Passages = .init(along: [])
  /// The texts that the specs' own expressions have in them.
  private let mentionedTexts: [String]

  init(_ graph: DiscoveredGraph, of subject: SpecSubject) throws(Finding) {
    self.graph = graph
    let mentioned: [Name] = subject.mentionedStates + subject.statesInExclusions
    naming = StateNaming(of: graph, mentioned: mentioned.map(\.text))
    mentionedTexts = subject.mentionedTexts
    spec = MachineSpec(name: graph.name)
    spec.requirements = subject.declaration?.requirements ?? []
    spec.exceptions = subject.conditionalExclusions

    let start: [String] = chain(of: graph.start, to: DiscoveredGraph.initial)
    passages = Passages(along: [start] + graph.edges.map { chain(of: $0.reply, to: $0.target) })

    try requireMeaning(of: subject)
    try declareVariables()
    try declareEvents()
    addStart()
    addTransitions()
    declareRouteVariable()
    addExclusions()
    try addStates(mentioned: subject.mentionedStates, final: subject.finalStates)
  }

  var keys: [String] { naming.keys }

  /// Whether a guard's or an action's name is of the type `Any`, and so cannot be calculated with.
  func isUntyped(_ written: String, on event: String) -> Bool {
    let parameters: [TypedName] = spec.events.first { $0.name.text == event }?.parameters ?? []
    let parameter: TypedName? = parameters.first { $0.name.text == written }
    let variable: Variable? = spec.variables.first { $0.name == written.trimmingPrefix("self.") }
    return (parameter ?? variable?.declaration)?.type.kind == .any
  }

  func place(of event: Signal, in node: Int, region: Int = 0) -> Place {
    Place(event: event.name, state: naming.states[node][region])
  }

  /// The states that a reply went through, and then the one that it came to rest in.
  func chain(of reply: MachineReply, to node: Int, region: Int = 0) -> [String] {
    let passed: [String] = reply.via ?? []
    let last: String = naming.states[node][region]
    return passed.last == last ? passed : passed + [last]
  }

  // MARK: Parts of a spec, all at the line of the machine's name

  var position: SourcePosition { graph.name.position }

  func name(_ text: String) -> Name {
    Name(text, at: position)
  }

  func assignment(of value: Value, to variable: String) -> Action {
    .assign(Expr(.name(variable), at: position), Expr(.literal(value), at: position))
  }

  func equality(of variable: String, to value: Value) -> Expr {
    let sides: [Expr] = [Expr(.name(variable), at: position), Expr(.literal(value), at: position)]
    return Expr(.binary(.equal), sides, at: position)
  }

  func emissions(of outputs: [Signal]) -> [Action] {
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
      var variable: TypedName = try declaration(of: key, holding: graph.values(of: key))
      variable.type = variable.type.admitting(mentionedTexts)
      spec.variables.append(Variable(variable, initial: graph.nodes[DiscoveredGraph.initial][key]))
    }
  }

  /// An event needs a line of its own if it has parameters, or if no transition takes it.
  private mutating func declareEvents() throws(Finding) {
    let samples: [String: [Signal]] = Dictionary(grouping: graph.events, by: \.name)
    let taken: Set<String> = Set(graph.edges.filter(needsTransition).map(\.event.name))

    for event in graph.events.map(\.name).distinct {
      let arguments: [[String: Value]] = samples[event, default: []].map(\.arguments)
      var parameters: [TypedName] = []
      for key in arguments.flatMap({ $0.keys.sorted() }).distinct {
        parameters.append(try declaration(of: key, holding: arguments.map { $0[key] ?? .null }))
      }
      if !parameters.isEmpty || !taken.contains(event) {
        spec.events.append(EventSpec(name(event), parameters: parameters))
      }
    }
  }

  private func declaration(of key: String, holding values: [Value]) throws(Finding) -> TypedName {
    guard Spelling.dottedName(key) == key else {
      throw DiscoveryWording(name: graph.name).cannotDeclare(key)
    }
    return TypedName(name(key), ValueType(holding: values))
  }

  private mutating func addStart() {
    let chain: [String] = chain(of: graph.start, to: DiscoveredGraph.initial)
    let initial: StateReference = naming.regionCount > 1 ? addRegions() : reference(to: chain[0])
    for state in naming.states.joined() {
      reference(to: state)
    }

    let entry: [Action] = addPassage(along: chain) + emissions(of: graph.start.outputs ?? [])
    spec.states[StateTree.root].initial = [initial]
    spec.states[StateTree.root].entry = entry
  }

  /// Declares a parallel state with a region for each of the states that are active together.
  private mutating func addRegions() -> StateReference {
    let whole: Int = spec.addState(name(unusedName("regions")), kind: .parallel)
    for region in 0..<naming.regionCount {
      let parent: Int = spec.addState(name(unusedName("region\(region + 1)")), parent: whole)
      for state in naming.states.map({ $0[region] }).distinct {
        states[state] = spec.addState(name(state), parent: parent)
      }
    }
    return StateReference([spec.states[whole].name.text], known: whole, at: position)
  }

  private func unusedName(_ wanted: String) -> String {
    var name: String = wanted
    while naming.states.contains(where: { $0.contains(name) }) { name += "_" }
    return name
  }

  private mutating func addExclusions() {
    for place in graph.gaps.map({ place(of: $0.event, in: $0.node) }).distinct {
      let state: StateReference = reference(to: place.state)
      spec.exceptions.append(
        UnhandledException(.unspecified, events: [name(place.event)], states: [state]))
    }
  }
}

extension ValueType {
  /// The type with more texts to choose from, since an invariant may hold just because some text
  /// never turns up. One that is nearly a text that does is left to be reported as a typo.
  fileprivate func admitting(_ texts: [String]) -> ValueType {
    var wider: ValueType = self
    switch base {
    case .choice(let values) where kind == .string:
      let known: [String] = values.compactMap(\.text)
      let new: [String] = texts.filter { NearestName.find($0, among: known) == nil }
      wider.base = .choice(values + new.map(Value.string))
    case .list(let element, let longest):
      wider.base = .list(of: element.admitting(texts), max: longest)
    default:
      break
    }
    return wider
  }
}
