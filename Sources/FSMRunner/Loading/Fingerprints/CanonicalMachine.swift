import FSMModel

/// The canonical form of a machine. It is frozen, for the reason that `Canonical` gives.
struct CanonicalMachine {
  /// The machine itself, as the outermost state.
  private static let root: Int = 0
  /// The length in bytes at which a list of states goes on in a new line.
  private static let stateListWidth: Int = 100

  private let spec: MachineSpec
  private let outline: StateOutline
  private let transitionsByBlock: [Int: [TransitionSpec]]

  init(_ spec: MachineSpec) {
    self.spec = spec
    outline = StateOutline(spec)
    transitionsByBlock = Dictionary(grouping: spec.transitions, by: Self.block)
  }

  var lines: [String] {
    let origin: String = spec.origin == .implementation ? " from implementation" : ""
    let body: [String] = Canonical.sections([
      contents(of: Self.root),
      policies + spec.events.map(event) + spec.variables.map(variable),
      transitions(in: Self.root) + spec.exceptions.map(exception) + spec.deferrals.map(deferral),
      spec.timers.map(timer) + spec.calls.map(call),
      spec.requirements.map(requirement),
    ])
    return Canonical.block("machine \(Canonical.name(spec.name.text))\(origin)", body)
  }

  // MARK: - Declarations

  private var policies: [String] {
    let lines: [String?] = [
      spec.isOrdered ? "ordered" : nil,
      spec.semantics == .scxml ? nil : "semantics \(spec.semantics.rawValue)",
      spec.unhandled == .rejected ? nil : "unhandled \(spec.unhandled.rawValue)",
    ]
    return lines.compactMap { $0 }
  }

  private func event(_ event: EventSpec) -> String {
    let head = "event \(Canonical.dottedName(event.name.text))"
    let parameters: [String] = event.parameters.map(Canonical.typedName)
    return parameters.isEmpty ? head : "\(head)(\(Canonical.list(parameters)))"
  }

  private func variable(_ variable: Variable) -> String {
    "var \(Canonical.typedName(variable.declaration)) = \(Canonical.value(variable.initial))"
  }

  private func exception(_ exception: UnhandledException) -> String {
    Canonical.words([
      exception.policy == .ignored ? "ignore" : "exclude",
      Canonical.list(exception.events.map { Canonical.dottedName($0.text) }),
      "in",
      Canonical.list(paths(exception.states), ifEmpty: "*"),
      exception.condition.map { "if \(Canonical.expression(resolved($0)))" },
    ])
  }

  private func deferral(_ deferral: Deferral) -> String {
    let events: String = Canonical.list(deferral.events.map { Canonical.dottedName($0.text) })
    return "defer \(events) in \(Canonical.list(paths(deferral.states), ifEmpty: "*"))"
  }

  private func timer(_ timer: TimerSpec) -> String {
    let event: String = Canonical.dottedName(timer.event.text)
    return "timer \(event) in \(owner(timer.state)) after \(Canonical.delay(timer.delay))"
  }

  private func call(_ line: CallSpec) -> String {
    "calls \(Canonical.signal(line.call)) in \(owner(line.state))"
  }

  private func owner(_ state: StateReference?) -> String {
    state.map { paths([$0])[0] } ?? "**"
  }

  private func requirement(_ requirement: Requirement<StateReference>) -> String {
    let claim: String =
      switch requirement.form {
      case .canReach(let wanted): "can reach \(goal(wanted))"
      case .canAlwaysReach(let wanted): "can always reach \(goal(wanted))"
      case .eventually(let wanted): "eventually \(goal(wanted))"
      case .leadsTo(let cause, let wanted): "\(goal(cause)) leads to \(goal(wanted))"
      case .onlyAfter(let later, let earlier):
        paths([later, earlier]).joined(separator: " only after ")
      case .never(let states): "never \(paths(states).joined(separator: " -> "))"
      case .always(let test): "always \(Canonical.expression(resolved(test)))"
      }
    return Canonical.words([
      "require", requirement.name.map(Canonical.quoted), claim,
      requirement.mostSteps.map { "within \($0) steps" },
      requirement.mostTime.map { "within \($0) ms" },
    ])
  }

  private func goal(_ goal: Goal<StateReference>) -> String {
    let alternatives: [String] = goal.alternatives.map { alternative in
      switch alternative {
      case .state(let state): paths([state])[0]
      case .test(let test): "(\(Canonical.expression(resolved(test))))"
      case .output(let name): "emit \(Canonical.dottedName(name))"
      }
    }
    return alternatives.joined(separator: " or ")
  }

  // MARK: - States

  private func contents(of parent: Int) -> [String] {
    let state: StateSpec = spec.states[parent]
    let initial: [String] = paths(state.initial, in: parent)

    var lines: [String] = initial.isEmpty ? [] : ["initial \(Canonical.list(initial))"]
    lines += Canonical.clauses(state.entry).map { "entry \($0)" }
    lines += Canonical.clauses(state.exit).map { "exit \($0)" }
    lines += state.calls.map { "calls \(Canonical.signal($0))" }

    // Neighbours of one kind that are only a name share a line.
    var openKind: StateKind?
    for child in outline.children(of: parent) {
      let kind: StateKind = spec.states[child].kind
      let name: String = Canonical.name(spec.states[child].name.text)
      let declaration: [String] = declaration(of: child, in: parent)
      let isOnlyAName: Bool = !kind.isHistory && declaration == ["\(kind.rawValue) \(name)"]

      let width: Int = (lines.last?.utf8.count ?? 0) + name.utf8.count
      if isOnlyAName, kind == openKind, width < Self.stateListWidth {
        lines[lines.count - 1] += ", \(name)"
      } else {
        lines += declaration
      }
      openKind = isOnlyAName ? kind : nil
    }
    return lines
  }

  private func declaration(of index: Int, in parent: Int) -> [String] {
    let state: StateSpec = spec.states[index]
    let head: String = Canonical.words([
      state.kind.rawValue,
      Canonical.name(state.name.text),
      state.runs.map { "runs \(Canonical.name($0.text))" },
    ])

    if state.kind.isHistory {
      let targets: [String] = paths(state.initial, in: parent)
      return [targets.isEmpty ? head : "\(head) -> \(Canonical.list(targets))"]
    }
    let body: [String] = contents(of: index) + transitions(in: index)
    return body.isEmpty ? [head] : Canonical.block(head, body)
  }

  // MARK: - Transitions

  /// A transition from `*` stays in its state's block. All others are in the machine's.
  private static func block(of transition: TransitionSpec) -> Int {
    guard case .everyState(let scope) = transition.sources else { return root }
    return scope
  }

  private func transitions(in block: Int) -> [String] {
    transitionsByBlock[block, default: []].map { line($0, in: block) }
  }

  private func line(_ transition: TransitionSpec, in block: Int) -> String {
    let sources: String =
      switch transition.sources {
      case .states(let states): Canonical.list(paths(states))
      case .everyState: "*"
      case .machine: "**"
      }
    let targets: [String] = transition.alternatives.map {
      Canonical.list(paths($0, in: block), ifEmpty: "self")
    }
    let triggers: [Trigger] = transition.triggers.map(\.trigger)
    let events: String =
      triggers == [.auto] ? "auto" : "on \(Canonical.list(triggers.map(trigger)))"
    let condition: Condition = transition.condition

    let parts: [String?] = [
      "\(sources) -> \(targets.joined(separator: " or "))",
      transition.isInternal ? "internal" : nil,
      transition.delay.map { "after \(Canonical.delay($0))" } ?? events,
      condition.isElse ? "else" : nil,
      condition.test.map { "if \(Canonical.expression(resolved($0)))" },
      condition.assumption.map { "maybe \(Canonical.quoted($0))" },
    ]
    return Canonical.words(parts + Canonical.clauses(transition.actions))
  }

  private func trigger(_ trigger: Trigger) -> String {
    switch trigger {
    case .auto: "auto"
    case .event(let name): Canonical.dottedName(name)
    case .family(let name): Canonical.dottedName(name) + ".*"
    case .anyEvent: "*"
    case .after: "after"
    }
  }

  // MARK: - Mentions of states

  private func paths(_ states: [StateReference], in block: Int = root) -> [String] {
    states.map { Canonical.path(outline.reference($0, seenFrom: block)) }
  }

  /// The test, with each `in(state)` as it is seen from the machine's block.
  private func resolved(_ test: Expr) -> Expr {
    guard case .isIn(let state) = test.form else {
      return Expr(test.form, test.operands.map(resolved), at: test.position)
    }
    return Expr(.isIn(outline.reference(state, seenFrom: Self.root)), at: test.position)
  }
}
