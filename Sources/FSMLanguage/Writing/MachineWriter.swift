import FSMModel

/// Writes one machine. States are declared in their blocks, and all transitions follow at the outermost level.
struct MachineWriter {
  private let spec: MachineSpec
  private let outline: StateOutline
  private let arrows: [Int: [TransitionSpec]]

  init(_ spec: MachineSpec) {
    self.spec = spec
    outline = StateOutline(spec)
    arrows = Dictionary(grouping: spec.transitions, by: Self.scope)
  }

  var settings: [String] {
    var settings: [String] = spec.isOrdered ? ["ordered"] : []
    if spec.unhandled != .rejected { settings.append("unhandled \(spec.unhandled.rawValue)") }
    settings += spec.events.map { event in
      let parameters: String = event.parameters.map(SpecWriter.spell).joined(separator: ", ")
      return "event \(Spelling.dottedName(event.name.text))"
        + (parameters.isEmpty ? "" : "(\(parameters))")
    }
    return settings
      + spec.variables.map { "var \(SpecWriter.spell($0.declaration)) = \($0.initial)" }
  }

  var exceptions: [String] {
    spec.exceptions.map {
      let events: String = SpecWriter.list($0.events.map { Spelling.dottedName($0.text) })
      return
        "\($0.policy == .ignored ? "ignore" : "exclude") \(events) in \(spell($0.states, orElse: "*"))"
    }
  }

  var lines: [String] {
    let head = "machine \(Spelling.name(spec.name.text))"
    let requirements: [String] = spec.requirements.map { written in
      var requirement: Requirement<StateReference> = written
      if case .always(let test) = written.form { requirement.form = .always(rescoped(test)) }
      return "require " + (written.name.map { Spelling.quoted($0) + " " } ?? "")
        + requirement.spelled { spell([$0]) }
    }
    let sections: [[String]] = [
      body(of: 0), settings, (arrows[0] ?? []).map(line) + exceptions, requirements,
    ]
    let origin: String = spec.origin == .implementation ? " from implementation" : ""
    return SpecWriter.block(
      head + origin, Array(sections.filter { !$0.isEmpty }.joined(separator: [""])))
  }

  private func body(of state: Int) -> [String] {
    let written: StateSpec = spec.states[state]
    var lines: [String] =
      written.initial.isEmpty ? [] : ["initial \(spell(written.initial, within: state))"]
    lines += written.entry.clauses.map { "entry \($0)" } + written.exit.clauses.map { "exit \($0)" }
    var openList: StateKind?
    for child in outline.children(of: state) {
      let inner: StateSpec = spec.states[child]
      let name: String = Spelling.name(inner.name.text)
      let head =
        "\(inner.kind.rawValue) \(name)"
        + (inner.runs.map { " runs \(Spelling.name($0.text))" } ?? "")
      let inside: [String] = inner.kind.isHistory ? [] : body(of: child)
      let isBare: Bool = inside.isEmpty && inner.runs == nil && !inner.kind.isHistory
      if isBare, openList == inner.kind, lines[lines.count - 1].utf8.count + name.utf8.count < 100 {
        lines[lines.count - 1] += ", " + name
      } else if inner.kind.isHistory, !inner.initial.isEmpty {
        lines.append("\(head) -> \(spell(inner.initial, within: state))")
      } else {
        lines += inside.isEmpty ? [head] : SpecWriter.block(head, inside)
      }
      openList = isBare ? inner.kind : nil
    }
    return lines + (state == 0 ? [] : arrows[state] ?? []).map(line)
  }

  /// The state in whose block an arrow has to stand.
  private static func scope(of arrow: TransitionSpec) -> Int {
    if case .everyState(let scope) = arrow.sources { scope } else { 0 }
  }

  private func line(_ arrow: TransitionSpec) -> String {
    var words: [String]
    switch arrow.sources {
    case .states(let states): words = [spell(states)]
    case .machine: words = ["**"]
    case .everyState: words = ["*"]
    }
    words += [
      "->",
      arrow.alternatives.map { spell($0, within: Self.scope(of: arrow), orElse: "self") }.joined(
        separator: " or "),
    ]
    if arrow.isInternal { words.append("internal") }
    let triggers: [Trigger] = arrow.triggers.map(\.trigger)
    words.append(triggers == [.auto] ? "auto" : "on \(SpecWriter.list(triggers))")
    var condition: Condition = arrow.condition
    condition.test = condition.test.map(rescoped)
    return (words + [condition.description] + arrow.actions.clauses).filter { !$0.isEmpty }.joined(
      separator: " ")
  }

  private func spell(
    _ references: [StateReference], within scope: Int = 0, orElse empty: String = ""
  ) -> String {
    SpecWriter.list(references.map { outline.reference($0, seenFrom: scope) }, orElse: empty)
  }

  private func rescoped(_ test: Expr) -> Expr {
    if case .isIn(let state) = test.form {
      return Expr(.isIn(outline.reference(state, seenFrom: 0)), at: test.position)
    }
    return Expr(test.form, test.operands.map(rescoped), at: test.position)
  }
}
