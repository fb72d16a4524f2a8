import FSMModel

/// Says why a machine's scenario does not hold, with the steps that it had taken.
struct ScenarioWording {
  private struct Account {
    let cause: String
    /// What the table says was expected of the last step.
    var remark: String = ""
    /// A stimulus that was to come next, and could not.
    var pending: Stimulus?
  }

  private static let mostEventsNamed: Int = 8

  let scenario: Scenario
  let machine: Machine
  let steps: [Expectation]

  func finding(for problem: ScenarioProblem, at position: SourcePosition) -> Finding {
    let account: Account = account(of: problem)
    if case .searchGaveUp = problem { return Finding(.limit, account.cause, at: position) }

    var path: Path = steps.map(\.stimulus)
    var rows: [ScenarioText.Row] = Wording.rows(for: steps, of: machine)
    if let pending = account.pending {
      path.append(pending)
      rows.append(Wording.row(for: pending, "not taken"))
    }
    if !rows.isEmpty { rows[rows.count - 1].remark = account.remark }

    return Finding(
      .scenario, Wording.inScenario(scenario, account.cause), at: position, path: path.events,
      detail: Wording.table(rows))
  }

  /// The states that the scenario has come to.
  private var here: String { cited(steps.last?.stateNames ?? []) }

  private func cited(_ names: [String]) -> String { Spelling.cited(Wording.list(names)) }

  private func cited(_ state: Int) -> String { Spelling.cited(machine.states.name(of: state)) }

  private func names(of stimuli: [Stimulus]) -> String {
    Wording.list(Array(stimuli.events.map(\.title).distinct.prefix(Self.mostEventsNamed)))
  }

  private func account(of problem: ScenarioProblem) -> Account {
    switch problem {
    case .cannotStart(let fault):
      return Account(cause: "the machine cannot start: \(fault.message)")

    case .faultyStep(let stimulus, let fault):
      return Account(cause: fault.message, pending: stimulus)

    case .noTransition(let stimulus, let others):
      let hint: String = others.isEmpty ? "" : "; it takes " + names(of: others)
      let cause = "no transition takes \(Wording.cited(stimulus)) in \(here)\(hint)"
      return Account(cause: cause, pending: stimulus)

    case .notTaken(let stimulus, let source):
      let cause = "\(Wording.cited(stimulus)) was not taken in \(cited(source))"
      return Account(cause: cause, remark: "expected it to be taken")

    case .notRejected(let stimulus, let source):
      let cause = "\(Wording.cited(stimulus)) was taken in \(cited(source)), not rejected"
      return Account(cause: cause, remark: "expected rejected")

    case .noCall(let call, let stimulus):
      let isStale: Bool = stimulus.event?.isStale == true
      let lack: String = isStale ? "is left to be stale" : "is awaited in \(here)"
      let cause =
        "\(Wording.cited(stimulus)) has nothing to answer: no call of \(Spelling.cited(call)) \(lack)"
      return Account(cause: cause, pending: stimulus)
    case .wrongStates(let stimulus, let states):
      let wanted: String = machine.describe(states)
      let cause = "\(Wording.cited(stimulus)) led to \(here), not \(Spelling.cited(wanted))"
      return Account(cause: cause, remark: "expected \(wanted)")

    case .wrongOutputs(let stimulus, let emitted, let wanted):
      let cause = "\(Wording.cited(stimulus)) emitted \(emitted.spelled), not \(wanted.spelled)"
      return Account(cause: cause, remark: "expected emit \(wanted.spelled)")

    case .falseClaim(let claim):
      let now: String = steps.last.map { machine.describe($0.step.configuration) } ?? ""
      let cause = "\(Spelling.cited(claim.description)) is not true in \(Spelling.cited(now))"
      return Account(cause: cause, remark: "expected \(claim)")

    case .inputsForAMachine:
      return Account(cause: "a machine takes events, not inputs")

    case .noSingleTransition(let state, 0, _):
      return Account(cause: "no transition leads from \(here) to \(cited(state))")

    case .noSingleTransition(let state, let count, let stimuli):
      let transitions = "\(count) transitions (\(names(of: stimuli)))"
      return Account(cause: "\(transitions) lead from \(here) to \(cited(state)); name the event")

    case .ledElsewhere(let state):
      let cause = "that led to \(here), not \(cited(state))"
      return Account(cause: cause, remark: "expected \(machine.states.name(of: state))")

    case .noWay(let state):
      return Account(cause: "there is no way from \(here) to \(cited(state))")

    case .searchGaveUp(let state, let limit):
      let searched: String =
        limit.map { "among " + Spelling.count($0, "configuration") }
        ?? (machine.timers.count > 1
          ? "at the times and arguments tried" : "at the arguments tried")
      return Account(cause: "no way to \(cited(state)) was found \(searched); spell out the events")

    case .keptAvoiding(let state):
      return Account(cause: "the implementation kept choosing ways that avoid \(cited(state))")
    }
  }
}

extension Wording {
  static func inScenario(_ scenario: Scenario, _ cause: String) -> String {
    "scenario \(Spelling.quoted(scenario.name.text)): \(cause)"
  }
}
