import FSMLanguage
import FSMModel

/// The project's own JSON form of a machine: flat lists of states and transitions.
enum ModelJSON {
  static func write(_ export: Export) -> JSON {
    let machine: Machine = export.machine
    func names(_ states: [Int]) -> JSON? {
      states.isEmpty ? nil : .strings(states.map(machine.states.name))
    }
    func spelled(_ actions: [Action]) -> JSON? {
      actions.isEmpty ? nil : .strings(actions.map { "\($0.keyword) \($0)" })
    }
    func outputs(_ actions: [Action]) -> JSON? {
      let emitted: [String] = actions.compactMap {
        if case .emit(let output) = $0 { output.name.text } else { nil }
      }
      return emitted.isEmpty ? nil : .strings(emitted)
    }
    let states: [JSON] = machine.states.indices.dropFirst().map { index in
      let state: StateTree.Node = machine.states[index]
      let name: String = machine.states.name(of: index)
      return JSON([
        "name": .string(name),
        "localName": name == state.name.text ? nil : .string(state.name.text),
        "kind": .string(state.kind.rawValue),
        "parent": state.parent.flatMap { $0 == 0 ? nil : .string(machine.states.name(of: $0)) },
        "initial": names(state.initial),
        "entry": spelled(state.entry), "exit": spelled(export.exit(of: index)),
      ])
    }
    let transitions: [JSON] = export.transitions.map { transition in
      let event: (name: String?, matches: String?) =
        switch transition.trigger {
        case .auto: (nil, nil)
        case .event(let name): (name, nil)
        case .family(let name): (name, "prefix")
        case .anyEvent: ("*", "any")
        }
      return JSON([
        "from": .string(machine.states.name(of: transition.source)),
        "to": .string(machine.states.name(of: transition.targets.first ?? transition.source)),
        "event": event.name.map(JSON.string) ?? .scalar(.null),
        "matches": event.matches.map(JSON.string),
        "targets": transition.targets.count > 1 ? names(transition.targets) : nil,
        "self": transition.targets.isEmpty ? .bool(true) : nil,
        "root": transition.source == 0 ? .bool(true) : nil,
        "or": transition.isAlternative ? .bool(true) : nil,
        "internal": transition.isInternal ? .bool(true) : nil,
        "guard": transition.condition.test.map { .string($0.description) },
        "else": transition.condition.isElse ? .bool(true) : nil,
        "maybe": transition.condition.assumption.map(JSON.string),
        "actions": spelled(transition.actions),
        "outputs": outputs(transition.actions),
      ])
    }
    let initial: [Int] = machine.states[0].initial
    return JSON([
      "name": .string(machine.name.text),
      "initial": initial.count == 1 ? .string(machine.states.name(of: initial[0])) : names(initial),
      "entry": spelled(machine.states[0].entry), "declarations": .strings(export.declarations),
      "states": .array(states), "transitions": .array(transitions),
    ])
  }

  static func read(_ json: JSON, _ context: ImportContext) throws -> MachineSpec {
    func position(_ element: JSON) -> SourcePosition {
      context.position(line: element.members?.first?.line ?? 1)
    }
    func deeds(_ list: JSON?) -> [Draft.Deed] {
      (list?.elements ?? []).compactMap(\.string).map {
        .script($0.hasPrefix("do ") ? String($0.dropFirst(3)) : $0)
      }
    }
    let draft = Draft(name: json["name"]?.string ?? "", at: position(json), context)
    draft.annotations = (json["declarations"]?.elements ?? []).compactMap(\.string).map {
      ($0, position(json))
    }
    var ids: [String: Int] = [:]
    func states(_ names: JSON?, in element: JSON) throws -> [Int] {
      try (names?.oneOrMany ?? []).map { name in
        guard let state = ids[name.string ?? ""] else {
          throw Finding.unknown(
            "state", Name(name.string ?? name.line, at: position(element)), among: ids.keys)
        }
        return state
      }
    }
    let listed: [JSON] = json["states"]?.elements ?? []
    for state in listed {
      let name: String = state["name"]?.string ?? ""
      let kind: StateKind = state["kind"]?.string.flatMap(StateKind.init) ?? .plain
      ids[name] = try draft.add(
        state["localName"]?.string ?? name, kind: kind,
        in: states(state["parent"], in: state).first ?? 0,
        at: position(state))
    }
    for (index, state) in ([json] + listed).enumerated() {
      draft.states[index].initial = try states(state["initial"], in: state)
      (draft.states[index].entry, draft.states[index].exit) = (
        deeds(state["entry"]), deeds(state["exit"])
      )
    }
    for transition in json["transitions"]?.elements ?? [] {
      let targets: [Int] =
        transition["self"] != nil
        ? [] : try states(transition["targets"] ?? transition["to"] ?? .string(""), in: transition)
      guard transition["or"] == nil || draft.arrows.isEmpty else {
        draft.arrows[draft.arrows.count - 1].targets.append(targets)
        continue
      }
      let event: String? = transition["event"]?.string.flatMap { $0.isEmpty ? nil : $0 }
      let trigger: Trigger =
        event.map {
          ["any": .anyEvent, "prefix": .family($0)][transition["matches"]?.string ?? ""]
            ?? .event($0)
        }
        ?? .auto
      draft.arrows.append(
        Draft.Arrow(
          source: transition["root"] != nil
            ? 0 : try states(transition["from"] ?? .string(""), in: transition).first ?? 0,
          targets: [targets],
          triggers: [trigger],
          test: transition["maybe"]?.string ?? transition["guard"]?.string,
          isElse: transition["else"] != nil,
          isOpaque: transition["maybe"] != nil,
          deeds: deeds(transition["actions"]), isInternal: transition["internal"] != nil,
          position: position(transition)
        ))
    }
    return try draft.finish()
  }
}
