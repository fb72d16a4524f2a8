/// A scenario as it was written.
package struct ScenarioSpec: Sendable {
  /// An outcome that a rule set should give, with its grade if one is written.
  package typealias Outcome = (signal: SignalTemplate, grade: Double?)

  /// What a step does, if that is not to send one event.
  package enum Move: Sendable {
    /// `wait 5s`
    case wait(Milliseconds)
    /// `stale x.success`
    case stale(Name, place: Int)
    /// `x & y`
    case together([SignalTemplate])
  }

  package enum Step: Sendable {
    /// `x -> s, t emit a, b`. With no `emit` the outputs are `nil`, and may be any.
    case send(SignalTemplate, states: [StateReference], outputs: [SignalTemplate]?)
    /// The same, with a move in place of the event.
    case make(Move, states: [StateReference], outputs: [SignalTemplate]?)
    /// `schedule 1, 0, 2`, for the step that follows.
    case schedule([Int])
    /// `x rejected`
    case reject(SignalTemplate)
    /// `-> s -> t`
    case walk([StateReference])
    /// `reach s`
    case reach(StateReference)
    /// `expect n == 1`
    case expect(Expr)
    /// `run "name"`
    case run(Name)
    /// `(n: 4) -> a, b`
    case evaluate([SignalTemplate.Argument], outcomes: [Outcome])
  }

  package var name: Name
  /// The machine or rule set that it is about.
  package var subject: Name?
  package var steps: [(step: Step, position: SourcePosition)] = []

  package init(name: Name, subject: Name?) {
    self.name = name
    self.subject = subject
  }
}

extension ScenarioSpec.Move: CustomStringConvertible {
  /// The move as a spec writes it.
  package var description: String {
    switch self {
    case .wait(let time): Signal.wait(time).description
    case .stale(let answer, let place): Signal.stale(answer.text, place: place).description
    case .together(let events): events.map(\.description).joined(separator: " & ")
    }
  }

  /// The events that it sends.
  package var events: [SignalTemplate] {
    guard case .together(let events) = self else { return [] }
    return events
  }
}
