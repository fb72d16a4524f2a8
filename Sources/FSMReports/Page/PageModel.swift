import FSMModel
import FSMRunner

/// What the page's script needs of a machine for its close views and its search.
///
/// States and transitions are at the indices that their keys in the pictures have.
struct PageModel {
  private let subject: SubjectResult
  private let machine: Machine
  private let showsStar: Bool
  private let drawing: Diagram
  /// Without them, the script shows all the transitions of the states round a state.
  private let reactions: Reactions?

  init?(_ subject: SubjectResult) {
    guard let machine = subject.machine else { return nil }
    self.subject = subject
    self.machine = machine
    showsStar = machine.showsStar
    drawing = MachineDiagram(machine, title: "", detail: .whole).diagram

    let reactions = Reactions(of: machine)
    self.reactions = reactions.cost <= Grid.mostEntries ? reactions : nil
  }

  var json: JSON {
    JSON([
      "name": .printable(subject.name.text),
      "states": .array(machine.states.indices.map(json(ofState:))),
      "transitions": .array(machine.transitions.indices.map(json(ofTransition:))),
    ])
  }

  private func json(ofState state: Int) -> JSON {
    let details: [JSON] = drawing.nodes[state].lines.dropFirst().map(JSON.printable)

    return JSON([
      "name": .printable(machine.name(ofSource: state)),
      "parent": machine.states[state].parent.map(JSON.int),
      "inherits": reactions.map { .ints($0.inherited(by: state)) },
      "details": details.isEmpty ? nil : .array(details),
    ])
  }

  private func json(ofTransition index: Int) -> JSON {
    let transition: Machine.Transition = machine.transitions[index]
    let event: String = transition.eventLabel(showsStar: showsStar)
    let parts: [String?] = [event, transition.guardLabel, transition.actionsLabel]
    let label: String = parts.compactMap(\.self).joined(separator: " ")

    let mark: Coverage.Mark = subject.coverage.items[index]
    let look = Diagram.Look(mark.standing)
    let tests: String = look == .covered ? mark.notes.joined(separator: ", ") : look.meaning

    return JSON([
      "from": .int(transition.source),
      "to": .ints(transition.targets),
      "event": .printable(event),
      "label": .printable(subject.changePrefix(of: index) + label),
      "look": .string(look.name),
      "tested": .printable("\(look.glyph) \(tests) · \(transition.position.fileAndLine)"),
    ])
  }
}

extension JSON {
  fileprivate static func printable(_ text: String) -> JSON { .string(Spelling.printable(text)) }
}
