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
  /// How soon the goal must be met.
  package var allowance: Allowance?
  package var position: SourcePosition

  package init(
    name: String?, _ form: Form, within allowance: Allowance? = nil, at position: SourcePosition
  ) {
    self.name = name
    self.form = form
    self.allowance = allowance
    self.position = position
  }

  package var mostSteps: Int? {
    guard case .steps(let steps) = allowance else { return nil }
    return steps
  }

  package var mostTime: Milliseconds? {
    guard case .time(let time) = allowance else { return nil }
    return time.constant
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
    return Requirement<Other>(name: name, mapped, within: allowance, at: position)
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

    guard let allowance else { return claim }
    return "\(claim) within \(allowance)"
  }
}

/// What follows `within`.
package enum Allowance: Sendable, CustomStringConvertible {
  case steps(Int)
  /// A constant.
  case time(Delay)

  package var description: String {
    switch self {
    case .steps(let count): "\(count) \(count == 1 ? "step" : "steps")"
    case .time(let time): time.description
    }
  }
}
