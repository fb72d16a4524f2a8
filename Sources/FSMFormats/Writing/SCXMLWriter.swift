import FSMModel

/// Writes W3C State Chart XML with the ECMAScript data model. Attributes in the `fsm` namespace keep what it cannot say.
struct SCXMLWriter {
  let export: Export

  private var machine: Machine { export.machine }

  var text: String {
    let declared: [String] = export.declarations
    let policy: [String] =
      declared.contains { $0.hasPrefix("unhandled ") } ? [] : ["unhandled rejected"]
    let comments: [String] = (declared.filter { $0 != "ordered" } + policy).map {
      "<!-- fsm: \($0.replacing("--", with: "-\\u{2d}")) -->"
    }
    let data: [String] = machine.variables.map {
      tag(
        "data",
        ["id": $0.name, "expr": script(Expr(.literal($0.initial), at: machine.name.position))])[0]
    }
    let root: [String] = tag(
      "scxml",
      [
        "xmlns": SCXMLReader.namespace, "xmlns:fsm": "urn:fsmcheck", "version": "1.0",
        "datamodel": "ecmascript",
        "fsm:events": "exact",
        "name": machine.name.text, "initial": ids(machine.states[0].initial),
      ],
      comments + (data.isEmpty ? [] : tag("datamodel", [:], data))
        + body(of: 0, Dictionary(grouping: grounded, by: \.source)))
    let names: Set<String> = Set(machine.events.map(\.name.text))
    if let inner = machine.events.first(where: { event in
      event.name.text.lastIndex(of: ".").map { names.contains(String(event.name.text[..<$0])) }
        ?? false
    }) {
      export.warn(
        "other SCXML tools match events by prefix, so they will take \(inner.name.cited) for the event that its name starts with",
        at: inner.name.position)
    }
    return ([#"<?xml version="1.0" encoding="UTF-8"?>"#] + root).joined(separator: "\n") + "\n"
  }

  private var grounded: [Export.Transition] {
    export.transitions.contains { $0.source == 0 } ? export.groundedTransitions : export.transitions
  }

  private func body(of state: Int, _ arrows: [Int: [Export.Transition]]) -> [String] {
    let node: StateTree.Node = machine.states[state]
    if state == 0, !node.entry.isEmpty {
      export.warn(
        "SCXML has no actions for the start of the whole machine, so they are left out",
        at: node.name.position)
    }
    let blocks: [(String, [Action])] =
      state == 0 ? [] : [("onentry", node.entry), ("onexit", export.exit(of: state))]
    let own: [Export.Transition] = arrows[state] ?? []
    let ordered: [Export.Transition] =
      own.filter { !$0.condition.isElse } + own.filter(\.condition.isElse)
    return blocks.filter { !$1.isEmpty }.flatMap { tag($0, [:], $1.flatMap(element)) }
      + ordered.flatMap(element)
      + (node.histories + node.children).sorted().flatMap { child -> [String] in
        let inner: StateTree.Node = machine.states[child]
        let name: String? = export.id(of: child) == inner.name.text ? nil : escaped(inner.name.text)
        guard !inner.kind.isHistory else {
          return tag(
            "history",
            [
              "id": export.id(of: child), "fsm:name": name,
              "type": inner.kind == .history ? "shallow" : "deep",
            ],
            tag("transition", ["target": ids(inner.initial)]))
        }
        let attributes: KeyValuePairs<String, String?> = [
          "id": export.id(of: child), "fsm:name": name,
          "fsm:kind": inner.kind == .choice ? "choice" : nil,
          "initial": ids(inner.initial),
        ]
        return tag(
          inner.kind == .choice ? "state" : inner.kind.rawValue, attributes, body(of: child, arrows)
        )
      }
  }

  private func element(_ transition: Export.Transition) -> [String] {
    if transition.isAlternative || transition.condition.assumption != nil {
      export.warn(
        "SCXML has no free choice: the first transition that is enabled wins",
        at: transition.position)
    }
    let event: String? =
      switch transition.trigger {
      case .auto: nil
      case .anyEvent: "*"
      case .family(let name): escaped(name) + ".*"
      case .event(let name):
        machine.states.indices.first {
          name.hasPrefix(StateTree.donePrefix) && machine.states.doneEvent(of: $0) == name
        }.map { StateTree.donePrefix + export.id(of: $0) } ?? escaped(name)
      }
    let test: String? = transition.condition.assumption ?? transition.condition.test.map(script)
    return tag(
      "transition",
      [
        "event": event, "cond": test, "target": ids(transition.targets),
        "type": transition.isInternal ? "internal" : nil,
      ], transition.actions.flatMap(element))
  }

  private func element(_ action: Action) -> [String] {
    switch action {
    case .assign(let target, let value):
      let isShadowed: Bool = value.parts.contains { $0.description.hasPrefix("self.") }
      return tag(
        "assign",
        [
          "location": target.description, "expr": script(value),
          "fsm:action": isShadowed ? action.description : nil,
        ])
    case .raise(let signal) where signal.arguments.isEmpty:
      return tag("raise", ["event": escaped(signal.name.text)])
    case .raise(let signal), .emit(let signal):
      return tag(
        "send",
        [
          "event": escaped(signal.name.text),
          "target": action.keyword == "raise" ? "#_internal" : "#_parent",
          "fsm:action": signal.arguments.isEmpty ? nil : "\(action.keyword) \(action)",
        ],
        signal.arguments.flatMap {
          tag("param", ["name": $0.label.text, "expr": script($0.value)])
        })
    }
  }

  private func script(_ expression: Expr) -> String {
    let operands: [String] = expression.operands.map {
      $0.operands.count == 2 ? "(\(script($0)))" : script($0)
    }
    switch expression.form {
    case .literal(.null): return "null"
    case .argument(let name): return "_event.data." + name
    case .variable(let index, _): return machine.variables[index].name
    case .isActive(let state, _): return "In('\(export.id(of: state))')"
    case .not: return "!" + operands[0]
    case .negate: return "-(\(operands[0]))"
    case .binary(let symbol):
      if symbol == .divide {
        export.warn("ECMAScript divides whole numbers into fractions", at: expression.position)
      }
      return "\(operands[0]) \(symbol.rawValue) \(operands[1])"
    case .member(.count): return operands[0] + ".length"
    case .member(.isEmpty): return "(\(operands[0]).length == 0)"
    case .member(let member):
      return
        "\(operands[0]).\([.hasPrefix: "startsWith", .hasSuffix: "endsWith"][member] ?? "includes")(\(operands[1]))"
    case .matches:
      export.warn(
        "ECMAScript has no '.matches', so other tools cannot run this guard",
        at: expression.position)
    default: break
    }
    return expression.description
  }

  private func ids(_ states: [Int]) -> String? {
    states.isEmpty ? nil : states.map(export.id).joined(separator: " ")
  }

  /// A name as one token, with all else written `_xHHHH_`.
  private func escaped(_ name: String) -> String {
    let scalars: [Unicode.Scalar] = Array(name.unicodeScalars)
    return scalars.indices.map { index in
      let isLast: Bool = index == scalars.count - 1
      let isPlain: Bool =
        Spelling.continuesName(scalars[index])
        && !(scalars[index] == "_" && !isLast && scalars[index + 1] == "x")
        || scalars[index] == "." && !isLast
      return isPlain ? String(scalars[index]) : Entities.percent.encode(scalars[index])
    }.joined()
  }

  private func tag(
    _ name: String, _ attributes: KeyValuePairs<String, String?>, _ content: [String] = []
  ) -> [String] {
    let head: String =
      "<" + name
      + attributes.compactMap { key, value in value.map { " \(key)=\"\($0.markup)\"" } }.joined()
    return content.isEmpty
      ? [head + "/>"] : [head + ">"] + content.map { "  " + $0 } + ["</\(name)>"]
  }
}
