import FSMModel

/// Something that can be done to an implementation.
enum Stimulus: Hashable {
  /// Replaces the instance with a fresh one.
  case start
  /// An event, a wait, an answer, or several events together.
  case send(NumberedEvent)
  /// Asks a rule set for its outcomes.
  case evaluate([String: Value])

  /// The event that it sends, if it sends one.
  var event: Signal? {
    switch self {
    case .send(let event): event.signal
    case .start, .evaluate: nil
    }
  }

  /// What it has in common with those that differ from it only in their arguments.
  var name: String {
    switch self {
    case .start: "start"
    case .send(let event): event.signal.title
    case .evaluate: "evaluate"
    }
  }

  var isStart: Bool {
    guard case .start = self else { return false }
    return true
  }

  /// The name of the call, if it answers a stale one.
  func staleCall(of machine: Machine) -> String? {
    guard let event, event.isStale else { return nil }
    return machine.answers[event.name]?.call
  }

  var isWait: Bool { event?.time != nil }

  var isTogether: Bool { event?.isTogether == true }

  /// The stimulus as the adapter protocol has it. An answer needs the id of its call, which
  /// `CallLedger` knows.
  func request(to subject: String) -> AdapterRequest {
    switch self {
    case .start: .start(subject: subject)
    case .send(let event): event.request
    case .evaluate(let inputs): .evaluate(subject: subject, inputs: inputs)
    }
  }
}

/// The stimuli of one test, in order. A machine's test begins with the start.
typealias Path = [Stimulus]

extension Path {
  /// The events that it sends.
  var events: [Signal] { compactMap(\.event) }
}
