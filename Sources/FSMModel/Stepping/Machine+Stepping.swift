extension Machine {
  /// The most transitions to take over all the ways in which one event can turn out. Each way is
  /// bounded too, but that bound times the number of ways would take too long.
  private static let mostTransitionsForOneEvent: Int = 10 * Limits.microsteps

  /// Every way in which the machine can start.
  package func starts() -> [Step] {
    allSteps(from: configurationBeforeStart, on: .start)
  }

  /// Every way in which an event can turn out. An event that no transition takes gives one step
  /// that changes nothing.
  package func steps(from configuration: Configuration, on event: Signal) -> [Step] {
    switch event.kind {
    case .named, .expiry: allSteps(from: configuration, on: Macrostep.Cause(event))
    case .wait(let time): steps(from: configuration, waiting: time)
    case .stale: [Step(configuration: configuration, isInevitable: true)]
    case .together(let events): steps(from: configuration, onAnyOrderOf: events)
    }
  }

  /// The same for an event from outside the spec, which is not taken if its arguments do not fit.
  package func steps(from configuration: Configuration, onForeign event: Signal) -> [Step] {
    var admitted: Signal = event
    for parameter in parameters(of: event.name) {
      let given: Value = event.arguments[parameter.name.text] ?? .null
      guard let value = parameter.type.admit(given) else {
        return [Step(configuration: configuration)]
      }
      admitted.arguments[parameter.name.text] = value
    }
    return steps(from: configuration, on: admitted)
  }

  /// The trace of every way in which an event or an expiry can turn out.
  package func traces(from configuration: Configuration, on event: Signal) -> [StepTrace] {
    var traces: [StepTrace]? = []
    _ = allSteps(from: configuration, on: Macrostep.Cause(event), traces: &traces)
    return traces ?? []
  }

  /// The innermost states that a step entered and left again.
  package func statesPassed(by route: Route) -> [Int] {
    route.stages.enumerated().flatMap { index, stage in
      let laterStages: ArraySlice<Route.Stage> = route.stages[(index + 1)...]
      return stage.entered.filter { state in
        guard states[state].isLeaf, !states[state].kind.isPseudo else { return false }
        return laterStages.contains { $0.exited.contains(state) }
      }
    }
  }

  private func allSteps(from configuration: Configuration, on cause: Macrostep.Cause) -> [Step] {
    var traces: [StepTrace]?
    return allSteps(from: configuration, on: cause, traces: &traces)
  }

  /// Runs a macrostep once for each sequence of free choices, adding to `traces` if they are wanted.
  private func allSteps(
    from configuration: Configuration, on cause: Macrostep.Cause, traces: inout [StepTrace]?
  ) -> [Step] {
    var steps: [Step] = []
    var choices = Choices()
    var transitionsTaken = 0

    for _ in 0..<Limits.alternatives {
      var macrostep = Macrostep(self, from: configuration, choices: choices)
      if traces != nil { macrostep.trace = StepTrace() }
      let outcome: Step? = macrostep.run(on: cause)
      if let trace = macrostep.trace { traces?.append(trace) }

      if let step = outcome {
        steps.append(step)
        // One way that never ends is enough to know, and the others may be as long.
        if step.fault?.code == .autoLoop { return steps }
      }

      choices = macrostep.choices
      guard choices.advance() else {
        // If every way went round in a circle, the machine cannot come to rest.
        return steps.isEmpty ? [macrostep.failed(with: macrostep.endlessLoop)] : steps
      }

      transitionsTaken += macrostep.step.route.transitions.count
      // The other ways through such a loop may each take as long.
      if outcome?.failedInALoop == true { break }
      guard transitionsTaken < Self.mostTransitionsForOneEvent else { break }
    }

    let message = "one event can turn out in too many ways to follow them all"
    let tooManyWays = Finding(.limit, message, at: name.position)
    return steps + [Step(configuration: configuration, fault: tooManyWays)]
  }
}

extension Step {
  private static let longestOrdinary: Int = 100

  /// Whether it went wrong after so many transitions that it is taken to have been endless.
  package var failedInALoop: Bool {
    fault != nil && route.transitions.count > Self.longestOrdinary
  }
}
