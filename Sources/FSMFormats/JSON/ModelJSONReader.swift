import FSMModel

/// Reads what `ModelJSONWriter` writes.
final class ModelJSONReader {
  private let context: ImportContext
  private let draft: Draft
  private var statesByName: [String: Int] = [:]

  static func read(
    _ machine: JSON, in document: JSON, _ context: ImportContext
  ) throws(Finding) -> MachineSpec {
    let reader = ModelJSONReader(machine, context)
    reader.account(for: machine, in: document)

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

  private func account(for machine: JSON, in document: JSON) {
    JSONVocabulary.modelDocument.account(for: document, in: draft)
    JSONVocabulary.modelMachine.account(for: machine, in: draft)
    for state in machine.list("states") {
      JSONVocabulary.modelState.account(for: state, in: draft)
    }
    for transition in machine.list("transitions") {
      JSONVocabulary.modelTransition.account(for: transition, in: draft)
    }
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

extension JSONVocabulary {
  fileprivate static let modelDocument: Self = .init(
    noun: "the file", keys: ["version": .anything, "machines": .list(of: .object)])

  fileprivate static let modelMachine: Self = .init(
    noun: "a machine",
    keys: [
      "name": .text, "initial": .oneOrMany(.text), "entry": .list(of: .text),
      "exit": .list(of: .text),
      "declarations": .list(of: .text), "states": .list(of: .object),
      "transitions": .list(of: .object),
    ])

  fileprivate static let modelState: Self = .init(
    noun: "a state",
    keys: [
      "name": .text, "localName": .text, "kind": .word(oneOf: StateKind.allCases.map(\.rawValue)),
      "parent": .text, "initial": .oneOrMany(.text), "entry": .list(of: .text),
      "exit": .list(of: .text),
    ])

  /// `outputs` only repeats what `actions` says.
  fileprivate static let modelTransition: Self = .init(
    noun: "a transition",
    keys: [
      "from": .text, "to": .text, "targets": .list(of: .text), "event": .text,
      "matches": .word(oneOf: ["any", "prefix"]), "guard": .text, "maybe": .text,
      "actions": .list(of: .text), "self": .flag, "root": .flag, "or": .flag, "internal": .flag,
      "else": .flag,
    ],
    decoration: ["outputs"])
}
