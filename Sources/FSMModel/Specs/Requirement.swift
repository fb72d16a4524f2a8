/// Something that must hold on every path of a machine.
package struct Requirement<State: Sendable>: Sendable {
  package enum Form: Sendable {
    case canReach, canAlwaysReach, eventually
    /// Its states are the later one, then the earlier one.
    case onlyAfter
    case never
    case always(Expr)
  }

  package var name: String?
  package var form: Form
  package var states: [State]
  package var position: SourcePosition

  package init(name: String?, _ form: Form, _ states: [State], at position: SourcePosition) {
    self.name = name
    self.form = form
    self.states = states
    self.position = position
  }

  /// What follows `require` and its name.
  package func spelled(_ spell: (State) -> String) -> String {
    let names: [String] = states.map(spell)
    return switch form {
    case .canReach: "can reach \(names[0])"
    case .canAlwaysReach: "can always reach \(names[0])"
    case .eventually: "eventually \(names[0])"
    case .onlyAfter: "\(names[0]) only after \(names[1])"
    case .never: "never " + names.joined(separator: " -> ")
    case .always(let expression): "always \(expression)"
    }
  }
}
