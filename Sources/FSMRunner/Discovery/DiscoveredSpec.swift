import FSMAnalysis
import FSMModel

/// Writes down what discovery saw as a machine, with no more guards than it takes to tell the cases apart.
struct DiscoveredSpec {
  /// What an event did, apart from where it was sent.
  private struct Effect: Hashable {
    var states: [String]
    var changes: [String: FSMValue]
    var outputs: [FSMSignal]
    var isMove: Bool
  }

  private let discovery: Discovery
  private let position: SourcePosition
  private var states: [String: Int] = [:]
  private let keys: [String]
  /// The ways through passing states that need the variable `route` to say which comes next.
  private let routes: Numbering<[String]> = .init([[]])
  private var followers: [String: Set<String>] = [:]
  private var linked: Set<String> = []
  private(set) var spec: MachineSpec

  /// States that the specs mention and discovery never met are declared too, as unreachable.
  init(_ discovery: Discovery, declaration: MachineSpec?, mentioned: [StateReference])
    throws(Finding)
  {
    (self.discovery, position) = (discovery, discovery.name.position)
    spec = MachineSpec(name: discovery.name)
    spec.requirements = declaration?.requirements ?? []
    keys = discovery.sights.values.flatMap { $0.data.keys.sorted() }.distinct
    for chain in [chain(discovery.start, to: 0)]
      + discovery.observations.map({ chain($0.reply, to: $0.to) })
    {
      for (state, next) in zip(chain, chain.dropFirst() + [""]) {
        followers[state, default: []].insert(next)
      }
    }
    try declareVariablesAndEvents()
    addStart()
    let cases: [[String]: [Discovery.Observation]] = Dictionary(
      grouping: discovery.observations, by: key)
    for group in discovery.observations.map(key).distinct { addTransitions(cases[group] ?? []) }
    if routes.count > 1 {
      spec.variables.append(
        Variable(
          TypedName(name(routeName), ValueType(.range(0...routes.count - 1))), initial: .int(0)))
    }
    for (event, state) in discovery.excluded {
      spec.exceptions.append(
        UnhandledException(.unspecified, events: [name(event)], states: [reference(state)]))
    }
    let finals: [Name] = declaration?.states.dropFirst().map(\.name) ?? []
    let others: [Name] = mentioned.map { Name($0.path.joined(separator: "."), at: $0.position) }
    try group(under: others)
    for other in others + finals
    where states[other.text] == nil {
      states[other.text] = spec.addState(other)
    }
    for state in finals.compactMap({ states[$0.text] }) { spec.states[state].kind = .final }
  }

  /// A mention of `b`, where the states are `p.b` or `b+r`, becomes a parent of all those that it is part of.
  private mutating func group(under mentions: [Name]) throws(Finding) {
    let groups: [(name: Name, members: [Int])] = mentions.filter { states[$0.text] == nil }.map {
      mention in
      (
        mention,
        states.filter {
          $0.key.split(separator: "+").contains { ".\($0).".contains(".\(mention.text).") }
        }.map(\.value)
          .sorted()
      )
    }
    for (mention, members) in groups.sorted(by: { $0.members.count > $1.members.count })
    where !members.isEmpty && states[mention.text] == nil {
      let parents: [Int?] = members.map { spec.states[$0].parent }.distinct
      let isSplit: Bool = spec.states.indices.contains {
        spec.states[$0].parent.map(members.contains) == true
      }
      guard parents.count == 1, !isSplit else {
        throw Finding(
          .unsupported,
          "\(mention.cited) is one of several regions' states, which a discovered machine holds as one; write the machine out",
          at: mention.position)
      }
      let parent: Int = spec.addState(mention, parent: parents[0] ?? 0)
      states[mention.text] = parent
      for member in members { spec.states[member].parent = parent }
    }
  }

  private var routeName: String {
    sequence(first: "route") { $0 + "_" }.first { !keys.contains($0) } ?? "route"
  }

  private func key(_ seen: Discovery.Observation) -> [String] {
    [discovery.sights[seen.from].state, discovery.inputs[seen.input].name]
  }
  private func name(_ text: String) -> Name { Name(text, at: position) }
  private func literal(_ value: FSMValue) -> Expr { Expr(.literal(value), at: position) }

  /// The states passed through, and then the one at rest.
  private func chain(_ reply: MachineReply, to sight: Int) -> [String] {
    let (via, last): ([String], String) = (reply.via ?? [], discovery.sights[sight].state)
    return via.last == last ? via : via + [last]
  }

  private mutating func reference(_ state: String) -> StateReference {
    if states[state] == nil { states[state] = spec.addState(name(state)) }
    return StateReference([state], known: states[state], at: position)
  }

  private mutating func declareVariablesAndEvents() throws(Finding) {
    func typed(_ key: String, _ values: [FSMValue]) throws(Finding) -> TypedName {
      let kinds: [ValueKind] = values.map(ValueKind.init).filter { $0 != .null }.distinct
      guard Spelling.name(key) == key, kinds.count <= 1 || kinds.allSatisfy(\.isNumber) else {
        throw Finding(
          .adapter,
          "to discover \(discovery.name.cited), \(Spelling.cited(key)) must be an identifier whose values are of one type",
          at: position)
      }
      return TypedName(name(key), ValueType(holding: values))
    }
    for key in keys {
      let values: [FSMValue] = discovery.sights.values.map { $0.data[key] ?? .null }
      spec.variables.append(Variable(try typed(key, values), initial: values[0]))
    }
    let samples: [String: [FSMSignal]] = Dictionary(grouping: discovery.inputs, by: \.name)
    let taken: Set<String> = Set(
      discovery.observations.filter { effect($0) != nil }.map { discovery.inputs[$0.input].name })
    for event in discovery.inputs.map(\.name).distinct {
      var parameters: [TypedName] = []
      for key in (samples[event] ?? []).flatMap({ $0.arguments.keys.sorted() }).distinct {
        parameters.append(try typed(key, (samples[event] ?? []).map { $0.arguments[key] ?? .null }))
      }
      if !parameters.isEmpty || !taken.contains(event) {
        spec.events.append(EventSpec(name(event), parameters: parameters))
      }
    }
  }

  private mutating func addStart() {
    let (chain, outputs): ([String], [FSMSignal]) = (
      chain(discovery.start, to: 0), discovery.start.outputs ?? []
    )
    spec.states[0].initial = [reference(chain[0])]
    for sight in discovery.sights.values { _ = reference(sight.state) }
    spec.states[0].entry = passing(chain) + outputs.map { .emit(SignalTemplate($0, at: position)) }
  }

  private func effect(_ seen: Discovery.Observation) -> Effect? {
    let (before, after): (Discovery.Sight, Discovery.Sight) = (
      discovery.sights[seen.from], discovery.sights[seen.to]
    )
    let chain: [String] = chain(seen.reply, to: seen.to)
    let changes: [(String, FSMValue)] = keys.filter { before.data[$0] != after.data[$0] }.map {
      ($0, after.data[$0] ?? .null)
    }
    let result = Effect(
      states: chain, changes: Dictionary(changes) { $1 }, outputs: seen.reply.outputs ?? [],
      isMove: chain != [before.state])
    return result.isMove || !changes.isEmpty || !result.outputs.isEmpty
      || seen.reply.accepted == true ? result : nil
  }

  /// Adds the transitions of one state and event.
  private mutating func addTransitions(_ cases: [Discovery.Observation]) {
    let effects: [Effect?] = cases.map(effect)
    let facts: [[String: FSMValue]] = cases.map { seen in
      let arguments: [String: FSMValue] = discovery.inputs[seen.input].arguments
      return arguments.merging(
        keys.map {
          (arguments[$0] == nil ? $0 : "self." + $0, discovery.sights[seen.from].data[$0] ?? .null)
        }
      ) { $1 }
    }
    // A name stays in the guards only if, without it, two cases that went differently would look alike.
    var needed: [String] = facts.flatMap { $0.keys.sorted() }.distinct
    for candidate in needed {
      let rest: [String] = needed.filter { $0 != candidate }
      let groups: [[FSMValue?]: [Int]] = Dictionary(grouping: cases.indices) { index in
        rest.map { facts[index][$0] }
      }
      if groups.values.allSatisfy({ group in group.allSatisfy { effects[$0] == effects[group[0]] } }
      ) {
        needed = rest
      }
    }
    let members: [Effect?: [Int]] = Dictionary(grouping: cases.indices) { effects[$0] }
    for effect in effects.compactMap({ $0 }).distinct {
      let rows: [[FSMValue]] = (members[effect] ?? []).map { index in
        needed.map { facts[index][$0] ?? .null }
      }
      .distinct
      let terms: [Expr] = rows.compactMap {
        Expr.joining(zip(needed, $0).map(equality)[...], with: .and)
      }
      let source: StateReference = reference(discovery.sights[cases[0].from].state)
      var arrow = TransitionSpec(
        from: .states([source]), to: [effect.isMove ? [reference(effect.states[0])] : []],
        on: [.event(discovery.inputs[cases[0].input].name)], at: position)
      arrow.condition.test = Expr.joining(terms[...], with: .or)
      arrow.actions =
        effect.changes.inKeyOrder.map {
          .assign(Expr(.name($0.key), at: position), literal($0.value))
        }
        + passing(effect.states)
        + effect.outputs.map { .emit(SignalTemplate($0, at: position)) }
      spec.transitions.append(arrow)
    }
  }

  private func equality(_ key: String, _ value: FSMValue) -> Expr {
    Expr(.binary(.equal), [Expr(.name(key), at: position), literal(value)], at: position)
  }

  /// Adds the `auto` transitions along a chain of states, and returns the action that sets them going.
  private mutating func passing(_ chain: [String]) -> [Action] {
    guard chain.count > 1 else { return [] }
    let isPlain: Bool = chain.dropLast().allSatisfy { followers[$0]?.count == 1 }
    func number(_ rest: ArraySlice<String>) -> FSMValue {
      .int(rest.count > 1 ? routes.number(Array(rest)) : 0)
    }
    func setting(_ rest: ArraySlice<String>) -> [Action] {
      isPlain ? [] : [.assign(Expr(.name(routeName), at: position), literal(number(rest)))]
    }
    for index in chain.indices.dropLast() {
      // A state that always leads to the same one needs no guard, unless a chain through it has to count its steps.
      let isGuarded: Bool = !isPlain
      guard linked.insert(isGuarded ? "\(chain[index...])" : chain[index]).inserted else {
        continue
      }
      var arrow = TransitionSpec(
        from: .states([reference(chain[index])]), to: [[reference(chain[index + 1])]], on: [.auto],
        at: position)
      arrow.condition =
        isGuarded
        ? Condition(equality(routeName, number(chain[index...])))
        : Condition(isElse: followers.values.contains { $0.count > 1 && !$0.contains("") })
      arrow.actions = setting(chain[(index + 1)...])
      spec.transitions.append(arrow)
    }
    return setting(chain[...])
  }
}
