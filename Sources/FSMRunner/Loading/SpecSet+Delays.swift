import FSMModel

// The delays of XState and SCXML are events, until something shows that there is a clock.
extension SpecSet {
  /// The subject with its delays as timers.
  package func withTimers(_ subject: SpecSubject, reportingTo diagnostics: Diagnostics)
    -> SpecSubject
  {
    guard subject.model?.machine != nil, !delayedEvents(of: subject).isEmpty else { return subject }

    var timed: Specification = specification
    for index in timed.machines.indices {
      timed.machines[index].timers += timed.machines[index].delayedEvents.map(\.timer)
    }

    let linker = Linker(timed, diagnostics: diagnostics)
    guard let machine = linker.machineSpecs[subject.name.text].flatMap(linker.link) else {
      return subject
    }
    var result: SpecSubject = subject
    result.model = .machine(machine)
    result.scenarios = linker.link(subject.writtenScenarios, to: result.model)
    return result
  }

  /// The findings of reading, given the machines as they were checked. That a delay became an event
  /// is no longer true where it became a timer.
  package func findings(given machines: [Machine]) -> [Finding] {
    let timers = Set(machines.flatMap(\.timers).map(\.delay.amount.position))
    let delays: [DelayedEvent] = specification.machines.flatMap(\.delayedEvents)
      .filter { timers.contains($0.timer.event.position) }

    return findings.compactMap { finding in
      guard finding.code == .lossyImport, let position = finding.position else { return finding }
      if delays.contains(where: { $0.ending == .cancelled(at: position) }) { return nil }

      guard let delay = delays.first(where: { $0.timer.event.position == position }) else {
        return finding
      }
      return delay.ending == .neverCancelled ? Wording.timerIsNotCancelled(delay.timer.event) : nil
    }
  }

  private func delayedEvents(of subject: SpecSubject) -> [DelayedEvent] {
    specification(of: subject.name.text).machines.flatMap(\.delayedEvents)
  }
}

extension SpecSubject {
  /// Whether a scenario waits, or a requirement limits the time.
  var speaksOfTime: Bool {
    scenarios.flatMap(\.signals).contains { $0.time != nil }
      || model?.machine?.requirements.contains { $0.mostTime != nil } == true
  }
}
