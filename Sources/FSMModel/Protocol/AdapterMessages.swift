/// A subject that an adapter serves.
package struct SubjectOffer: Sendable, Equatable {
  package var name: String
  package var kind: SubjectKind
  /// A sample of each event, or `nil` if the adapter does not list them.
  package var events: [Signal]?
  /// The events that it can make only with the arguments of their samples.
  package var limitedToSamples: Set<String>
  /// Whether it takes `wait`.
  package var hasClock: Bool = false
  package var takesEventsTogether: Bool = false
  /// Whether a request can say in which order its tasks run.
  package var takesSchedules: Bool = false
  /// What the adapter cannot check, for the summary to say.
  package var note: String?

  package init(
    name: String, kind: SubjectKind, events: [Signal]? = nil, limitedToSamples: Set<String> = []
  ) {
    self.name = name
    self.kind = kind
    self.events = events
    self.limitedToSamples = limitedToSamples
  }

  /// Whether the adapter can make an event with these arguments, as far as it says.
  package func canMake(_ event: Signal) -> Bool {
    !limitedToSamples.contains(event.name) || events?.contains(where: event.names) == true
  }
}

/// What the runner asks of an adapter. It is indirect, so that a copy is one reference.
package indirect enum AdapterRequest: Sendable, Hashable {
  /// Asks which subjects it serves.
  case hello
  /// Replaces the current instance with a fresh one of this machine.
  case start(subject: String)
  /// Sends an event to the current instance.
  case send(Signal)
  /// Moves the current instance's clock on.
  case wait(Milliseconds)
  /// Ends the pending call that has this id.
  case answer(call: Int, CallResult)
  /// Begins several events and answers before any of them has run.
  case together([AdapterRequest])
  /// One of the above, with its tasks run in a certain order.
  case scheduled(AdapterRequest, Schedule)
  /// Runs a rule set afresh.
  case evaluate(subject: String, inputs: [String: Value])
}

/// What an adapter answers. There is one reply for each request.
///
/// Each case is one reference, so that a copy is cheap.
package enum AdapterReply: Sendable, Equatable {
  case subjects([SubjectOffer])
  case machine(MachineReply)
  indirect case rules(RuleReply)
  /// The implementation threw.
  indirect case error(String)
  /// The implementation did not come to rest.
  indirect case restless(String)
  /// The adapter could not put the request to the implementation at all.
  indirect case unusable(String)
}

/// What kind of value a state is, where that keeps its name from saying much.
package enum StateShape: String, Sendable {
  /// A struct or a class that is always named after its one type. Its data says what it is in.
  case record
  /// An array, which may be a stack or have one state for each region. Its elements are data too.
  case array

  /// The name of the data that holds an array's elements, or stands for the state of a record.
  package static let dataName: String = "state"
}

package struct PendingCall: Sendable, Hashable {
  /// Ids count from 1 in each instance.
  package let id: Int
  package let call: Signal

  package init(id: Int, call: Signal) {
    self.id = id
    self.call = call
  }
}

/// What a rule set gave for one set of inputs.
package struct RuleReply: Sendable, Equatable {
  package var outcomes: [Signal]
  /// The grade of each fact, or `nil` if the adapter shows none.
  package var grades: [String: Double]?

  package init(outcomes: [Signal], grades: [String: Double]? = nil) {
    self.outcomes = outcomes
    self.grades = grades
  }
}
