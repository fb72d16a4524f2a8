import FSMAnalysis
import FSMModel

/// What running tests showed. Evidence from several runs can be added together.
package struct Evidence {
  package var findings: [Finding] = []
  package var scenarios: [ScenarioResult] = []
  /// Everything that generated tests took.
  package var generated: Visit = .init()
  package var disagreements: [Disagreement] = []
  package var eventsSent: Int = 0
  package var compared: Aspects = []
  /// What the spec speaks of and the adapter does not show.
  package var unseen: [String] = []
  package var ranGeneratedTests: Bool = false
}

package struct ScenarioResult {
  package var name: Name
  package var verdict: Verdict = .passed
  /// The start, and then each event, as far as it got.
  package var steps: [Visit] = []
  /// Why it did not pass.
  package var failure: String?
}

/// The parts of a model that one step, or many, went through.
package struct Visit {
  package var label: String = ""
  package var transitions: [Int] = []
  package var states: [Int] = []
  package var rules: [RuleFiring] = []
  /// The innermost states that are active afterwards.
  package var leaves: [Int] = []

  mutating func formUnion(_ other: Visit) {
    (transitions, states, rules) = (
      (transitions + other.transitions).distinct, (states + other.states).distinct,
      (rules + other.rules).distinct
    )
  }
}

/// Where on the graph an implementation went wrong.
package struct Disagreement: Hashable {
  /// A move or outcome that the implementation made and the spec lacks.
  package struct Stray: Hashable {
    package var from: Int
    package var label: String
    /// The name of a state or outcome, which the spec may not have.
    package var to: String
  }

  /// The transitions of each event on the way there. Only the first disagreement of a fault has them.
  package var path: [[Int]] = []
  /// The transitions or rules on which it disagreed.
  package var failed: [Int] = []
  package var failedStates: [Int] = []
  package var strays: [Stray] = []
}
