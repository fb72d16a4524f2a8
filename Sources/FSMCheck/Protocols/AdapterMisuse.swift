/// The adapter, rather than the implementation, cannot do what was asked of it.
package enum AdapterMisuse: Error {
  case noAdapter(SubjectKind, subject: String)
  case neverStarted
  case startFailed
  case unknownEvent(String, known: [String])
  case noMatchingSample(Signal, samples: [Signal])
  case missingArgument(String, given: [String])
  case unreadableArgument(String, wanted: Any.Type, given: Value)
  case enteredWrongType(given: Any.Type, wanted: Any.Type)
  case tooLarge(String)
  case notSimulated
  case noPendingCall(Int)
  case neverReturned(closure: String)
  case simulatedSink
  /// A simulation cannot answer for what the code does, for the reason given.
  case outOfControl(String)
}

extension AdapterMisuse: CustomStringConvertible {
  /// Enough samples to show their form.
  private static let shownSampleCount: Int = 4

  package var description: String {
    switch self {
    case .noAdapter(let kind, let subject):
      "there is no adapter for a \(kind.noun) named \(Spelling.cited(subject))"
    case .neverStarted:
      #"there is no instance; send "start" first"#
    case .startFailed:
      "the instance did not start"
    case .unknownEvent(let name, let known):
      "the adapter has no event \(Spelling.cited(name))" + NearestName.hint(name, known)
    case .noMatchingSample(let event, let samples):
      """
      the adapter cannot make \(event), \
      as its samples are \(Array(samples.prefix(Self.shownSampleCount)).spelled); \
      add it to 'events', or build it with .event(\(Spelling.quoted(event.name))) { … }
      """
    case .missingArgument(let name, let given):
      "the adapter reads \(Spelling.cited(name)), which the spec does not give"
        + NearestName.hint(name, given)
    case .unreadableArgument(let name, let wanted, let given):
      "the adapter reads \(Spelling.cited(name)) as \(wanted), but the spec gives \(given)"
    case .tooLarge(let excess):
      "\(excess); show less of it, with .data { … } for a state"
    case .notSimulated:
      "only a SimulatedAdapter has a clock, calls and schedules"
    case .noPendingCall(let id):
      "no pending call has the id \(id)"
    case .neverReturned(let closure):
      """
      the adapter's '\(closure)' is still suspended when all else is at rest; \
      start whatever waits for a call or for time in a Task
      """
    case .simulatedSink:
      "a SimulatedAdapter cannot come back from a sink state; keep such events out with .enabled"
    case .outOfControl(let cause):
      cause
    case .enteredWrongType(let given, let wanted):
      "the recorder's entered(_:) was given \(given), but the states are \(wanted)"
    }
  }
}
