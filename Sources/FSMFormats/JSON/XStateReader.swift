import FSMModel

/// Reads an XState machine's configuration, of version 4 or 5, as JSON.
final class XStateReader {
  /// The id of a machine that is not given one.
  static let defaultID: String = "(machine)"

  /// Keys that version 5 no longer has.
  private static let version4Keys: [String] = [
    "cond", "predictableActionArguments", "preserveActionOrder",
  ]
  /// The keys of an invocation's transitions, and how their events start.
  private static let invocationResults: KeyValuePairs<String, String> = [
    "onDone": "done", "onError": "error", "onSnapshot": "snapshot",
  ]

  let draft: Draft
  /// In version 4, a transition leaves its state unless its target starts with a dot. In version 5
  /// it does only if it says so.
  let isVersion4: Bool
  /// The configuration of each state.
  private(set) var configs: [JSON] = []
  private(set) var statesByID: [String: Int] = [defaultID: Draft.root]
  /// The children of each state, by their keys.
  private(set) var children: [Int: [String: Int]] = [:]

  static func read(_ json: JSON, _ context: ImportContext) throws(Finding) -> MachineSpec {
    let reader = XStateReader(json, context)

    // All states come first, because a transition may name one that is further down.
    try reader.declare(json, as: Draft.root)
    for (state, config) in reader.configs.enumerated() {
      context.diagnostics.attempt { try reader.fill(state, from: config) }
    }
    return try reader.draft.finish()
  }

  private init(_ json: JSON, _ context: ImportContext) {
    let text: String = json.line
    isVersion4 = Self.version4Keys.contains { text.contains("\"\($0)\":") }

    draft = Draft(name: json["id"]?.string, at: context.startOfFile, context)
    draft.isOrdered = true
    draft.unhandled = .ignored
  }

  // MARK: States

  private func declare(_ config: JSON, as state: Int) throws(Finding) {
    configs.append(config)
    if let id = config["id"]?.string, statesByID[id] == nil { statesByID[id] = state }

    let isParallelMachine: Bool = state == Draft.root && Self.kind(of: config) == .parallel
    let parent: Int = isParallelMachine ? try addStateForRegions() : state

    for member in config["states"]?.members ?? [] {
      let child: Int = try addState(member, in: parent)
      children[state, default: [:]][member.key] = child
      children[parent, default: [:]][member.key] = child
      try declare(member.value, as: child)
    }
  }

  /// The machine itself cannot be parallel, so its regions get a state to stand in.
  private func addStateForRegions() throws(Finding) -> Int {
    let name: Name = draft.name(of: Draft.root)
    configs.append(.object([]))
    return try draft.addState(name.text, kind: .parallel, in: Draft.root, at: name.position)
  }

  private func addState(_ member: JSON.Member, in parent: Int) throws(Finding) -> Int {
    let position: SourcePosition = draft.context.position(of: member)
    guard member.value.members != nil else {
      let message = "the state \(Spelling.cited(member.key)) must be an object"
      throw Finding(.syntax, message, at: position)
    }
    let kind: StateKind = Self.kind(of: member.value)
    return try draft.addState(member.key, kind: kind, in: parent, at: position)
  }

  private static func kind(of config: JSON) -> StateKind {
    let history: StateKind = config["history"]?.string == "deep" ? .deepHistory : .history
    switch config["type"]?.string {
    case "parallel": return .parallel
    case "final": return .final
    case "history": return history
    case nil where config["history"] != nil: return history
    default: return .plain
    }
  }

  private func fill(_ state: Int, from config: JSON) throws(Finding) {
    let position: SourcePosition = draft.name(of: state).position

    if let initial = try initialState(of: state, in: config, at: position) {
      draft.states[state].initial = [initial]
    }
    draft.states[state].entry = actions(config["entry"] ?? config["onEntry"], at: position)
    draft.states[state].exit = actions(config["exit"] ?? config["onExit"], at: position)
    if let written = config["initial"]?["actions"] {
      try draft.addInitialActions(actions(written, at: position), to: state, at: position)
    }

    for event in try events(in: config, at: position) {
      try addTransitions(event, from: state, on: .written(Self.trigger(for: event.key)))
    }
    if let always = config.member("always") {
      try addTransitions(always, from: state, on: .auto)
    }
    if let done = config.member("onDone"), state != Draft.root {
      try addTransitions(done, from: state, on: .completion(of: state))
    }
    for delay in config["after"]?.members ?? [] {
      try addDelay(delay, to: state)
    }
    for invocation in config.oneOrMany("invoke") {
      try addInvocation(invocation, to: state)
    }
    if config["activities"] != nil { draft.warn("activities are left out", at: position) }
  }

  /// For a history, this is where it leads the first time.
  private func initialState(
    of state: Int, in config: JSON, at position: SourcePosition
  ) throws(Finding) -> Int? {
    let kind: StateKind = draft.states[state].kind
    if kind.isHistory, let target = config["target"]?.string {
      return try resolve(target, from: state, at: position)
    }
    guard kind == .plain, Self.kind(of: config) != .parallel else { return nil }

    let written: JSON? = config["initial"]?["target"] ?? config["initial"]
    guard let key = written?.oneOrMany.first?.string else { return nil }
    if let child = children[state]?[key] { return child }
    return try resolve(key.hasPrefix("#") ? key : "." + key, from: state, at: position)
  }

  // MARK: Events

  /// The members of `on`. An event's own transitions come before a wildcard's, and a longer
  /// wildcard before a shorter.
  private func events(
    in config: JSON, at position: SourcePosition
  ) throws(Finding) -> [JSON.Member] {
    guard let on = config["on"] else { return [] }
    guard let events = on.members ?? Self.events(listedIn: on) else {
      throw Finding(.unsupported, #""on" must be an object of events"#, at: position)
    }

    let exact: [JSON.Member] = events.filter { !$0.key.hasSuffix("*") }
    let wildcards: [JSON.Member] = events.filter { $0.key.hasSuffix("*") }
    return exact + wildcards.sorted { $0.key.count > $1.key.count }
  }

  /// Version 4 also takes a list of transitions, each with its `event`.
  private static func events(listedIn list: JSON) -> [JSON.Member]? {
    guard let transitions = list.elements else { return nil }

    var events: [JSON.Member] = []
    for transition in transitions {
      guard var member = transition.member("event"), let event = member.value.string else {
        return nil
      }
      member.key = event
      member.value = transition
      events.append(member)
    }
    return events
  }

  private static func trigger(for key: String) -> Trigger {
    if key.isEmpty { return .auto }
    if key == "*" { return .anyEvent }
    if let family = key.before(suffix: ".*")?.nonEmpty { return .family(String(family)) }
    return .event(key)
  }

  private func addDelay(_ delay: JSON.Member, to state: Int) throws(Finding) {
    let parts: [String] = ["after", delay.key] + draft.path(of: state)
    let event: String = parts.filter { !$0.isEmpty }.joined(separator: ".")

    let name = Name(event, at: draft.context.position(of: delay))

    if let time = Int(delay.key).flatMap({ TimeUnit.ms.time(.int($0)) }) {
      draft.delays.append(Draft.Delay(event: name, state: state, time: time))
    }
    draft.warnOfDelay(name, "no clock runs, so the delay becomes the event \(name.cited)")
    try addTransitions(delay, from: state, on: .event(event))
  }

  private func addInvocation(_ invocation: JSON, to state: Int) throws(Finding) {
    let source: String? = invocation["src"]?.string ?? invocation["src"]?["type"]?.string
    let id: String =
      invocation["id"]?.string ?? source ?? draft.path(of: state).joined(separator: ".")

    let message = """
      \(Spelling.cited(id)) is not invoked; \
      its results become the events done.invoke and error.invoke with that name
      """
    draft.warn(message, at: draft.name(of: state).position)

    for (key, result) in Self.invocationResults {
      guard let transitions = invocation.member(key) else { continue }
      try addTransitions(transitions, from: state, on: .event("\(result).invoke.\(id)"))
    }
  }

  // MARK: Actions

  func actions(_ written: JSON?, at position: SourcePosition) -> [DraftAction] {
    (written?.oneOrMany ?? []).map { action in
      let name: String = Self.name(of: action)
      let raises: Bool = name == "xstate.raise" || name == "raise"
      if raises, let event = action["event"] ?? action["params"]?["event"] {
        return .raise(Self.name(of: event))
      }

      let message = "the action \(Spelling.cited(name)) is only a name, so it becomes an output"
      draft.warn(message, at: position)
      return .output(name)
    }
  }

  /// The name of an action, a guard or an event, which is written alone or in an object.
  static func name(of json: JSON) -> String {
    json.string ?? json["type"]?.string ?? json["name"]?.string ?? json.line
  }
}
