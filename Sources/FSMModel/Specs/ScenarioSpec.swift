/// A scenario as it was written.
package struct ScenarioSpec: Sendable {
  package enum Step: Sendable {
    case send(SignalTemplate, states: [StateReference], outputs: [SignalTemplate]?)
    case reject(SignalTemplate)
    case walk([StateReference])
    case reach(StateReference)
    case expect(Expr)
    case run(Name)
    case evaluate([SignalTemplate.Argument], outcomes: [(signal: SignalTemplate, grade: Double?)])
  }

  package var name: Name
  package var subject: Name?
  package var steps: [(step: Step, position: SourcePosition)] = []

  package init(name: Name, subject: Name?) {
    self.name = name
    self.subject = subject
  }
}
