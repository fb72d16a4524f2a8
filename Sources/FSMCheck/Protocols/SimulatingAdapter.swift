import FSMModel

/// Something that can be done to a running instance.
package enum Move<Event> {
  case send(Event)
  case wait(Milliseconds)
  case answer(call: Int, CallResult)
  case together([Move])

  /// The events that it sends, in order.
  package var events: [Event] {
    switch self {
    case .send(let event): [event]
    case .wait, .answer: []
    case .together(let moves): moves.flatMap(\.events)
    }
  }
}

/// An adapter that runs its instances with a clock and a scheduler of its own.
package protocol SimulatingAdapter<Instance, Event>: MachineAdapter {
  /// What this simulation cannot check, if that is more than usual.
  var note: String? { get async }

  func start(following schedule: Schedule?) async throws -> Instance

  /// - Returns: Whether an event was accepted, or `nil` if there is no telling.
  func make(_ move: Move<Event>, on instance: Instance, following schedule: Schedule?) async throws
    -> Bool?
}

/// Thrown where an implementation does not come to rest.
package struct Restlessness: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}
