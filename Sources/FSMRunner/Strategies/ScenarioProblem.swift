import FSMModel

/// Why a scenario does not hold, or cannot be played.
enum ScenarioProblem {
  case cannotStart(Finding)
  /// The model cannot finish the step that sending this would take.
  case faultyStep(Stimulus, Finding)
  /// No transition takes it, though some take the others.
  case noTransition(Stimulus, others: [Stimulus])
  /// The spec left a choice, and the implementation did not take the event.
  case notTaken(Stimulus, in: [String])
  case notRejected(Stimulus, in: [String])
  /// It answers a live or a stale call, and there is no such call.
  case noCall(named: String, for: Stimulus)
  case wrongStates(Stimulus, wanted: [Int])
  case wrongOutputs(Stimulus, emitted: [Signal], wanted: [Signal])
  case falseClaim(Expr)
  case inputsForAMachine

  /// No transition, or more than one, leads to the next state of a walk.
  case noSingleTransition(to: Int, count: Int, on: [Stimulus])
  case ledElsewhere(thanTo: Int)

  case noWay(to: Int)
  /// With no limit, it was the arguments that it did not try all of.
  case searchGaveUp(on: Int, limit: Int?)
  case keptAvoiding(Int)
}

/// Why a scenario of a rule set does not hold.
enum RuleScenarioProblem {
  case falseClaim(Expr)
  case faultyRules(Finding)
  case wrongOutcomes(given: RuleResult, wanted: RuleResult)
}
