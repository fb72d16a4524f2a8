import FSMAnalysis
import FSMModel

/// Evidence as a run record holds it. Transitions, states and rules go by name, so that moving
/// lines of a spec changes nothing.
struct RecordedEvidence {
  struct Parts {
    struct Rule {
      let ruleSet: String
      let name: String
    }

    var label: String
    var transitions: [String]
    var entered: [String]
    var active: [String]
    var rules: [Rule]
  }

  struct Scenario {
    var name: String
    /// Identifies what the scenario said, so that the record of an edited one is not believed.
    var fingerprint: String?
    var verdict: Verdict
    var failure: String?
    /// The index of the finding that stopped it.
    var finding: Int?
    var steps: [Parts]
  }

  struct Entry {
    /// Its position has only the base name of its file.
    var finding: Finding
    /// The transition or rule that it is on.
    var item: String?
  }

  struct Disagreement {
    struct Stray {
      let from: String
      let label: String
      let to: String
    }

    var path: [[String]]
    var failed: [String]
    var states: [String]
    var strays: [Stray]
  }

  var eventsSent: Int
  var compared: Aspects
  var unseen: [String]
  /// There is none if no tests were generated.
  var generated: Parts?
  var scenarios: [Scenario]
  var findings: [Entry]
  var disagreements: [Disagreement]
}
