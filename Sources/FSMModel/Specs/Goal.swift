/// What a requirement waits for: a state, a test or an output, or any one of several.
package struct Goal<State: Sendable>: Sendable {
  package enum Alternative: Sendable {
    case state(State)
    /// It is met in a configuration, and not on the way to one.
    case test(Expr)
    /// An output of this name, or of a dotted name under it.
    case output(String)
  }

  package var alternatives: [Alternative]

  package init(_ alternatives: [Alternative]) {
    self.alternatives = alternatives
  }

  /// Its state, if it is no more than that.
  package var onlyState: State? {
    guard alternatives.count == 1, case .state(let state) = alternatives[0] else { return nil }
    return state
  }

  /// The goal as a spec writes it.
  package func spelled(_ spell: (State) -> String) -> String {
    let spellings: [String] = alternatives.map { alternative in
      switch alternative {
      case .state(let state): spell(state)
      case .test(let test): "(\(test))"
      case .output(let name): "emit \(Spelling.dottedName(name))"
      }
    }
    return spellings.joined(separator: " or ")
  }

  func map<Other>(
    states mapState: (State) throws -> Other, tests mapTest: (Expr) throws -> Expr
  ) rethrows -> Goal<Other> {
    let mapped: [Goal<Other>.Alternative] = try alternatives.map { alternative in
      switch alternative {
      case .state(let state): .state(try mapState(state))
      case .test(let test): .test(try mapTest(test))
      case .output(let name): .output(name)
      }
    }
    return Goal<Other>(mapped)
  }
}
