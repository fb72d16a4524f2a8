import FSMModel

/// Reads what `ModelJSONWriter` writes.
final class ModelJSONReader {
  private let context: ImportContext
  private let draft: Draft
  private var statesByName: [String: Int] = [:]

  static func read(_ machine: JSON, _ context: ImportContext) throws(Finding) -> MachineSpec {
    let reader = ModelJSONReader(machine, context)

    let states: [JSON] = machine.list("states")
    for state in states {
      try reader.declare(state)
    }
    for (index, state) in ([machine] + states).enumerated() {
      try reader.fill(index, from: state)
    }
    for transition in machine.list("transitions") {
      try reader.readTransition(transition)
    }
    return try reader.draft.finish()
  }

  private init(_ machine: JSON, _ context: ImportContext) {
    let position: SourcePosition = context.startOfLine(of: machine)
    let declarations: [String] = machine.list("declarations").compactMap(\.string)

    self.context = context
    draft = Draft(name: machine["name"]?.string, at: position, context)
    draft.annotations = declarations.map { LocatedText($0, at: position) }
  }

  private func declare(_ state: JSON) throws(Finding) {
    let name: String = state["name"]?.string ?? ""
    statesByName[name] = try draft.addState(
      state["localName"]?.string ?? name,
      kind: state["kind"]?.string.flatMap(StateKind.init) ?? .plain,
      in: states(named: state["parent"], in: state).first ?? Draft.root,
      at: context.startOfLine(of: state))
  }

  private func fill(_ state: Int, from json: JSON) throws(Finding) {
    draft.states[state].initial = try states(named: json["initial"], in: json)
    draft.states[state].entry = Self.actions(json.list("entry"))
    draft.states[state].exit = Self.actions(json.list("exit"))
  }

  private func readTransition(_ transition: JSON) throws(Finding) {
    let targets: [Int] = try targets(of: transition)
    if transition["or"] != nil, let previous = draft.arrows.indices.last {
      draft.arrows[previous].alternatives.append(targets)
      return
    }

    let arrow = Draft.Arrow(
      source: try source(of: transition),
      alternatives: [targets],
      triggers: [.written(Self.trigger(of: transition))],
      guardText: transition["maybe"]?.string ?? transition["guard"]?.string,
      isElse: transition["else"] != nil,
      isOpaque: transition["maybe"] != nil,
      actions: Self.actions(transition.list("actions")),
      isInternal: transition["internal"] != nil,
      position: context.startOfLine(of: transition))
    draft.arrows.append(arrow)
  }

  private func source(of transition: JSON) throws(Finding) -> Int {
    guard transition["root"] == nil else { return Draft.root }
    return try requiredStates(named: transition["from"], in: transition).first ?? Draft.root
  }

  private func targets(of transition: JSON) throws(Finding) -> [Int] {
    guard transition["self"] == nil else { return [] }
    return try requiredStates(named: transition["targets"] ?? transition["to"], in: transition)
  }

  /// A name that is missing is reported as an empty one.
  private func requiredStates(named names: JSON?, in object: JSON) throws(Finding) -> [Int] {
    try states(named: names ?? .string(""), in: object)
  }

  private func states(named names: JSON?, in object: JSON) throws(Finding) -> [Int] {
    try (names?.oneOrMany ?? []).map { name throws(Finding) in
      if let state = statesByName[name.string ?? ""] { return state }

      let unknown = Name(name.string ?? name.line, at: context.startOfLine(of: object))
      throw Finding.unknown("state", unknown, among: statesByName.keys)
    }
  }

  private static func trigger(of transition: JSON) -> Trigger {
    guard let event = transition["event"]?.string?.nonEmpty else { return .auto }

    switch transition["matches"]?.string {
    case "any": return .anyEvent
    case "prefix": return .family(event)
    default: return .event(event)
    }
  }

  private static func actions(_ clauses: [JSON]) -> [DraftAction] {
    clauses.compactMap(\.string).map { clause in
      .script(clause.after(prefix: "do ").map(String.init) ?? clause)
    }
  }
}

extension ImportContext {
  fileprivate func startOfLine(of object: JSON) -> SourcePosition {
    position(line: position(of: object).line)
  }
}
