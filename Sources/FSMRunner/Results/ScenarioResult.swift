import FSMModel

/// How one scenario, or one recorded assertion, went.
package struct ScenarioResult {
  package enum Outcome {
    case passed
    case stopped(by: Finding)
    /// It was not run, or not to its end, for this reason.
    case unchecked(String)
  }

  package var name: Name
  package var outcome: Outcome = .passed
  /// The start, and then each event, as far as it got.
  package var steps: [CoveredParts] = []

  package var verdict: Verdict {
    switch outcome {
    case .passed: .passed
    case .stopped(let finding): finding.code.verdict
    case .unchecked: .inconclusive
    }
  }

  /// The finding that stopped it.
  package var finding: Finding? {
    guard case .stopped(let finding) = outcome else { return nil }
    return finding
  }

  /// Why it did not pass.
  package var failure: String? {
    switch outcome {
    case .passed: nil
    case .stopped(let finding): finding.message
    case .unchecked(let reason): reason
    }
  }
}

/// Why a scenario was not run.
enum ReasonNotRun {
  case keptHanging
  case discoveryStopped
  case halted
  case interrupted
  case notRecorded
}
