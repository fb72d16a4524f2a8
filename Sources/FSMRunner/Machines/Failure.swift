import FSMAnalysis
import FSMModel

/// Where an implementation first parted from the spec.
struct Failure {
  enum Kind {
    case mismatch(Aspects, MachineReply)
    case breakdown(Breakdown)
  }

  var kind: Kind
  /// The start and the steps that went well.
  var before: [Move]
  /// What the spec allowed for the step that did not.
  var expected: [Move]

  var move: Move { expected[0] }
  var path: [Int] { (before + [move]).dropFirst().map(\.input) }
  var reply: MachineReply? { if case .mismatch(_, let reply) = kind { reply } else { nil } }
  var breakdown: Breakdown? { if case .breakdown(let breakdown) = kind { breakdown } else { nil } }
}
