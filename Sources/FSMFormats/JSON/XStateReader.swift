import FSMModel

/// Reads an XState machine's configuration, of version 4 or 5, as JSON.
final class XStateReader {
  private let draft: Draft
  private var configs: [JSON] = []
  private var ids: [String: Int] = [:]
  private var children: [Int: [String: Int]] = [:]

  /// In version 4, a transition leaves its state unless its target starts with a dot. In version 5 it does only if it says so.
  private let isVersion4: Bool

  private init(_ draft: Draft, _ json: JSON) {
    let text: String = json.line
    (self.draft, isVersion4) = (
      draft,
      ["cond", "predictableActionArguments", "preserveActionOrder"].contains {
        text.contains("\"\($0)\":")
      }
    )
  }

  static func read(_ json: JSON, _ context: ImportContext) throws -> MachineSpec {
    let reader = XStateReader(
      Draft(name: json["id"]?.string ?? "", at: context.position(line: 1), context), json)
    (reader.draft.isOrdered, reader.draft.unhandled) = (true, .ignored)
    reader.ids["(machine)"] = 0
    try reader.declare(json, as: 0)
    for state in reader.configs.indices { context.diagnostics.attempt { try reader.fill(state) } }
    return try reader.draft.finish()
  }

  private func position(_ member: JSON.Member) -> SourcePosition {
    draft.context.position(line: member.line, column: member.column)
  }

  private func declare(_ config: JSON, as state: Int) throws {
    configs.append(config)
    if let id = config["id"]?.string, ids[id] == nil { ids[id] = state }
    let type: String? = config["type"]?.string ?? (config["history"] != nil ? "history" : nil)
    let isDeep: Bool = config["history"]?.string == "deep"
    draft.states[state].kind =
      ["parallel": .parallel, "final": .final, "history": isDeep ? .deepHistory : .history][
        type ?? ""] ?? .plain
    var parent: Int = state
    // The machine itself cannot be parallel, so its regions get a state to stand in.
    if state == 0, type == "parallel" {
      parent = try draft.add(
        draft.states[0].name.text, kind: .parallel, in: 0, at: draft.states[0].name.position)
      configs.append(.object([]))
    }
    if state == 0 { draft.states[0].kind = .plain }
    for member in config["states"]?.members ?? [] {
      guard member.value.members != nil else {
        throw Finding(
          .syntax, "the state \(Spelling.cited(member.key)) must be an object", at: position(member)
        )
      }
      let child: Int = try draft.add(member.key, in: parent, at: position(member))
      for holder in [state, parent] { children[holder, default: [:]][member.key] = child }
      try declare(member.value, as: child)
    }
  }

  private func fill(_ state: Int) throws {
    let (config, place): (JSON, SourcePosition) = (
      configs[state], draft.states[state].name.position
    )
    if let initial = config["initial"].map({ $0["target"] ?? $0 })?.oneOrMany.first?.string,
      draft.states[state].kind == .plain, configs[state]["type"]?.string != "parallel"
    {
      draft.states[state].initial = [
        try children[state]?[initial]
          ?? resolve(initial.hasPrefix("#") ? initial : "." + initial, from: state, at: place)
      ]
    }
    if draft.states[state].kind.isHistory, let target = config["target"]?.string {
      draft.states[state].initial = [try resolve(target, from: state, at: place)]
    }
    draft.states[state].entry = deeds(config["entry"] ?? config["onEntry"], at: place)
    draft.states[state].exit = deeds(config["exit"] ?? config["onExit"], at: place)
    let listed: [JSON.Member] =
      config["on"]?.members
      ?? (config["on"]?.elements ?? []).compactMap { transition in
        guard var member = transition.member("event"), let event = member.value.string else {
          return nil
        }
        (member.key, member.value) = (event, transition)
        return member
      }
    if config["initial"]?["actions"] != nil {
      let start: Int = try draft.addHelper("start", kind: .choice, in: state, at: place)
      let actions: [Draft.Deed] = deeds(config["initial"]?["actions"], at: place)
      draft.arrows.append(
        Draft.Arrow(
          source: start, targets: [draft.states[state].initial], triggers: [.auto], deeds: actions,
          position: place))
      draft.states[state].initial = [start]
    }
    guard
      config["on"] == nil || config["on"]?.members != nil
        || config["on"]?.elements?.count == listed.count
    else {
      throw Finding(.unsupported, "\"on\" must be an object of events", at: place)
    }
    // An event's own transitions come before a wildcard's, and a longer wildcard before a shorter.
    for member in listed.filter({ !$0.key.hasSuffix("*") })
      + listed.filter({ $0.key.hasSuffix("*") }).sorted(by: { $0.key.count > $1.key.count })
    {
      let family: Trigger? =
        member.key.hasSuffix(".*") && member.key.count > 2
        ? .family(String(member.key.dropLast(2))) : nil
      try add(
        member, from: state,
        on: member.key.isEmpty
          ? .auto : member.key == "*" ? .anyEvent : family ?? .event(member.key))
    }
    if let always = config.member("always") { try add(always, from: state, on: .auto) }
    if let done = config.member("onDone"), state != 0 {
      try add(done, from: state, on: draft.completion(of: state))
    }
    let path: String = draft.lineage(of: state).dropLast().reversed().map {
      draft.states[$0].name.text
    }.joined(
      separator: ".")
    for delay in config["after"]?.members ?? [] {
      let event: String = ["after", delay.key, path].filter { !$0.isEmpty }.joined(separator: ".")
      draft.warn(
        "no clock runs, so the delay becomes the event \(Spelling.cited(event))",
        at: position(delay))
      try add(delay, from: state, on: .event(event))
    }
    for invocation in config["invoke"]?.oneOrMany ?? [] {
      let id: String =
        invocation["id"]?.string ?? invocation["src"].flatMap { $0.string ?? $0["type"]?.string }
        ?? path
      draft.warn(
        "\(Spelling.cited(id)) is not invoked; its results become the events done.invoke and error.invoke with that name",
        at: place)
      for (key, prefix) in [("onDone", "done"), ("onError", "error"), ("onSnapshot", "snapshot")] {
        if let member = invocation.member(key) {
          try add(member, from: state, on: .event("\(prefix).invoke.\(id)"))
        }
      }
    }
    if config["activities"] != nil { draft.warn("activities are left out", at: place) }
  }

  private func add(_ member: JSON.Member, from state: Int, on trigger: Trigger) throws {
    let place: SourcePosition = position(member)
    for transition in member.value.oneOrMany {
      let names: [String] =
        (transition.string.map { [$0] } ?? transition["target"]?.oneOrMany.compactMap(\.string)
        ?? []).filter {
          !$0.isEmpty
        }
      var targets: [Int] = try names.map {
        try resolve($0.replacing("\\.", with: "."), from: state, at: place)
      }
      let reenters: Bool =
        transition["reenter"]?.bool ?? transition["internal"]?.bool.map { !$0 }
        ?? (isVersion4 && names.contains { !$0.hasPrefix(".") })
      var arrow = Draft.Arrow(
        source: state, targets: [], triggers: [trigger],
        deeds: deeds(transition["actions"], at: place), position: place
      )
      // A transition to its own state starts that state's children again, but leaves the state itself only if it says so.
      if targets == [state], !reenters || state == 0 {
        let initial: Int? = configs[state]["initial"]?.string.flatMap { children[state]?[$0] }
        targets = children[state] == nil ? [] : initial.map { [$0] } ?? targets
      }
      targets = targets.map {
        $0 == 0 ? configs[0]["initial"]?.string.flatMap { children[0]?[$0] } ?? 1 : $0
      }
      guard targets.allSatisfy({ $0 < draft.states.count }) else { continue }
      (arrow.targets, arrow.isInternal) = (
        [targets],
        !reenters && state != 0 && !targets.isEmpty
          && targets.allSatisfy { $0 != state && draft.lineage(of: $0).contains(state) }
      )
      if let test = transition["guard"] ?? transition["cond"] {
        (arrow.test, arrow.isOpaque) = (Self.name(of: test), true)
      }
      var required: [Int] =
        try transition["in"]?.string.map {
          [try resolve($0.hasPrefix("#") ? $0 : "#(machine)." + $0, from: state, at: place)]
        } ?? []
      // A final state has no transitions of its own here, so its parent takes them while it is active.
      if draft.states[state].kind == .final {
        guard let parent = draft.states[state].parent, parent != 0 else {
          return draft.warn(
            "\(draft.states[state].name.cited) ends the machine, so its transitions are left out",
            at: place)
        }
        (arrow.source, arrow.isInternal, required) = (parent, true, required + [state])
      }
      if !required.isEmpty {
        let tests: [String] = required.map {
          "in(\(Spelling.path(draft.lineage(of: $0).dropLast().reversed().map { draft.states[$0].name.text })))"
        }
        guard arrow.test == nil else {
          throw Finding(
            .unsupported, "a named guard cannot be combined with a test of the active states",
            at: place)
        }
        arrow.test = tests.joined(separator: " && ")
      }
      draft.arrows.append(arrow)
    }
  }

  private func resolve(_ target: String, from state: Int, at place: SourcePosition) throws -> Int {
    func descend(_ path: Substring, from start: Int) -> Int? {
      if path.isEmpty { return start }
      for (key, child) in (children[start] ?? [:]).inKeyOrder.reversed()
      where path == key || path.hasPrefix(key + ".") {
        if let found = descend(path.dropFirst(key.count + 1), from: child) { return found }
      }
      return nil
    }
    let sibling: Int? = children[draft.states[state].parent ?? 0]?[target]
    let byID: Int? =
      !target.hasPrefix("#")
      ? nil
      : ids.inKeyOrder.reversed().lazy.compactMap { id, holder in
        target.dropFirst() == id || target.dropFirst().hasPrefix(id + ".")
          ? descend(target.dropFirst(id.count + 2), from: holder) : nil
      }.first
    guard
      let found = sibling ?? byID
        ?? (target.hasPrefix(".")
          ? descend(target.dropFirst(), from: state)
          : descend(target[...], from: draft.states[state].parent ?? 0))
    else {
      throw Finding.unknown(
        "state", Name(target, at: place), among: draft.states.dropFirst().map(\.name.text))
    }
    return found
  }

  private func deeds(_ actions: JSON?, at place: SourcePosition) -> [Draft.Deed] {
    (actions?.oneOrMany ?? []).map { action in
      let name: String = Self.name(of: action)
      if ["xstate.raise", "raise"].contains(name),
        let event = action["event"] ?? action["params"]?["event"]
      {
        return .raise(Self.name(of: event))
      }
      draft.warn(
        "the action \(Spelling.cited(name)) is only a name, so it becomes an output", at: place)
      return .output(name)
    }
  }

  private static func name(of json: JSON) -> String {
    json.string ?? json["type"]?.string ?? json["name"]?.string ?? json.line
  }
}
