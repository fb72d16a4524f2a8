/// A subject that an adapter serves.
package struct SubjectOffer: Sendable, Equatable {
  package var name: String
  package var kind: SubjectKind
  /// A sample of each event, or `nil` if the adapter does not list them.
  package var events: [FSMSignal]?

  package init(name: String, kind: SubjectKind, events: [FSMSignal]? = nil) {
    self.name = name
    self.kind = kind
    self.events = events
  }
}

package enum AdapterRequest: Sendable, Hashable {
  case hello
  case start(subject: String)
  case send(FSMSignal)
  case evaluate(subject: String, inputs: [String: FSMValue])
}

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
  package var states: [String]?
  package var via: [String]?
  package var data: [String: FSMValue]?
  package var outputs: [FSMSignal]?

  package init(
    accepted: Bool? = nil, states: [String]? = nil, via: [String]? = nil,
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

package struct RuleReply: Sendable, Equatable {
  package var outcomes: [FSMSignal]
  package var grades: [String: Double]?

  package init(outcomes: [FSMSignal], grades: [String: Double]? = nil) {
    self.outcomes = outcomes
    self.grades = grades
  }
}
