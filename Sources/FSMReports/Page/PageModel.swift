import FSMModel
import FSMRunner

extension SubjectResult {
  /// What the page's script needs of a machine for its close views and its search. States and
  /// transitions are at the indices that their keys in the pictures have.
  var pageModel: JSON? {
    guard let machine else { return nil }

    let drawing: Diagram = MachineDiagram(machine, title: "", detail: .whole).diagram
    let showsStar: Bool = machine.showsStar
    let reactions = Reactions(of: machine)
    // Without its lists, the script shows all the transitions of the states round a state.
    let listsInherited: Bool = reactions.cost <= Grid.mostEntries

    let states: [JSON] = machine.states.indices.map { state in
      let details: [String] =
        state == StateTree.root ? [] : Array(drawing.nodes[state].lines.dropFirst())
      return JSON([
        "name": .string(Spelling.printable(machine.name(ofSource: state))),
        "parent": machine.states[state].parent.map(JSON.int),
        "inherits": listsInherited ? .ints(reactions.inherited(by: state)) : nil,
        "details": details.isEmpty ? nil : .strings(details.map(Spelling.printable)),
      ])
    }

    let transitions: [JSON] = zip(machine.transitions, coverage.items).enumerated().map {
      index, pair in
      let (transition, mark) = pair
      let look = Diagram.Look(mark.standing)
      let event: String = transition.eventLabel(showsStar: showsStar)
      let parts: [String?] = [
        changePrefix(of: index) + event, transition.guardLabel, transition.actionsLabel,
      ]
      let tested: String =
        mark.count > 0 && !mark.isFailed ? mark.notes.joined(separator: ", ") : look.meaning

      return JSON([
        "from": .int(transition.source),
        "to": .ints(transition.targets),
        "event": .string(Spelling.printable(event)),
        "label": .string(Spelling.printable(parts.compactMap(\.self).joined(separator: " "))),
        "look": .string(look.name),
        "tested": .string(
          Spelling.printable("\(look.glyph) \(tested) · \(transition.position.fileAndLine)")),
      ])
    }

    return JSON([
      "name": .string(Spelling.printable(name.text)),
      "states": .array(states),
      "transitions": .array(transitions),
    ])
  }
}
