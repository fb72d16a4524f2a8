/// A scenario as it was written.
package struct ScenarioSpec: Sendable {
  /// An outcome that a rule set should give, with its grade if one is written.
  package typealias Outcome = (signal: SignalTemplate, grade: Double?)

  package enum Step: Sendable {
    /// `x -> s, t emit a, b`. With no `emit` the outputs are `nil`, and may be any.
    case send(SignalTemplate, states: [StateReference], outputs: [SignalTemplate]?)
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
