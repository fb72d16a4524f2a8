extension Machine {
  /// Every way in which the machine can start.
  package func starts() -> [Step] { outcomes(from: nil, on: nil) }

  /// Every way in which an event can turn out. An event that no transition takes gives one step that changes nothing.
  package func steps(from configuration: Configuration, on event: FSMSignal) -> [Step] {
    outcomes(from: configuration, on: event)
  }

  /// The same for an event from outside the spec, which is not taken if its arguments do not fit.
  package func steps(from configuration: Configuration, onForeign event: FSMSignal) -> [Step] {
    var admitted: FSMSignal = event
    for parameter in self.event(named: event.name)?.parameters ?? [] {
      guard let value = parameter.type.admit(event.arguments[parameter.name.text] ?? .null) else {
        return [Step(configuration: configuration)]
      }
      admitted.arguments[parameter.name.text] = value
    }
    return steps(from: configuration, on: admitted)
  }

  /// The data work of the first way in which an event can turn out.
  package func trace(from configuration: Configuration, on event: FSMSignal) -> StepTrace {
    var run = Macrostep(self, from: configuration, choices: Choices())
    run.trace = StepTrace()
    let step: Step? = run.finish(event)
    var trace: StepTrace = run.trace ?? StepTrace()
    if step == nil || step?.fault != nil || run.choices.made > 0 { trace.isComplete = false }
    return trace
  }

  /// The innermost states that a step entered and left again.
  package func statesPassed(by route: Route) -> [Int] {
    route.stages.indices.flatMap { index in
      route.stages[index].entered.filter { state in
        states[state].isLeaf && !states[state].kind.isPseudo
          && route.stages[(index + 1)...].contains { $0.exited.contains(state) }
      }
    }
  }

  private func outcomes(from configuration: Configuration?, on event: FSMSignal?) -> [Step] {
    var steps: [Step] = []
    var choices = Choices()
    var work = 0
    for _ in 0..<Limits.alternatives where work < 10 * Limits.microsteps {
      var run = Macrostep(self, from: configuration, choices: choices)
      if let step = run.finish(event) { steps.append(step) }
      // One way that never ends is enough to know, and the others may be as long.
      if steps.last?.fault?.code == .autoLoop { return steps }
      (choices, work) = (run.choices, work + run.step.route.transitions.count)
      guard choices.advance() else { return steps.isEmpty ? [run.failed(run.endlessLoop)] : steps }
    }
    let cause = "one event can turn out in too many ways to follow them all"
    return steps + [
      Macrostep(self, from: configuration, choices: choices).failed(
        Finding(.limit, cause, at: name.position))
    ]
  }
}
