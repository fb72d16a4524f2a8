import FSMModel

/// Where on the graph an implementation went wrong.
package struct Disagreement: Hashable {
  /// A step or an outcome that the implementation has and the spec lacks.
  package struct Stray: Hashable {
    package var from: Int
    package var label: String
    /// The name of a state or outcome, which the spec may not have.
    package var to: String
  }

  /// The transitions of each event on the way there. Only a fault's first disagreement has them.
  package var path: [[Int]] = []
  /// The transitions or rules on which it disagreed.
  package var failed: [Int] = []
  package var failedStates: [Int] = []
  package var strays: [Stray] = []

  package init(
    path: [[Int]] = [], failed: [Int] = [], failedStates: [Int] = [], strays: [Stray] = []
  ) {
    self.path = path
    self.failed = failed
    self.failedStates = failedStates
    self.strays = strays
  }
}

extension Fault {
  /// A fault that shows everywhere would bury the graph, so only this many more draw their strays.
  private static let mostOtherStrays: Int = 5

  func disagreements(on machine: Machine) -> [Disagreement] {
    let others: [Disagreement] = elsewhere.enumerated().map { index, failure in
      var other: Disagreement = failure.disagreement(on: machine)
      other.path = []
      if index >= Self.mostOtherStrays { other.strays = [] }
      return other
    }
    return [failure.disagreement(on: machine)] + others
  }
}

extension Failure {
  func disagreement(on machine: Machine) -> Disagreement {
    let steps: [Expectation] = earlierSteps.dropFirst() + [expected]
    var result = Disagreement(path: steps.map(\.step.route.transitions))

    guard let source = earlierSteps.last?.step.configuration.leaves.first else {
      result.failedStates = expected.step.configuration.leaves
      return result
    }

    let event: String = expected.stimulus.name
    result.failed = alternatives.compactMap(\.step.route.transitions.first)
    let strayTarget: String? = reply?.states?.first { !expected.stateNames.contains($0) }
    if let strayTarget, reply?.accepted != false {
      result.strays = [Disagreement.Stray(from: source, label: event, to: strayTarget)]
    } else if result.failed.isEmpty {
      // There is no arrow to mark, so the state is marked and gets a loop.
      let label: String = Wording.label(of: event, endingIn: breakdown)
      result.failedStates = [source]
      result.strays = [
        Disagreement.Stray(from: source, label: label, to: machine.states.name(of: source))
      ]
    }
    return result
  }
}

extension RuleFault {
  func disagreement(on ruleSet: RuleSet?) -> Disagreement {
    guard let ruleSet else { return Disagreement() }

    let known: Set<String> = Set(ruleSet.outcomeNames)
    let extra: [String] = failure.difference?.extra.map(\.name) ?? []
    let strays: [Disagreement.Stray] = extra.filter { !known.contains($0) }.map { outcome in
      Disagreement.Stray(from: StateTree.root, label: "", to: outcome)
    }
    return Disagreement(failed: suspects(in: ruleSet), strays: strays)
  }
}
