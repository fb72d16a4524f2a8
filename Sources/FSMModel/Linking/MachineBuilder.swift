/// Lays out a machine's states, with those of the machines that it runs, and resolves what each part says.
struct MachineBuilder {
  /// One machine's share of the result: the machine itself, or one that it runs.
  struct Part {
    let spec: MachineSpec
    /// Where each of the spec's states went.
    var placed: [Int]
    var checker: TypeChecker = .init()

    var root: Int { placed[0] }

    func resolve(_ reference: StateReference, in tree: StateTree) throws -> Int {
      try reference.known.map { placed[$0] }
        ?? tree.resolve(reference, scope: placed[reference.scope], root: root)
    }
  }

  let linker: Linker
  var tree: StateTree = .init()
  var parts: [Part] = []
  var transitions: [Machine.Transition] = []
  var events: EventTable = .init()
  private var variables: [Variable] = []
  private var exceptions: [(policy: UnhandledPolicy, event: String, state: Int)] = []
  private var isSound: Bool = true

  init(linker: Linker) { self.linker = linker }

  mutating func build(_ spec: MachineSpec) -> Machine? {
    do {
      try place(spec, at: tree.append(spec.name, kind: .plain, parent: nil), running: [], depth: 0)
    } catch {
      linker.diagnostics.add(Finding(error))
      return nil
    }
    for index in parts.indices { declare(index) }
    for part in parts {
      for (state, written) in zip(part.placed, part.spec.states) {
        attempt { try $0.resolve(written, as: state, in: part) }
      }
      addTransitions(of: part)
    }
    defaultHistories()
    for part in parts { addExceptions(of: part) }
    let main: Part = parts[0]
    var requirements: [Requirement<Int>] = []
    for requirement in spec.requirements {
      attempt { requirements.append(try $0.resolve(requirement, in: main)) }
    }
    guard isSound else { return nil }
    return Machine(
      name: spec.name, states: tree, variables: variables,
      events: events.finished(transitions: transitions),
      transitions: transitions, unhandled: spec.unhandled, exceptions: exceptions,
      requirements: requirements)
  }

  /// Runs `work`, and reports what it throws.
  mutating func attempt(_ work: (inout MachineBuilder) throws -> Void) {
    guard !linker.diagnostics.isFull else {
      isSound = false
      return
    }
    do { try work(&self) } catch {
      linker.diagnostics.add(Finding(error))
      isSound = false
    }
  }

  func resolve(_ reference: StateReference, in part: Part) throws -> Int {
    try part.resolve(reference, in: tree)
  }

  /// Resolves states that are entered together, which must lie in different regions.
  func resolve(together references: [StateReference], in part: Part) throws -> [Int] {
    let targets: [Int] = try references.map { try resolve($0, in: part) }
    for (index, later) in targets.enumerated() {
      for earlier in targets[..<index] {
        let shared: Int? = ([later] + tree.ancestors(of: later)).first {
          $0 == earlier || tree.contains(earlier, in: $0)
        }
        guard let shared, tree[shared].kind != .parallel || shared == earlier || shared == later
        else { continue }
        throw Finding(
          .type,
          "\(tree[earlier].name.cited) and \(tree[later].name.cited) are not in different parallel regions; for a choice, write 'or'",
          at: references[index].position)
      }
    }
    return targets
  }

  private mutating func place(_ spec: MachineSpec, at root: Int, running: [String], depth: Int)
    throws
  {
    guard spec.states.count > 1 else {
      throw Finding(.syntax, "\(spec.name.cited) has no states", at: spec.name.position)
    }
    guard parts.count < Limits.runs else {
      throw Finding(
        .tooLarge,
        "this runs more than \(Spelling.count(Limits.runs, "machine")), with all that they run",
        at: parts[0].spec.name.position)
    }
    let part: Int = parts.count
    parts.append(Part(spec: spec, placed: Array(repeating: root, count: spec.states.count)))
    let children: [Int?: [Int]] = Dictionary(grouping: spec.states.indices) {
      spec.states[$0].parent
    }
    func placeChildren(of parent: Int, depth: Int) throws {
      let before: Int = linker.diagnostics.errorCount
      linker.diagnostics.requireDistinct(
        (children[parent] ?? []).map { spec.states[$0].name }, "state")
      if linker.diagnostics.errorCount > before { isSound = false }
      for index in children[parent] ?? [] {
        let state: StateSpec = spec.states[index]
        guard depth < Limits.nesting else { throw Finding.tooDeep(at: state.name.position) }
        guard tree.count <= Limits.elements else { throw tooMany("state", at: spec.name.position) }
        let placed: Int = tree.append(
          state.name, kind: state.kind, parent: parts[part].placed[parent])
        parts[part].placed[index] = placed
        if children[index] != nil,
          state.runs != nil || state.kind != .plain && state.kind != .parallel
        {
          throw Finding(
            .syntax, "\(state.name.cited) cannot have states of its own inside it",
            at: state.name.position)
        }
        try placeChildren(of: index, depth: depth + 1)
        guard let name = state.runs else { continue }
        tree.nodes[placed].runs = name.text
        try place(
          machine(name, runBy: running + [spec.name.text]), at: placed,
          running: running + [spec.name.text],
          depth: depth + 1)
      }
    }
    try placeChildren(of: 0, depth: depth)
  }

  func tooMany(_ noun: String, at position: SourcePosition) -> Finding {
    Finding(
      .tooLarge, "this machine has more than \(Spelling.count(Limits.elements, noun))", at: position
    )
  }

  private func machine(_ name: Name, runBy running: [String]) throws -> MachineSpec {
    guard let spec = linker.machineSpecs[name.text] else {
      throw Finding.unknown("machine", name, among: linker.machineSpecs.keys)
    }
    guard !running.contains(name.text) else {
      let circle: String = (running.drop { $0 != name.text } + [name.text]).joined(
        separator: " runs ")
      throw Finding(.type, "\(name.cited) would run itself: \(circle)", at: name.position)
    }
    guard spec.origin != .implementation else {
      throw Finding(
        .unsupported, "\(name.cited) comes from the implementation, so no other machine can run it",
        at: name.position)
    }
    return spec
  }

  private mutating func declare(_ index: Int) {
    let part: Part = parts[index]
    var checker = TypeChecker(ruleSets: linker.ruleSets)
    checker.resolveState = { [tree] in try part.resolve($0, in: tree) }
    let before: Int = linker.diagnostics.errorCount
    linker.diagnostics.requireDistinct(part.spec.variables.map(\.declaration.name), "variable")
    linker.diagnostics.requireDistinct(part.spec.events.map(\.name), "event")
    for event in part.spec.events {
      linker.diagnostics.requireDistinct(event.parameters.map(\.name), "parameter")
    }
    if linker.diagnostics.errorCount > before { isSound = false }
    let taken: Set<String> = Set(variables.map(\.name))
    for var variable in part.spec.variables {
      checker.variables[variable.name] = (variables.count, variable.declaration)
      variable.owner = part.root
      if taken.contains(variable.name) {
        variable.declaration.name.text = tree.name(of: part.root) + "." + variable.name
      }
      variables.append(variable)
    }
    for event in part.spec.events { attempt { try $0.events.declare(event) } }
    parts[index].checker = checker
  }

  private mutating func resolve(_ written: StateSpec, as state: Int, in part: Part) throws {
    // The state that runs a machine is also that machine's outermost state, so both have actions for it.
    let (entry, exit): ([Action], [Action]) = (
      try resolve(written.entry, part.checker), try resolve(written.exit, part.checker)
    )
    tree.nodes[state].entry += entry
    tree.nodes[state].exit.insert(contentsOf: exit, at: 0)
    guard written.runs == nil || !written.initial.isEmpty else { return }
    let holder: Int = written.kind.isHistory ? tree[state].parent ?? 0 : state
    let initial: [Int] = try resolve(together: written.initial, in: part)
    if let stray = initial.firstIndex(where: { !tree.contains($0, in: holder) }) {
      throw Finding(
        .type, "\(tree[initial[stray]].name.cited) is not inside \(tree[holder].name.cited)",
        at: written.initial[stray].position)
    }
    if written.kind.isHistory {
      guard !tree[holder].isLeaf, !initial.contains(where: tree[holder].histories.contains) else {
        throw Finding(
          .type, "the history \(written.name.cited) needs a state beside it to lead to",
          at: written.name.position)
      }
    } else if written.kind == .parallel, !initial.isEmpty {
      throw Finding(
        .syntax, "a parallel state starts all its regions, so it takes no 'initial'",
        at: written.initial[0].position)
    } else if initial.isEmpty, state == part.root, tree[state].children.count > 1 {
      let first: String = tree.spelling(of: tree[state].children[0])
      throw Finding(
        .syntax,
        "\(part.spec.name.cited) has no initial state; add a line such as 'initial \(first)'",
        at: part.spec.name.position)
    }
    tree.nodes[state].initial =
      initial.isEmpty && written.kind == .plain ? Array(tree[state].children.prefix(1)) : initial
  }

  /// A history with no default leads where entering its parent does.
  private mutating func defaultHistories() {
    for state in tree.indices where tree[state].kind.isHistory && tree[state].initial.isEmpty {
      let parent: StateTree.Node = tree[tree[state].parent ?? 0]
      let usual: [Int] = parent.initial.filter { !parent.histories.contains($0) }
      tree.nodes[state].initial =
        parent.kind == .parallel
        ? parent.children : usual.isEmpty ? Array(parent.children.prefix(1)) : usual
    }
  }

  mutating func resolve(_ actions: [Action], _ checker: TypeChecker) throws -> [Action] {
    try actions.map { action in
      switch action {
      case .assign(let target, let value):
        guard let variable = checker.variables[target.description] else {
          throw Finding.unknown(
            "variable", Name(target.description, at: target.position), among: checker.variables.keys
          )
        }
        let resolved = Expr(
          .variable(variable.index, name: target.description), at: target.position)
        return .assign(resolved, try checker.value(value, for: variable.declaration))
      case .raise(let event):
        events.raised.insert(event.name.text)
        let parameters: [TypedName] = events.parameters(of: event.name.text)
        return .raise(
          SignalTemplate(
            event.name,
            arguments: try checker.arguments(
              event.arguments, for: parameters, of: event.name, noun: "argument")))
      case .emit(let output): return .emit(try checker.template(output))
      }
    }
  }

  private mutating func addExceptions(of part: Part) {
    if part.spec.unhandled != parts[0].spec.unhandled {
      let own: [Trigger] =
        part.spec.transitions.flatMap { $0.triggers.map(\.trigger) }
        + part.spec.events.map { .event($0.name.text) }
      for case .event(let name) in own.distinct {
        exceptions.append((part.spec.unhandled, name, part.root))
      }
    }
    for exception in part.spec.exceptions {
      attempt { builder in
        let states: [Int] = try exception.states.map { try builder.resolve($0, in: part) }
        for event in exception.events {
          guard builder.events.contains(event.text) else {
            throw Finding.unknown("event", event, among: builder.events.names)
          }
          builder.exceptions += (states.isEmpty ? [part.root] : states).map {
            (exception.policy, event.text, $0)
          }
        }
      }
    }
  }

  private func resolve(_ requirement: Requirement<StateReference>, in part: Part) throws
    -> Requirement<Int>
  {
    let form: Requirement<Int>.Form =
      switch requirement.form {
      case .canReach: .canReach
      case .canAlwaysReach: .canAlwaysReach
      case .eventually: .eventually
      case .onlyAfter: .onlyAfter
      case .never: .never
      case .always(let expression): .always(try part.checker.condition(expression))
      }
    return Requirement(
      name: requirement.name, form, try requirement.states.map { try resolve($0, in: part) },
      at: requirement.position)
  }
}
