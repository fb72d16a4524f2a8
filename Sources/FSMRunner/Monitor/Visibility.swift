import FSMAnalysis
import FSMModel

/// What an adapter has let a monitor compare so far. A pass means only as much as this says.
struct Visibility {
  private(set) var atStart: Aspects = []
  private(set) var afterEvents: Aspects = []
  /// The keys of the data that was shown.
  private(set) var variables: Set<String> = []
  /// Whether an event has been answered with outputs. From then on, leaving them out means none.
  private(set) var showsOutputs: Bool = false
  /// Whether an event that should have emitted something was answered with no word of outputs.
  private(set) var missedOutputs: Bool = false
  /// Whether the state is a struct or a class, whose name may say nothing.
  private(set) var showsRecord: Bool = false
  /// The first event whose reply left the state out, which is fine only if all of them do.
  private(set) var firstWithoutState: Expectation?

  var compared: Aspects { atStart.union(afterEvents) }

  mutating func note(_ comparison: Comparison, of reply: MachineReply, to expected: Expectation) {
    if let data = reply.data {
      variables.formUnion(data.keys)
    }
    guard !expected.stimulus.isStart else {
      atStart.formUnion(comparison.compared)
      return
    }

    afterEvents.formUnion(comparison.compared)
    if reply.shape == .record { showsRecord = true }
    if reply.outputs != nil { showsOutputs = true }
    if reply.outputs == nil, !expected.step.outputs.isEmpty { missedOutputs = true }
    if reply.states == nil, firstWithoutState == nil { firstWithoutState = expected }
  }
}
