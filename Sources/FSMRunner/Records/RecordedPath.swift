import FSMAnalysis
import FSMModel

/// Judges the path that an assertion took against a machine's spec.
struct RecordedPath {
  private var monitor: Monitor
  private var scenario: ScenarioResult
  private var evidence: Evidence = .init()
  /// Whether the monitor still knows where in the model the path is.
  private var isFollowed: Bool = true
  private var exchanges: [Exchange] = []

  init(named name: Name, monitor: Monitor) {
    self.monitor = monitor
    scenario = ScenarioResult(name: name)
  }

  private var machine: Machine { monitor.oracle.machine }

  mutating func judge(_ assertion: AssertionRecord) -> Evidence {
    for recorded in assertion.exchanges where scenario.finding == nil {
      guard let stimulus = stimulus(for: recorded.request) else { continue }
      judge(Exchange(stimulus: stimulus, observation: recorded.observation))
    }

    evidence.eventsSent = exchanges.count { !$0.stimulus.isStart }
    evidence.compared = monitor.visibility.afterEvents

    // A path of which nothing was compared covers nothing.
    let compared: Aspects = evidence.eventsSent > 0 ? evidence.compared : monitor.visibility.atStart
    if !compared.isEmpty {
      scenario.steps = monitor.readings.coveredParts
    } else if scenario.verdict == .passed, assertion.failure == nil {
      evidence.leave(&scenario, uncheckedFor: Wording.nothingCompared(inAssertion: scenario.name))
    }

    evidence.scenarios = [scenario]
    return evidence
  }

  private func stimulus(for request: AdapterRequest) -> Stimulus? {
    switch request {
    case .start: .start
    case .send(let event): monitor.oracle.sending(event)
    case .wait(let time): monitor.oracle.sending(.wait(time))
    case .hello, .answer, .together, .scheduled, .evaluate: nil
    }
  }

  private mutating func judge(_ exchange: Exchange) {
    exchanges.append(exchange)
    guard isFollowed, monitor.specifies(exchange.stimulus) else {
      return judgeWhereSpecIsSilent(exchange)
    }
    guard let failure = monitor.judge(exchange.stimulus, exchange.observation).failure else {
      return
    }

    let wording = FailureWording(failure, of: machine, origin: monitor.origin)
    evidence.stop(&scenario, by: wording.finding)
    evidence.disagreements = [failure.disagreement(on: machine)]
  }

  /// Even here, the machine must not break down, and can only be in a state that it has. And if the
  /// reply shows where it is, the steps that follow can be checked again.
  private mutating func judgeWhereSpecIsSilent(_ exchange: Exchange) {
    if let breakdown = exchange.observation.breakdown {
      let error: Finding = DiscoveryWording(name: machine.name).breakdown(breakdown, at: exchanges)
      return evidence.stop(&scenario, by: error)
    }

    let reply: MachineReply = exchange.observation.machineReply ?? MachineReply()
    if let state = machine.unknownState(in: reply) {
      let error: Finding = Wording.unknownState(state, of: machine.name, at: exchanges)
      return evidence.stop(&scenario, by: error)
    }
    guard isFollowed else { return }

    let resumption: Monitor.Resumption = monitor.resume(after: exchange.stimulus, showing: reply)
    guard resumption != .unchanged else { return }

    isFollowed = resumption == .moved
    let warning: Finding = Wording.uncheckedStep(
      of: scenario.name, at: exchanges, isRestChecked: isFollowed)
    evidence.leave(&scenario, uncheckedFor: warning)
  }
}
