/// `calls x in a`: the same as `state a calls x`, for a state that is declared elsewhere.
package struct CallSpec: Sendable {
  package var call: SignalTemplate
  /// None means the whole machine.
  package var state: StateReference?

  package init(_ call: SignalTemplate, state: StateReference?) {
    self.call = call
    self.state = state
  }
}

/// How a call ends. The raw value follows the call's name in the event that answers it.
package enum CallResult: String, Sendable, CaseIterable {
  case success, failure
}

/// What the event `lookUp.success` says.
package struct Answer: Hashable, Sendable {
  package let call: String
  package let result: CallResult

  package init(to call: String, _ result: CallResult) {
    self.call = call
    self.result = result
  }

  /// Both ways to answer a call.
  package static func all(to call: String) -> [Answer] {
    CallResult.allCases.map { Answer(to: call, $0) }
  }

  package var event: String { "\(call).\(result.rawValue)" }
}
