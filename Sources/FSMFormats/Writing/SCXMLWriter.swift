import FSMModel

/// Writes W3C State Chart XML with the ECMAScript data model. Attributes in the `fsm` namespace
/// keep what it cannot say.
struct SCXMLWriter {
  private let export: Export
  private let transitionsBySource: [Int: [Export.Transition]]

  private var machine: Machine { export.machine }

  init(export: Export) {
    self.export = export

    // The root element can have no transitions.
    let hasOwn: Bool = export.transitions.contains { $0.source == Export.root }
    let transitions = hasOwn ? export.transitionsBetweenStates() : export.transitions
    transitionsBySource = Dictionary(grouping: transitions, by: \.source)
  }

  var lines: [String] {
    let root: StateTree.Node = machine.states[Export.root]
    if !root.entry.isEmpty { export.warn(.machineEntryInSCXML, at: root.name.position) }
    if export.machine.defers { export.warn(.deferralInSCXML, at: root.name.position) }

    if machine.transitions.contains(where: { $0.semantics != .scxml }) {
      export.warn(.semanticsInSCXML, at: root.name.position)
    }
    if machine.isAsynchronous { export.warn(.timersAndCallsInSCXML, at: root.name.position) }

    let attributes: KeyValuePairs<String, String?> = [
      "xmlns": "http://www.w3.org/2005/07/scxml",
      "xmlns:fsm": "urn:fsmcheck",
      "version": "1.0",
      "datamodel": "ecmascript",
      "fsm:events": "exact",
      "name": machine.name.text,
      "initial": ids(of: root.initial),
    ]
    let states: [String] = root.childrenAndHistories.flatMap(element(forState:))
    let document: [String] = element("scxml", attributes, annotations + dataModel + states)

    warnOfPrefixMatch()
    return [#"<?xml version="1.0" encoding="UTF-8"?>"#] + document
  }

  /// SCXML is always ordered. It also ignores unhandled events, so even the default policy has to
  /// be stated.
  private var annotations: [String] {
    var declarations: [String] = export.declarations(isOrdered: false)
    if machine.unhandled == .rejected { declarations.append("unhandled rejected") }

    return declarations.map { declaration in
      // A comment cannot hold two hyphens in a row.
      let text: String = declaration.replacing("--", with: "-\\u{2d}")
      return "<!--\(SCXMLReader.annotationMark) \(text) -->"
    }
  }

  private var dataModel: [String] {
    let data: [String] = machine.variables.flatMap { variable in
      let value = Expr(.literal(variable.initial), at: machine.name.position)
      return element("data", ["id": variable.name, "expr": script(value)])
    }
    return data.isEmpty ? [] : element("datamodel", [:], data)
  }

  /// Warns of the first event, such as `error.disk`, whose name continues that of another.
  private func warnOfPrefixMatch() {
    let names = Set(machine.events.map(\.name.text))
    for name in machine.events.map(\.name) {
      guard let dot = name.text.lastIndex(of: "."), names.contains(String(name.text[..<dot])) else {
        continue
      }
      export.warn(.prefixMatchInSCXML(event: name.text), at: name.position)
      return
    }
  }

  // MARK: States

  private func element(forState state: Int) -> [String] {
    let node: StateTree.Node = machine.states[state]
    let id: String = export.id(of: state)
    let name: String? = id == node.name.text ? nil : Self.token(for: node.name.text)

    if node.kind.isHistory {
      let type: String = node.kind == .history ? "shallow" : "deep"
      let transition: [String] = element("transition", ["target": ids(of: node.initial)])
      return element("history", ["id": id, "fsm:name": name, "type": type], transition)
    }

    let isChoice: Bool = node.kind == .choice
    let attributes: KeyValuePairs<String, String?> = [
      "id": id,
      "fsm:name": name,
      "fsm:kind": isChoice ? "choice" : nil,
      "initial": ids(of: node.initial),
    ]
    return element(isChoice ? "state" : node.kind.rawValue, attributes, contents(of: state))
  }

  private func contents(of state: Int) -> [String] {
    let node: StateTree.Node = machine.states[state]
    var lines: [String] = block("onentry", of: node.entry)
    lines += block("onexit", of: export.exitActions(of: state))

    // SCXML says `else` by putting a transition last.
    let transitions: [Export.Transition] = transitionsBySource[state] ?? []
    lines += transitions.filter { !$0.condition.isElse }.flatMap(element(for:))
    lines += transitions.filter(\.condition.isElse).flatMap(element(for:))

    return lines + node.childrenAndHistories.flatMap(element(forState:))
  }

  private func ids(of states: [Int]) -> String? {
    states.map(export.id).joined(separator: " ").nonEmpty
  }

  // MARK: Transitions

  private func element(for transition: Export.Transition) -> [String] {
    let condition: Condition = transition.condition
    if transition.isAlternative || condition.assumption != nil {
      export.warn(.freeChoiceInSCXML, at: transition.position)
    }

    let attributes: KeyValuePairs<String, String?> = [
      "event": descriptor(for: transition.trigger),
      "cond": condition.assumption ?? condition.test.map(script),
      "target": ids(of: transition.targets),
      "type": transition.isInternal ? "internal" : nil,
    ]
    return element("transition", attributes, transition.actions.flatMap(element(for:)))
  }

  private func descriptor(for trigger: Trigger) -> String? {
    switch trigger {
    case .auto: nil
    case .anyEvent: "*"
    case .after: Self.token(for: trigger.label)
    case .family(let name): Self.token(for: name) + ".*"
    case .event(let name): completionDescriptor(for: name) ?? Self.token(for: name)
    }
  }

  /// SCXML names a state's completion after its id, which may not be its name.
  private func completionDescriptor(for event: String) -> String? {
    guard event.hasPrefix(StateTree.donePrefix) else { return nil }
    let state: Int? = machine.states.indices.first { machine.states.doneEvent(of: $0) == event }
    return state.map { StateTree.donePrefix + export.id(of: $0) }
  }

  // MARK: Actions

  private func block(_ name: String, of actions: [Action]) -> [String] {
    actions.isEmpty ? [] : element(name, [:], actions.flatMap(element(for:)))
  }

  private func element(for action: Action) -> [String] {
    switch action {
    case .assign(let target, let value):
      // A reader could not tell a variable from an argument of the same name.
      let isShadowed: Bool = value.parts.contains { $0.description.hasPrefix("self.") }
      let attributes: KeyValuePairs<String, String?> = [
        "location": target.description,
        "expr": script(value),
        "fsm:action": isShadowed ? action.description : nil,
      ]
      return element("assign", attributes)
    case .raise(let signal) where signal.arguments.isEmpty:
      return element("raise", ["event": Self.token(for: signal.name.text)])
    case .raise(let signal):
      return send(signal, to: "#_internal", for: action)
    case .emit(let signal):
      return send(signal, to: "#_parent", for: action)

    case .branch(let condition, let then, let otherwise):
      let rest: [String] =
        otherwise.isEmpty ? [] : element("else", [:]) + otherwise.flatMap(element(for:))
      let attributes: KeyValuePairs<String, String?> = [
        "cond": condition.assumption ?? condition.test.map(script),
        "fsm:action": action.wholeClause,
      ]
      return element("if", attributes, then.flatMap(element(for:)) + rest)
    }
  }

  private func send(_ signal: SignalTemplate, to target: String, for action: Action) -> [String] {
    let attributes: KeyValuePairs<String, String?> = [
      "event": Self.token(for: signal.name.text),
      "target": target,
      "fsm:action": signal.arguments.isEmpty ? nil : action.wholeClause,
    ]
    let parameters: [String] = signal.arguments.flatMap { argument in
      element("param", ["name": argument.label.text, "expr": script(argument.value)])
    }
    return element("send", attributes, parameters)
  }

  private func script(_ expression: Expr) -> String {
    ECMAScriptWriter(export: export).text(of: expression)
  }

  // MARK: XML

  /// A name as one token, with all else written `_xHHHH_`.
  private static func token(for name: String) -> String {
    var rest: Substring.UnicodeScalarView = name[...].unicodeScalars
    var token = ""
    while let scalar = rest.popFirst() {
      let isPlain: Bool =
        switch scalar {
        // A last dot would make it a family, and `_x` would start an entity.
        case ".": !rest.isEmpty
        case "_": rest.first != "x"
        default: Spelling.continuesName(scalar)
        }
      token += isPlain ? String(scalar) : Entities.xmlToken.entity(for: scalar)
    }
    return token
  }

  /// The lines of an element. An attribute whose value is `nil` is left out.
  private func element(
    _ name: String, _ attributes: KeyValuePairs<String, String?>, _ content: [String] = []
  ) -> [String] {
    var start = "<\(name)"
    for case (let key, let value?) in attributes {
      start += " \(key)=\"\(value.markup)\""
    }
    guard !content.isEmpty else { return ["\(start)/>"] }
    return ["\(start)>"] + content.nested + ["</\(name)>"]
  }
}
