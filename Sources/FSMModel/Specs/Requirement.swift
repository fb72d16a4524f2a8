/// Something that must hold on every path of a machine.
///
/// `State` is a `StateReference` as it is written, and an index once the machine is linked.
package struct Requirement<State: Sendable>: Sendable {
  package enum Form: Sendable {
    /// Some path gets to the state.
    case canReach
    /// The state stays reachable from every reachable configuration.
    case canAlwaysReach
    /// Every path gets to the state.
    case eventually
    /// No path gets to the first state without passing the second.
    case onlyAfter
    /// No path has the states in a row.
    case never
    /// The condition is true in every reachable configuration.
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
    case .never: "never \(names.joined(separator: " -> "))"
    case .always(let expression): "always \(expression)"
    }
  }
}
