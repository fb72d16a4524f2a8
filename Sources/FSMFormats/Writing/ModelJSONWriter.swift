import FSMModel

/// Writes the project's own JSON form of a machine: flat lists of states and transitions. A key
/// whose value would be empty or false is left out.
struct ModelJSONWriter {
  static let version: Int = 1

  let export: Export

  private var states: StateTree { export.machine.states }

  var json: JSON {
    let root: StateTree.Node = states[Export.root]
    return JSON([
      "name": .string(export.machine.name.text),
      "initial": root.initial.count == 1 ? name(of: root.initial[0]) : names(of: root.initial),
      "entry": clauses(root.entry),
      "declarations": .strings(export.declarations),
      "states": .array(states.indices.dropFirst().map(json(forState:))),
      "transitions": .array(export.transitions.map(json(for:))),
    ])
  }

  private func json(forState state: Int) -> JSON {
    let node: StateTree.Node = states[state]
    let uniqueName: String = states.name(of: state)
    return JSON([
      "name": .string(uniqueName),
      "localName": uniqueName == node.name.text ? nil : .string(node.name.text),
      "kind": .string(node.kind.rawValue),
      "parent": node.parent == Export.root ? nil : node.parent.map(name(of:)),
      "initial": names(of: node.initial),
      "entry": clauses(node.entry),
      "exit": clauses(export.exitActions(of: state)),
    ])
  }

  private func json(for transition: Export.Transition) -> JSON {
    let condition: Condition = transition.condition
    return JSON([
      "from": name(of: transition.source),
      "to": name(of: transition.drawnTarget),
      "event": event(of: transition.trigger),
      "matches": matching(of: transition.trigger),
      "targets": transition.targets.count > 1 ? names(of: transition.targets) : nil,
      "self": flag(transition.targets.isEmpty),
      "root": flag(transition.source == Export.root),
      "or": flag(transition.isAlternative),
      "internal": flag(transition.isInternal),
      "guard": condition.test.map { .string($0.description) },
      "else": flag(condition.isElse),
      "maybe": condition.assumption.map(JSON.string),
      "actions": clauses(transition.actions),
      "outputs": outputs(of: transition.actions),
    ])
  }

  private func event(of trigger: Trigger) -> JSON {
    switch trigger {
    case .auto: .scalar(.null)
    case .event(let name), .family(let name): .string(name)
    case .anyEvent, .after: .string(trigger.label)
    }
  }

  private func matching(of trigger: Trigger) -> JSON? {
    switch trigger {
    case .auto, .event, .after: nil
    case .family: .string("prefix")
    case .anyEvent: .string("any")
    }
  }

  private func outputs(of actions: [Action]) -> JSON? {
    var names: [String] = []
    for case .emit(let output) in actions.withBranches {
      names.append(output.name.text)
    }
    return list(names)
  }

  private func clauses(_ actions: [Action]) -> JSON? { list(actions.map(\.wholeClause)) }

  private func name(of state: Int) -> JSON { .string(states.name(of: state)) }

  private func names(of listed: [Int]) -> JSON? { list(listed.map(states.name)) }

  private func list(_ texts: [String]) -> JSON? { texts.isEmpty ? nil : .strings(texts) }

  private func flag(_ isSet: Bool) -> JSON? { isSet ? .bool(true) : nil }
}
