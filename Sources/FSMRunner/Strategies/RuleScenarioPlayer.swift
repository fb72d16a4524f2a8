import FSMModel

/// Plays a rule set's scenario: on the rules alone, or on them and the implementation together.
struct RuleScenarioPlayer {
  enum Ending {
    case held
    /// The rules do not bear the scenario out.
    case broken(Finding)
    /// The implementation gave something else, at this line.
    case failed(RuleFailure, at: SourcePosition)
  }

  /// With none, the scenario is all that is known of the rule set.
  private let ruleSet: RuleSet?
  /// With none, the rules are played alone.
  private let tester: RuleTester?
  private let wording: RuleWording
  /// Holds the last inputs and grades, which `expect` speaks of.
  private var evaluator: Evaluator = .init()
  /// The rules that each evaluation fired.
  private(set) var steps: [CoveredParts] = []

  init(wording: RuleWording, tester: RuleTester?) {
    ruleSet = wording.ruleSet
    self.wording = wording
    self.tester = tester
  }

  mutating func play(_ scenario: Scenario) async throws(Finding) -> Ending {
    for line in scenario.steps {
      var problem: RuleScenarioProblem?
      switch line.step {
      case .expect(let claim) where (try? evaluator.holds(claim)) != true:
        problem = .falseClaim(claim)
      case .evaluate(let inputs, let outcomes, let grades):
        var expected = RuleResult(outcomes: outcomes, grades: grades)
        problem = evaluateRules(on: inputs, replacing: &expected)
        guard problem == nil else { break }

        if let failure = try await tester?.evaluate(inputs, expecting: expected) {
          return .failed(failure, at: line.position)
        }
        steps.append(CoveredParts(firing: expected, for: inputs, wording: wording))
      default:
        break
      }

      if let problem {
        return .broken(
          wording.finding(
            for: problem, in: scenario, at: line.position, inputs: evaluator.arguments)
        )
      }
    }
    return .held
  }

  /// Replaces what the scenario wants with the rules' whole result, if the two agree.
  private mutating func evaluateRules(
    on inputs: [String: Value], replacing wanted: inout RuleResult
  ) -> RuleScenarioProblem? {
    evaluator.arguments = inputs

    let given: RuleResult
    do {
      given = try ruleSet?.evaluate(inputs) ?? wanted
    } catch {
      return .faultyRules(error)
    }

    wanted.shape = given.shape
    let reply = RuleReply(outcomes: given.outcomes, grades: given.grades)
    guard RuleDifference(reply, from: wanted).isEmpty else {
      return .wrongOutcomes(given: given, wanted: wanted)
    }
    evaluator.grades = given.grades
    wanted = given
    return nil
  }
}
