/// Something that must hold on every path of a machine.
///
/// `State` is a `StateReference` as it is written, and an index once the machine is linked.
package struct Requirement<State: Sendable>: Sendable {
  package enum Form: Sendable {
    /// Some path gets to the goal.
    case canReach(Goal<State>)
    /// The goal stays reachable from every reachable configuration.
    case canAlwaysReach(Goal<State>)
    /// Every path gets to the goal.
    case eventually(Goal<State>)
    /// Every path from a point where the first is met gets to the second.
    case leadsTo(Goal<State>, Goal<State>)
    /// No path gets to the first state without passing the second.
    case onlyAfter(State, State)
    /// No path has the states in a row.
    case never([State])
    /// The condition is true in every reachable configuration.
    case always(Expr)
  }

  package var name: String?
  package var form: Form
  /// The most events that it may take to get to the goal.
  package var mostSteps: Int?
  package var position: SourcePosition

  package init(
    name: String?, _ form: Form, within mostSteps: Int? = nil, at position: SourcePosition
  ) {
    self.name = name
    self.form = form
    self.mostSteps = mostSteps
    self.position = position
  }

  /// The states that it names, other than inside its tests.
  package var states: [State] {
    var states: [State] = []
    _ = map(states: { states.append($0) }, tests: { $0 })
    return states
  }

  /// Every expression in it.
  package var tests: [Expr] {
    var tests: [Expr] = []
    _ = map(
      states: { $0 },
      tests: { test in
        tests.append(test)
        return test
      })
    return tests
  }

  /// The same requirement, with something else for each of its states and tests.
  package func map<Other>(
    states state: (State) throws -> Other, tests test: (Expr) throws -> Expr
  ) rethrows -> Requirement<Other> {
    let mapped: Requirement<Other>.Form =
      switch form {
      case .canReach(let goal): .canReach(try goal.map(states: state, tests: test))
      case .canAlwaysReach(let goal): .canAlwaysReach(try goal.map(states: state, tests: test))
      case .eventually(let goal): .eventually(try goal.map(states: state, tests: test))
      case .leadsTo(let cause, let goal):
        try .leadsTo(cause.map(states: state, tests: test), goal.map(states: state, tests: test))
      case .onlyAfter(let later, let earlier): try .onlyAfter(state(later), state(earlier))
      case .never(let states): .never(try states.map(state))
      case .always(let claim): .always(try test(claim))
      }
    return Requirement<Other>(name: name, mapped, within: mostSteps, at: position)
  }

  /// What follows `require` and its name.
  package func spelled(_ spell: (State) -> String) -> String {
    let claim: String =
      switch form {
      case .canReach(let goal): "can reach \(goal.spelled(spell))"
      case .canAlwaysReach(let goal): "can always reach \(goal.spelled(spell))"
      case .eventually(let goal): "eventually \(goal.spelled(spell))"
      case .leadsTo(let cause, let goal): "\(cause.spelled(spell)) leads to \(goal.spelled(spell))"
      case .onlyAfter(let later, let earlier): "\(spell(later)) only after \(spell(earlier))"
      case .never(let states): "never \(states.map(spell).joined(separator: " -> "))"
      case .always(let expression): "always \(expression)"
      }

    guard let mostSteps else { return claim }
    return "\(claim) within \(mostSteps) \(mostSteps == 1 ? "step" : "steps")"
  }
}
