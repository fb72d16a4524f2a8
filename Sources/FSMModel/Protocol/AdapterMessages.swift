/// A subject that an adapter serves.
package struct SubjectOffer: Sendable, Equatable {
  package var name: String
  package var kind: SubjectKind
  /// A sample of each event, or `nil` if the adapter does not list them.
  package var events: [FSMSignal]?
  /// The events that it can make only with the arguments of their samples.
  package var limitedToSamples: Set<String>

  package init(
    name: String, kind: SubjectKind, events: [FSMSignal]? = nil, limitedToSamples: Set<String> = []
  ) {
    self.name = name
    self.kind = kind
    self.events = events
    self.limitedToSamples = limitedToSamples
  }

  /// Whether the adapter can make an event with these arguments, as far as it says.
  package func canMake(_ event: FSMSignal) -> Bool {
    !limitedToSamples.contains(event.name) || events?.contains(where: event.names) == true
  }
}

/// What the runner asks of an adapter.
package enum AdapterRequest: Sendable, Hashable {
  /// Asks which subjects it serves.
  case hello
  /// Replaces the current instance with a fresh one of this machine.
  case start(subject: String)
  /// Sends an event to the current instance.
  case send(FSMSignal)
  /// Runs a rule set afresh.
  case evaluate(subject: String, inputs: [String: FSMValue])
}

/// What an adapter answers. There is one reply for each request.
package enum AdapterReply: Sendable, Equatable {
  case subjects([SubjectOffer])
  case machine(MachineReply)
  case rules(RuleReply)
  /// The implementation threw.
  case error(String)
  /// The adapter could not put the request to the implementation at all.
  case unusable(String)
}

/// What an adapter saw of a machine. Whatever it cannot see is `nil`.
package struct MachineReply: Sendable, Hashable {
  package var accepted: Bool?
  /// The innermost active states, one for each region.
  package var states: [String]?
  /// The states passed through, in order.
  package var via: [String]?
  package var data: [String: FSMValue]?
  package var outputs: [FSMSignal]?

  package init(
    accepted: Bool? = nil,
    states: [String]? = nil,
    via: [String]? = nil,
    data: [String: FSMValue]? = nil,
    outputs: [FSMSignal]? = nil
  ) {
    self.accepted = accepted
    self.states = states
    self.via = via
    self.data = data
    self.outputs = outputs
  }
}

/// What a rule set gave for one set of inputs.
package struct RuleReply: Sendable, Equatable {
  package var outcomes: [FSMSignal]
  /// The grade of each fact, or `nil` if the adapter shows none.
  package var grades: [String: Double]?

  package init(outcomes: [FSMSignal], grades: [String: Double]? = nil) {
    self.outcomes = outcomes
    self.grades = grades
  }
}
