import FSMModel

/// Writes one machine. States are declared in their blocks, and transitions follow at the
/// outermost level, but for those from `*`, which mean the block that they stand in.
struct MachineWriter {
  /// The length in bytes at which a list of states goes on in a new declaration.
  private static let stateListWidth: Int = 100

  private let spec: MachineSpec
  private let outline: StateOutline
  private let transitionsByScope: [Int: [TransitionSpec]]

  init(_ spec: MachineSpec) {
    self.spec = spec
    outline = StateOutline(spec)
    transitionsByScope = Dictionary(grouping: spec.transitions, by: \.scope)
  }

  var lines: [String] {
    var head = "machine \(Spelling.name(spec.name.text))"
    if spec.origin == .implementation {
      head += " from implementation"
    }

    let sections: [[String]] = [
      body(of: outermostScope),
      settings,
      transitions(in: outermostScope) + exceptions + timersAndCalls,
      spec.requirements.map(line),
    ]
    return block(head, paragraphs(sections))
  }

  // MARK: - Declarations

  /// The `ordered`, `semantics`, `unhandled`, `event` and `var` lines.
  var settings: [String] {
    var lines: [String] = []
    if spec.isOrdered {
      lines.append("ordered")
    }
    if spec.semantics != .scxml {
      lines.append("semantics \(spec.semantics.rawValue)")
    }
    if spec.unhandled != .rejected {
      lines.append("unhandled \(spec.unhandled.rawValue)")
    }
    lines += spec.events.map(line)
    lines += spec.variables.map { "var \($0.declaration.declarationText) = \($0.initial)" }
    return lines
  }

  /// The `ignore`, `exclude` and `defer` lines.
  var exceptions: [String] {
    let exceptions: [String] = spec.exceptions.map { exception in
      let keyword: String = exception.policy == .ignored ? "ignore" : "exclude"
      let condition: String = exception.condition.map { " if \(seenFromOutermost($0))" } ?? ""
      return line(keyword, exception.events, in: exception.states) + condition
    }
    return exceptions + spec.deferrals.map { line("defer", $0.events, in: $0.states) }
  }

  /// The `timer` and `calls` lines.
  var timersAndCalls: [String] {
    func owner(_ state: StateReference?) -> String { state.map { mention([$0]) } ?? "**" }

    let timers: [String] = spec.timers.map { timer in
      let event: String = Spelling.dottedName(timer.event.text)
      return "timer \(event) in \(owner(timer.state)) after \(timer.delay)"
    }
    let ofMachine: [String] = spec.states[outermostScope].calls.map { "calls \($0)" }
    return timers + ofMachine + spec.calls.map { "calls \($0.call) in \(owner($0.state))" }
  }

  private func line(_ keyword: String, _ events: [Name], in states: [StateReference]) -> String {
    let names: String = list(events.map { Spelling.dottedName($0.text) })
    return "\(keyword) \(names) in \(states.isEmpty ? "*" : mention(states))"
  }

  private func line(_ event: EventSpec) -> String {
    let line = "event \(Spelling.dottedName(event.name.text))"
    guard !event.parameters.isEmpty else { return line }
    return "\(line)(\(list(event.parameters.map(\.declarationText))))"
  }

  private func line(_ written: Requirement<StateReference>) -> String {
    let claim: String = written.map(states: { $0 }, tests: seenFromOutermost)
      .spelled { mention([$0]) }
    guard let name = written.name else { return "require \(claim)" }
    return "require \(Spelling.quoted(name)) \(claim)"
  }

  // MARK: - States

  /// What a state's block holds, but for its transitions.
  private func body(of state: Int) -> [String] {
    let written: StateSpec = spec.states[state]

    var lines: [String] = []
    if !written.initial.isEmpty {
      lines.append("initial \(mention(written.initial, in: state))")
    }
    lines += written.entry.clauses.map { "entry \($0)" }
    lines += written.exit.clauses.map { "exit \($0)" }
    return lines + children(of: state)
  }

  /// The declarations of the states in a block. Neighbours that are only a name share a line.
  private func children(of parent: Int) -> [String] {
    var lines: [String] = []
    var kindOfOpenList: StateKind?

    for child in outline.children(of: parent) {
      let state: StateSpec = spec.states[child]
      let name: String = Spelling.name(state.name.text)
      let inside: [String] = state.kind.isHistory ? [] : body(of: child) + transitions(in: child)
      let isOnlyAName: Bool =
        inside.isEmpty && state.runs == nil && state.calls.isEmpty && !state.kind.isHistory

      if isOnlyAName, kindOfOpenList == state.kind, let last = lines.last,
        last.utf8.count + name.utf8.count < Self.stateListWidth
      {
        lines[lines.count - 1] = "\(last), \(name)"
      } else if inside.isEmpty {
        lines.append(head(of: state, in: parent))
      } else {
        lines += block(head(of: state, in: parent), inside)
      }
      kindOfOpenList = isOnlyAName ? state.kind : nil
    }
    return lines
  }

  private func head(of state: StateSpec, in parent: Int) -> String {
    var head = "\(state.kind.rawValue) \(Spelling.name(state.name.text))"

    if let machine = state.runs {
      head += " runs \(Spelling.name(machine.text))"
    }
    for call in state.calls {
      head += " calls \(call)"
    }
    if state.kind.isHistory, !state.initial.isEmpty {
      head += " -> \(mention(state.initial, in: parent))"
    }
    return head
  }

  // MARK: - Transitions

  private func transitions(in scope: Int) -> [String] {
    transitionsByScope[scope, default: []].map(line)
  }

  private func line(_ transition: TransitionSpec) -> String {
    let alternatives: [String] = transition.alternatives.map { targets in
      targets.isEmpty ? "self" : mention(targets, in: transition.scope)
    }
    var words: [String] = [sources(of: transition), "->", alternatives.joined(separator: " or ")]
    if transition.isInternal {
      words.append("internal")
    }

    let triggers: [Trigger] = transition.triggers.map(\.trigger)
    words.append(triggers.count == 1 ? triggers[0].clause : "on \(list(triggers))")

    var condition: Condition = transition.condition
    condition.test = condition.test.map(seenFromOutermost)
    words.append(condition.description)

    words += transition.actions.clauses
    return words.filter { !$0.isEmpty }.joined(separator: " ")
  }

  private func sources(of transition: TransitionSpec) -> String {
    switch transition.sources {
    case .states(let states): mention(states)
    case .everyState: "*"
    case .machine: "**"
    }
  }

  // MARK: - Mentions of states

  /// The states, spelt so that they mean the same in the block of `scope`.
  private func mention(_ states: [StateReference], in scope: Int = outermostScope) -> String {
    states.map { outline.reference($0, seenFrom: scope).description }.joined(separator: ", ")
  }

  /// The expression, with each `in(state)` spelt for the machine's own block.
  private func seenFromOutermost(_ expression: Expr) -> Expr {
    var form: Expr.Form = expression.form
    if case .isIn(let state) = form {
      form = .isIn(outline.reference(state, seenFrom: outermostScope))
    }
    return Expr(form, expression.operands.map(seenFromOutermost), at: expression.position)
  }
}

extension TransitionSpec {
  /// The state in whose block it has to stand.
  fileprivate var scope: Int {
    guard case .everyState(let scope) = sources else { return outermostScope }
    return scope
  }
}
