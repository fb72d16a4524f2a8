import FSMAnalysis
import FSMModel

/// Where an implementation of a machine first parted from its spec.
struct Failure {
  enum Symptom {
    case mismatch(Aspects, MachineReply)
    case wrongCalls(CallDifference, MachineReply)
    case breakdown(Breakdown)
  }

  let symptom: Symptom
  /// The steps that went well, from the start.
  let earlierSteps: [Expectation]
  /// Every way in which the spec allowed the next step to go. There is at least one.
  let alternatives: [Expectation]

  init(_ symptom: Symptom, after earlierSteps: [Expectation], expecting alternatives: [Expectation])
  {
    self.symptom = symptom
    self.earlierSteps = earlierSteps
    self.alternatives = alternatives
  }

  /// The step that went wrong, as the spec has it.
  var expected: Expectation { alternatives[0] }

  /// The test that shows it.
  var path: Path { earlierSteps.map(\.stimulus) + [expected.stimulus] }

  /// The number of stimuli in `path`.
  var length: Int { earlierSteps.count + 1 }

  var observation: Observation {
    switch symptom {
    case .mismatch(_, let reply), .wrongCalls(_, let reply): .machine(reply)
    case .breakdown(let breakdown): .breakdown(breakdown)
    }
  }

  var reply: MachineReply? { observation.machineReply }
  var breakdown: Breakdown? { observation.breakdown }

  var callDifference: CallDifference? {
    guard case .wrongCalls(let difference, _) = symptom else { return nil }
    return difference
  }

  /// Whether another run went wrong at the same step with the same reply, or with none.
  func isRepeated(by other: Failure?) -> Bool {
    other?.path == path && other?.reply == reply && other?.callDifference == callDifference
  }
}
