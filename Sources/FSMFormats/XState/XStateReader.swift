import FSMModel

/// Reads an XState machine's configuration, of version 4 or 5, as JSON.
final class XStateReader {
  /// The id of a machine that is not given one.
  static let defaultID: String = "(machine)"

  /// Keys that version 5 no longer has.
  private static let version4Keys: [String] = [
    "cond", "predictableActionArguments", "preserveActionOrder", "tsTypes",
  ]
  /// A state may be named `internal`, so the key counts only with these values.
  private static let version4Members: [String] = [#""internal":true"#, #""internal":false"#]
  private static let transitionKeys: [String] = ["on", "always", "after", "invoke", "onDone"]
  /// The most unknown keys that a refusal names.
  private static let listedKeys: Int = 8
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
    guard XStateDefinition.isDefinition(json) else {
      try refuseOtherFormats(json, context)
      return try read(json, isVersion4: false, at: context.startOfFile, context)
    }

    let message = """
      JSON.stringify leaves out 'always' and any guard that is a function, so those are missing; \
      the machine's source has them
      """
    context.diagnostics.add(.lossyImport, message, at: context.startOfFile)
    let config: JSON = XStateDefinition.configuration(of: json)
    return try read(config, isVersion4: false, at: context.startOfFile, context)
  }

  /// - Parameter isVersion4: Whether something outside the configuration shows that it is.
  static func read(
    _ config: JSON, isVersion4: Bool, at position: SourcePosition, _ context: ImportContext
  ) throws(Finding) -> MachineSpec {
    let reader = XStateReader(config, isVersion4: isVersion4, at: position, context)
    let draft: Draft = reader.draft

    // All states come first, because a transition may name one that is further down.
    try reader.declare(config, as: Draft.root)
    if draft.states.count == 1 { _ = try reader.addImplicitState(of: .plain) }
    for (state, config) in reader.configs.enumerated() {
      context.diagnostics.attempt { try reader.fill(state, from: config) }
    }

    draft.exitOnEnding(andThen: draft.states[Draft.root].exit)
    if draft.dependsOnSemantics { draft.semantics = reader.isVersion4 ? .xstate4 : .xstate5 }
    return try draft.finish()
  }

  private init(
    _ config: JSON, isVersion4: Bool, at position: SourcePosition, _ context: ImportContext
  ) {
    let text: String = config.line
    let signs: [String] = Self.version4Keys.map { "\"\($0)\":" } + Self.version4Members
    self.isVersion4 = isVersion4 || signs.contains { text.contains($0) }

    let id: String? = config["id"]?.string
    draft = Draft(name: id == Self.defaultID ? nil : id, at: position, context)
    draft.isOrdered = true
    draft.unhandled = .ignored
  }

  /// Other libraries have "states" too. Their transitions are under keys that XState does not know.
  private static func refuseOtherFormats(_ json: JSON, _ context: ImportContext) throws(Finding) {
    var all: [JSON] = [json]
    var next = 0
    while next < all.count {
      all += (all[next]["states"]?.members ?? []).map(\.value)
      next += 1
    }

    let hasTransitions: Bool = all.contains { state in transitionKeys.contains { state[$0] != nil }
    }
    let unknown: [JSON.Member] = all.flatMap(JSONVocabulary.xstateState.unknownKeys)
    guard !hasTransitions, let first = unknown.first else { return }

    let keys: [String] = unknown.map(\.key).distinct.prefix(listedKeys).map(Spelling.cited)
    let message = """
      this JSON is not XState: it has no "on" anywhere, and XState has no \(keys.joined(separator: " or "))
      """
    throw Finding(.unsupported, message, at: context.position(of: first))
  }

  // MARK: States

  private func declare(_ config: JSON, as state: Int) throws(Finding) {
    JSONVocabulary.xstateState.account(for: config, in: draft)
    configs.append(config)
    if let id = config["id"]?.string, statesByID[id] == nil { statesByID[id] = state }

    let isParallelMachine: Bool = state == Draft.root && Self.kind(of: config) == .parallel
    let parent: Int = isParallelMachine ? try addImplicitState(of: .parallel) : state

    for member in config["states"]?.members ?? [] {
      let child: Int = try addState(member, in: parent)
      children[state, default: [:]][member.key] = child
      children[parent, default: [:]][member.key] = child
      try declare(member.value, as: child)
    }
  }

  /// The machine itself can be neither parallel nor without states, so one of its name stands in.
  private func addImplicitState(of kind: StateKind) throws(Finding) -> Int {
    let name: Name = draft.name(of: Draft.root)
    configs.append(.object([]))
    return try draft.addState(name.text, kind: kind, in: Draft.root, at: name.position)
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
    case nil where config["parallel"]?.bool == true: return .parallel
    case nil where config["history"] != nil && config["history"]?.bool != false: return history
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
    if let initial = config["initial"] {
      JSONVocabulary.xstateTransition.account(for: initial, in: draft)
      let onTheWay: [DraftAction] = actions(initial["actions"], at: position)
      if !onTheWay.isEmpty { try draft.addInitialActions(onTheWay, to: state, at: position) }
    }

    for event in try events(in: config, at: position) {
      try addTransitions(event, from: state, on: .written(Self.trigger(for: event.key)))
    }
    if let always = config.member("always") {
      try addTransitions(always, from: state, on: .auto)
    }
    if let done = config.member("onDone") {
      if state == Draft.root {
        draft.warn(.leftOut("the machine's own 'onDone'", at: draft.context.position(of: done)))
      } else {
        try addTransitions(done, from: state, on: .completion(of: state))
      }
    }
    for delay in try members(of: "after", listedBy: "delay", in: config, at: position) {
      try addDelay(delay, to: state)
    }
    for invocation in config.oneOrMany("invoke") {
      try addInvocation(invocation, to: state)
    }
    if !config.oneOrMany("activities").isEmpty {
      draft.warn("activities are left out", at: position)
    }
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
    let events: [JSON.Member] = try members(of: "on", listedBy: "event", in: config, at: position)

    let exact: [JSON.Member] = events.filter { !$0.key.hasSuffix("*") }
    let wildcards: [JSON.Member] = events.filter { $0.key.hasSuffix("*") }
    return exact + wildcards.sorted { $0.key.count > $1.key.count }
  }

  /// The members of `on` or `after`. Version 4 also takes a list of transitions, each with its
  /// `event` or `delay`.
  private func members(
    of key: String, listedBy label: String, in config: JSON, at position: SourcePosition
  ) throws(Finding) -> [JSON.Member] {
    guard let value = config[key] else { return [] }
    if let members = value.members { return members }

    return try value.oneOrMany.map { transition throws(Finding) in
      guard var member = transition.member(label), let name = member.value.scalar else {
        throw Finding(.unsupported, "\"\(key)\" must be an object of \(label)s", at: position)
      }
      member.key = name.text ?? name.description
      member.value = transition
      return member
    }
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
    JSONVocabulary.xstateInvocation.account(for: invocation, in: draft)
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
}
