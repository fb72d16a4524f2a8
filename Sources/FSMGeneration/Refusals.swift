import FSMAnalysis
import FSMModel

extension Machine {
  /// The search runs in every build that changes a spec, so it is short and solves no guards.
  /// `fsmcheck check` goes much further.
  private static let mostStepsSearched: Int = 30_000

  /// An `unsupported` error for each thing in the machine that no code could stand for.
  var refusals: [Finding] {
    let written: [Finding] =
      freeChoices + branches + idleTransitions + untypedValues + intricateRuleSets
    return (written.isEmpty ? stepsWithNoOneEnding : written).distinct
  }

  private var freeChoices: [Finding] {
    transitions.compactMap { transition in
      if transition.alternatives.count > 1 {
        return refusal(
          "code cannot choose freely; replace 'or' with guards", at: transition.position)
      }
      return transition.condition.assumption.map { assumption in
        let advice = "in .fsm, make it an 'if' on a variable or an argument"
        return refusal(
          "code cannot evaluate \(Spelling.cited(assumption)); \(advice)", at: transition.position)
      }
    }
  }

  private var branches: [Finding] {
    let places: [(actions: [Action], position: SourcePosition)] =
      transitions.map { ($0.actions, $0.position) }
      + states.map { ($0.entry + $0.exit, $0.name.position) }

    return places.filter { $0.actions.contains { $0.branchCondition != nil } }.map { place in
      refusal(
        "there is no code for 'when'; write a guarded transition for each branch",
        at: place.position)
    }
  }

  private var idleTransitions: [Finding] {
    transitions.filter(\.isTakenOnce).map { transition in
      let message =
        "there is no code for an 'auto' that changes nothing; move its actions to an event"
      return refusal(message, at: transition.position)
    }
  }

  private var untypedValues: [Finding] {
    declarations.filter { $0.type.innermost.kind == .any }.map { declared in
      let message = "\(declared.name.cited) is \(declared.type), but in Swift it needs one type"
      return refusal(message, at: declared.name.position)
    }
  }

  /// Generated code knows a rule set's outcomes only as a set of names.
  private var intricateRuleSets: [Finding] {
    consultedRuleSets.compactMap { rules in
      let cause: String
      if !rules.feeds.isEmpty {
        cause = "is fed by another rule set"
      } else if rules.policy.isSingleHit || rules.policy == .all {
        return nil
      } else {
        cause = rules.policy == .chain ? "is a chain" : "has the policy '\(rules.policy.rawValue)'"
      }

      let advice = "work it out in the app, and pass its result as an argument"
      return refusal("\(rules.name.cited) \(cause); \(advice)", at: rules.name.position)
    }
  }

  /// Transitions that are enabled together, and those that go on for ever.
  private var stepsWithNoOneEnding: [Finding] {
    let samples: [Signal] = Alphabet(self).inputs
    let configurations: Int = 1 + Self.mostStepsSearched / (1 + samples.count)
    let graph = StateGraph(
      exploring: self, alphabet: Alphabet(inputs: samples), limit: configurations)

    return graph.obstacles.filter { $0.code == .overlap || $0.code == .autoLoop }.map { found in
      var refusal: Finding = found
      refusal.code = .unsupported
      return refusal
    }
  }

  private func refusal(_ message: String, at position: SourcePosition) -> Finding {
    Finding(.unsupported, message, at: position)
  }
}
