import FSMLanguage
import FSMModel

/// A machine made ready for a format that has no `*` and no `runs`, with a place to say what that format cannot hold.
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
  }

  let machine: Machine
  private(set) var transitions: [Transition] = []
  package private(set) var warnings: [Finding] = []

  package init(_ machine: Machine) {
    self.machine = machine
    let order: [Int] =
      machine.transitions.indices.filter { machine.transitions[$0].wildcard == nil }
      + machine.transitions.indices.filter { machine.transitions[$0].wildcard != nil }
    transitions = order.map { index in
      let original: Machine.Transition = machine.transitions[index]
      var condition: Condition = original.condition
      let rivals: [Int] =
        original.wildcard == nil
        ? []
        : ([original.source] + machine.states.ancestors(of: original.source)).flatMap {
          machine.outgoing[$0]
        }
        .filter {
          machine.transitions[$0].wildcard == nil
            && machine.transitions[$0].trigger.matches(original.trigger.label)
        }
      if !rivals.isEmpty {
        condition.isElse = condition.isElse || condition.test == nil
        if condition.test != nil
          || rivals.contains(where: { machine.transitions[$0].source != original.source })
        {
          warn(
            "'*' gives way to a state's own transitions, which only .fsm can say",
            at: original.position)
        }
      }
      return Transition(
        source: original.source, targets: original.targets, trigger: original.trigger,
        condition: condition,
        actions: original.actions,
        isInternal: original.isInternal && original.source != 0,
        isAlternative: original.alternatives.lowerBound != index, position: original.position)
    }
    if let runner = machine.states.indices.first(where: { machine.states[$0].runs != nil }),
      machine.states.contains(where: \.kind.isHistory)
    {
      warn(
        "a machine that a state runs is written inside that state, where its history is not forgotten on leaving",
        at: machine.states[runner].name.position)
    }
    for transition in transitions
    where transition.condition.test?.parts.contains(where: {
      if case .consult = $0.form { true } else { false }
    })
      == true
    {
      warn("this guard consults a rule set, which only .fsm can hold", at: transition.position)
    }
  }

  package func text(as format: Format) -> String {
    switch format {
    case .scxml: SCXMLWriter(export: self).text
    case .dot: DOTWriter(export: self).text
    case .plantuml: DiagramWriter(export: self, isMermaid: false).text
    default: DiagramWriter(export: self, isMermaid: true).text
    }
  }

  package static func json(_ exports: [Export]) -> String {
    JSON(["version": .int(1), "machines": .array(exports.map(ModelJSON.write))]).document
  }

  func warn(_ message: String, at position: SourcePosition) {
    if !warnings.contains(where: { $0.message == message }) {
      warnings.append(Finding(.lossyExport, message, at: position, subject: machine.name.text))
    }
  }

  /// A state's exit actions, with those that put the machine that it runs back to its start.
  func exit(of state: Int) -> [Action] {
    machine.states[state].exit
      + machine.variables.filter { $0.owner == state }.map {
        .assign(
          Expr(.name($0.name), at: $0.declaration.name.position),
          Expr(.literal($0.initial), at: $0.declaration.name.position))
      }
  }

  /// What no other format has a place for, as lines of a machine block. Writers put these in `fsm:` comments.
  var declarations: [String] {
    var spec = MachineSpec(name: machine.name)
    func reference(_ state: Int) -> StateReference {
      StateReference(machine.states.uniquePath(of: state), at: machine.name.position)
    }
    let used: Set<Trigger> = Set(machine.transitions.map(\.trigger))
    let raised: Set<String> = Set(
      machine.actions.compactMap { if case .raise(let event) = $0 { event.name.text } else { nil } }
    )
    spec.events = machine.events.filter {
      !$0.parameters.isEmpty
        || $0.origin == .external
          && (!used.contains(.event($0.name.text)) || raised.contains($0.name.text))
    }
    .map { EventSpec($0.name, parameters: $0.parameters) }
    (spec.variables, spec.unhandled, spec.isOrdered) = (
      machine.variables, machine.unhandled, machine.transitions.contains(where: \.isOrdered)
    )
    spec.exceptions = machine.exceptions.filter { $0.policy != .rejected }.map {
      UnhandledException(
        $0.policy, events: [Name($0.event, at: machine.name.position)],
        states: $0.state == 0 ? [] : [reference($0.state)])
    }
    let requirements: [String] = machine.requirements.map {
      "require " + ($0.name.map { Spelling.quoted($0) + " " } ?? "")
        + $0.spelled(machine.states.spelling)
    }
    return SpecWriter.declarations(of: spec) + requirements
  }

  /// An id that any format takes: the state's name where that is plain and unique, and otherwise a made-up one.
  func id(of state: Int) -> String {
    let name: String = machine.states.name(of: state)
    let reserved: Set<String> = [
      "state", "note", "end", "as", "class", "classdef", "style", "direction", "hide", "show",
      "scale", "title",
      "click", "default", "graph", "digraph",
      "subgraph", "node", "edge", "strict", "left", "right", "top", "center", "set", "start", "if",
      "legend", "header",
      "footer", "caption", "frame", "json", "url",
    ]
    let isPlain: Bool =
      Spelling.isIdentifier(name) && name.utf8.allSatisfy { $0 < 128 } && !name.hasPrefix("_")
      && !reserved.contains(name.lowercased())
    return isPlain ? name : "_s\(state)"
  }

  /// The transitions, with each that belongs to the whole machine written once for every outermost state.
  var groundedTransitions: [Transition] {
    transitions.flatMap { transition -> [Transition] in
      if transition.targets.count > 1 {
        warn(
          "an arrow has only one target, so the other regions start at their initial states",
          at: transition.position)
      }
      guard transition.source == 0 else { return [transition] }
      warn(
        "a transition of the whole machine is written from each outermost state",
        at: transition.position)
      return machine.states[0].children.filter {
        machine.states[$0].kind != .final && !machine.states[$0].kind.isPseudo
      }.map { child in
        var copy: Transition = transition
        copy.source = child
        return copy
      }
    }
  }

  /// `event [guard] / actions`, escaped so that `ArrowLabel` reads it back.
  func label(_ transition: Transition, _ entities: Entities) -> String {
    var words: [String] = []
    switch transition.trigger {
    case .auto, .anyEvent:
      words = machine.states[transition.source].kind == .choice ? [] : [transition.trigger.label]
    case .event("auto"): words = [entities.encode("a" as Unicode.Scalar) + "uto"]
    case .event(let name): words = [entities.encode(name, keeping: ".")]
    case .family(let name): words = [entities.encode(name, keeping: ".") + ".*"]
    }
    let condition: Condition = transition.condition
    if condition.test != nil, condition.assumption != nil || condition.isElse {
      warn("a guard that is partly an expression is written as free text", at: transition.position)
    }
    let isText: Bool = condition.assumption != nil || condition.isElse
    let test: String = [condition.test?.description, condition.assumption].compactMap { $0 }.joined(
      separator: " && ")
    let parts: [String] =
      (condition.isElse ? ["else"] : [])
      + (test.isEmpty
        ? []
        : [(isText ? "maybe " : "") + entities.encode(test, keeping: isText ? "" : Self.operators)])
    if !parts.isEmpty { words.append("[\(parts.joined(separator: ", "))]") }
    if !transition.actions.isEmpty { words.append("/ " + actions(transition.actions, entities)) }
    if transition.targets.isEmpty {
      words.append(ArrowLabel.stayMark)
    } else if transition.isInternal {
      words.append(ArrowLabel.internalMark)
    }
    return words.joined(separator: " ")
  }

  func actions(_ actions: [Action], _ entities: Entities) -> String {
    actions.map { action in
      if case .emit(let output) = action, output.arguments.isEmpty,
        Spelling.isIdentifier(output.name.text)
      {
        return output.name.text
      }
      return entities.encode(
        action.keyword == "do" ? action.description : "\(action.keyword) \(action)",
        keeping: Self.operators)
    }.joined(separator: ", ")
  }

  /// The lines of a state's description.
  func description(of state: Int, _ entities: Entities) -> [String] {
    [("entry", machine.states[state].entry), ("exit", exit(of: state))].filter { !$1.isEmpty }.map {
      "\($0) / \(actions($1, entities))"
    }
  }

  private static let operators: String = "=!+.|?"
}
