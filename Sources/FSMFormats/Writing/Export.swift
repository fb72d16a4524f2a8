import FSMModel

/// A machine made ready for a format that has no `*` and no `runs`, with a place to say what that
/// format cannot hold.
package final class Export {
  struct Transition {
    var source: Int
    var targets: [Int]
    var trigger: Trigger
    var condition: Condition
    var actions: [Action]
    var isInternal: Bool
    /// Whether it is a further `or` alternative of the one before it.
    var isAlternative: Bool
    var position: SourcePosition

    /// Where its arrow points: at its first target, or back at its source if it stays.
    var drawnTarget: Int { targets.first ?? source }
  }

  /// The machine itself, which is the outermost state.
  static let root: Int = 0
  /// How the ids start that stand for names which a format could not take. A number follows.
  static let madeUpIDPrefix: String = "_s"

  /// What is a keyword in Mermaid, PlantUML or DOT, in any case.
  private static let reservedWords: Set<String> = [
    "accdescr", "acctitle", "as", "begin", "caption", "center", "class", "classdef", "click",
    "default", "digraph", "direction",
    "edge", "end", "footer", "frame", "graph", "header", "hide", "href", "if", "json", "left",
    "legend",
    "node", "note", "right", "scale", "set", "show", "start", "state", "statediagram", "strict",
    "style",
    "subgraph", "title", "top", "url",
  ]

  let machine: Machine
  /// The event that stands for each timer, as no other format has ours.
  let timerEvents: [String]
  private(set) var transitions: [Transition] = []
  /// What was lost by the writing so far.
  package private(set) var warnings: [Finding] = []
  private var reported: Set<ExportWarning> = []

  package init(_ machine: Machine) {
    self.machine = machine

    // Those that `*` stands for come last, because they give way to the others.
    let all: Range<Int> = machine.transitions.indices
    let written: [Int] = all.filter { machine.transitions[$0].wildcard == nil }
    let expanded: [Int] = all.filter { machine.transitions[$0].wildcard != nil }
    timerEvents = Self.eventsForTimers(of: machine)
    transitions = (written + expanded).map(transition(at:))

    warnOfRunMachines()
    for transition in transitions where Self.consultsRules(transition.condition) {
      warn(.ruleSetInGuard, at: transition.position)
    }
  }

  /// The machine as SCXML, DOT, PlantUML or Markdown, and as Mermaid for any other format.
  package func text(as format: Format) -> String {
    let lines: [String] =
      switch format {
      case .scxml: SCXMLWriter(export: self).lines
      case .dot: DOTWriter(export: self).lines
      case .plantuml: DiagramWriter(export: self, dialect: .plantUML).lines
      case .markdown: ["```mermaid"] + mermaidLines + ["```"]
      case .mermaid, .fsm, .json, .csv, .dmn, .typescript: mermaidLines
      }
    return lines.joined(separator: "\n") + "\n"
  }

  private var mermaidLines: [String] { DiagramWriter(export: self, dialect: .mermaid).lines }

  package static func json(_ exports: [Export]) -> String {
    let machines: [JSON] = exports.map { ModelJSONWriter(export: $0).json }
    return JSON(["version": .int(ModelJSONWriter.version), "machines": .array(machines)]).document
  }

  func warn(_ warning: ExportWarning, at position: SourcePosition) {
    guard reported.insert(warning).inserted else { return }
    warnings.append(
      Finding(.lossyExport, warning.message, at: position, subject: machine.name.text))
  }

  // MARK: States

  /// An id that any format takes: the state's name where that is plain and unique, and otherwise a
  /// made-up one.
  func id(of state: Int) -> String {
    let name: String = machine.states.name(of: state)
    let isPlain: Bool =
      Spelling.isIdentifier(name)
      && name.utf8.allSatisfy(UTF8.isASCII)
      && !name.hasPrefix("_")
      && !Self.reservedWords.contains(name.lowercased())
      && !name.lowercased().hasSuffix(DiagramWriter.directionKeyword)
    return isPlain ? name : "\(Self.madeUpIDPrefix)\(state)"
  }

  /// A state's exit actions, with those that put the machine that it runs back to its start.
  func exitActions(of state: Int) -> [Action] {
    let resets: [Action] = machine.variables.filter { $0.owner == state }.map { variable in
      let position: SourcePosition = variable.declaration.name.position
      let target = Expr(.name(variable.name), at: position)
      return .assign(target, Expr(.literal(variable.initial), at: position))
    }
    return machine.states[state].exit + resets
  }

  /// The one initial state that a diagram can point to.
  func drawnInitial(of state: Int) -> Int? {
    let node: StateTree.Node = machine.states[state]
    if node.initial.count > 1 { warn(.severalInitialStates, at: node.name.position) }
    return node.initial.first
  }

  private func warnOfRunMachines() {
    guard let runner = machine.states.first(where: { $0.runs != nil }) else { return }
    if machine.states.contains(where: \.kind.isHistory) {
      warn(.historyOfRunMachine, at: runner.name.position)
    }
  }

  // MARK: Transitions

  /// The transitions, with each that belongs to the whole machine written once for every outermost
  /// state.
  func transitionsBetweenStates() -> [Transition] {
    let outermost: [Int] = machine.states[Self.root].children.filter { state in
      machine.states[state].kind != .final && !machine.states[state].kind.isPseudo
    }

    return transitions.flatMap { transition -> [Transition] in
      if transition.targets.count > 1 { warn(.severalTargets, at: transition.position) }
      guard transition.source == Self.root else { return [transition] }

      warn(.transitionOfMachine, at: transition.position)
      return outermost.map { state in
        var copy: Transition = transition
        copy.source = state
        return copy
      }
    }
  }

  private func transition(at index: Int) -> Transition {
    let original: Machine.Transition = machine.transitions[index]
    return Transition(
      source: original.source,
      targets: original.targets,
      trigger: original.timers.first.map { .event(timerEvents[$0]) } ?? original.trigger,
      condition: original.wildcard == nil ? original.condition : condition(ofWildcard: original),
      actions: original.actions,
      isInternal: original.isInternal && original.source != Self.root,
      isAlternative: index != original.alternatives.lowerBound,
      position: original.position)
  }

  /// `*` gives way to the transitions of the state and its ancestors. An `else` says the same, but
  /// only where `*` has no guard and all those transitions are the state's own.
  private func condition(ofWildcard wildcard: Machine.Transition) -> Condition {
    let lineage: [Int] = [wildcard.source] + machine.states.ancestors(of: wildcard.source)
    let rivals: [Int] = lineage.flatMap { machine.outgoing[$0] }.filter { index in
      let other: Machine.Transition = machine.transitions[index]
      let isSetOffToo: Bool =
        wildcard.timers.isEmpty
        ? other.trigger.matches(wildcard.trigger.label) : other.timers == wildcard.timers
      return other.wildcard == nil && isSetOffToo
    }

    var condition: Condition = wildcard.condition
    guard !rivals.isEmpty else { return condition }

    let hasOuterRival: Bool = rivals.contains { machine.transitions[$0].source != wildcard.source }
    if condition.test != nil || hasOuterRival { warn(.wildcardPriority, at: wildcard.position) }
    if condition.test == nil { condition.isElse = true }
    return condition
  }

  /// "after 5s", with its state where that alone would not say which timer is meant. Timers that
  /// set off the same transitions share a name.
  private static func eventsForTimers(of machine: Machine) -> [String] {
    let labels: [String] = machine.timers.map { "after \($0.delay)" }
    let counts: [String: Int] = Dictionary(labels.map { ($0, 1) }, uniquingKeysWith: +)
    var taken = Set(machine.events.map(\.name.text))

    var names: [String] = zip(labels, machine.timers).map { label, timer in
      var name: String =
        counts[label] == 1 ? label : "\(label) in \(machine.states.name(of: timer.state))"
      while !taken.insert(name).inserted { name += "_" }
      return name
    }
    for timers in machine.transitions.map(\.timers) {
      for timer in timers { names[timer] = names[timers[0]] }
    }
    return names
  }

  private static func consultsRules(_ condition: Condition) -> Bool {
    for part in condition.test?.parts ?? [] {
      if case .consult = part.form { return true }
    }
    return false
  }
}
