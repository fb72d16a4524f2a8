import FSMAnalysis
import FSMModel

/// Says how a reply differs from the spec.
protocol DifferenceWording {
  /// What the implementation did, to follow its name.
  var deed: String { get }
  /// The same, with what it should have done.
  var sentence: String { get }
  /// The last row of the failure's table.
  var row: ScenarioText.Row { get }
  /// The likely causes.
  var hints: [String] { get }
}

/// Says how a reply differs from what was expected, in the aspect in which it first does.
struct MismatchWording: DifferenceWording {
  /// The two sides of a mismatch.
  private struct Account {
    /// What the implementation did, to follow its name.
    let deed: String
    let expectation: Claim
    /// What the table adds to the state that was reached.
    var shown: String = ""
    /// What the table says was expected, if not a state.
    var remark: String?
  }

  /// What the model has in place of the deed.
  private enum Claim {
    case value(String)
    case move(to: String)
  }

  private let aspect: Aspects
  private let reply: MachineReply
  private let step: FailureWording

  init(_ aspect: Aspects, in reply: MachineReply, of step: FailureWording) {
    self.aspect = aspect
    self.reply = reply
    self.step = step
  }

  var deed: String { account.deed }

  /// What happened and what should have, to follow the subject's name.
  var sentence: String {
    let account: Account = account
    return "\(account.deed); \(clause(for: account.expectation))"
  }

  /// The last row of the failure's table.
  var row: ScenarioText.Row {
    let account: Account = account
    return Wording.row(
      for: step.stimulus, arrival + account.shown, remark: account.remark ?? step.remark)
  }

  /// The likely causes that lie in the adapter or the spec.
  var hints: [String] {
    let states: [String] = aspect == .state ? shownStates : []
    return
      (states.compactMap(hint(onState:))
      + [hintOnArray, hintOnEvent, hintOnLateness].compactMap(\.self))
      .distinct
  }

  private var machine: Machine { step.machine }
  private var expected: Expectation { step.failure.expected }
  private var shownStates: [String] { machine.shownStates(in: reply) ?? reply.states ?? [] }
  private var states: String { Spelling.printable(Wording.list(shownStates)) }

  private var arrival: String {
    if reply.accepted == false, !expected.step.isInevitable { return "rejected" }
    if reply.states == nil { return "accepted" }
    return step.stimulus.isStart ? states : "-> " + states
  }

  /// What the spec says of a wait or an answer for which it has no transition.
  private var clauseOnStillness: String? {
    guard expected.step.isInevitable, expected.step.route.transitions.isEmpty,
      let signal = step.stimulus.event
    else { return nil }
    if signal.isStale { return "the answer to a stale call must change nothing" }
    guard signal.time != nil else { return "the spec has no transition for it there" }

    let rest: String? = expected.step.configuration.deadlines.next.map(Spelling.time)
    return rest.map { "the spec says that nothing happens for another \($0)" }
      ?? "the spec says that nothing happens"
  }

  private func clause(for claim: Claim) -> String {
    if let clauseOnStillness { return clauseOnStillness }
    return switch (step.origin, expected.isTaken, claim) {
    case (.written, false, _): "the spec has no transition for it there"
    case (.written, true, .value(let value)): "the spec says \(value)"
    case (.written, true, .move(let target)): "the spec says it goes to \(target)"
    case (.discovered, false, _): "by a shorter path it was not taken"
    case (.discovered, true, .value(let value)): "by a shorter path it was \(value)"
    case (.discovered, true, .move(let target)): "by a shorter path it went to \(target)"
    }
  }

  // MARK: Each aspect

  private var account: Account {
    switch aspect {
    case .outputs: accountOfOutputs
    case .data: accountOfData
    case .via: accountOfStatesPassed
    default: accountOfMove
    }
  }

  private var accountOfOutputs: Account {
    let emitted: String = (reply.outputs ?? []).spelled
    let wanted: String = step.failure.alternatives.map(\.step.outputs.spelled).distinct
      .joined(separator: ", or ")
    return Account(
      deed: "emitted \(emitted) \(step.occasion)", expectation: .value(wanted),
      shown: " emit \(emitted)", remark: "expected emit \(wanted)")
  }

  private var accountOfData: Account {
    let wrong: [WrongValue] = machine.wrongValues(
      in: reply.fields, for: expected.step.configuration)
    let actual = "(\(Wording.list(wrong.map { "\($0.name): \($0.actual)" })))"
    let wanted = "(\(Wording.list(wrong.map { "\($0.name): \($0.expected)" })))"
    return Account(
      deed: "had \(actual) \(step.occasion)", expectation: .value(wanted),
      shown: " \(actual)", remark: "expected \(wanted)")
  }

  private var accountOfStatesPassed: Account {
    func spelled(_ names: [String]) -> String {
      names.isEmpty ? "nothing" : Wording.list(names.map(Spelling.cited))
    }

    let passed: String = spelled(machine.statesPassed(in: reply))
    let wanted: String = spelled(
      machine.statesPassed(by: expected.step.route).map(machine.states.name))
    return Account(
      deed: "went through \(passed) \(step.occasion)", expectation: .value(wanted),
      remark: "expected to pass \(wanted)")
  }

  /// A wrong state, or a wrong answer to whether the event was accepted.
  private var accountOfMove: Account {
    let targets: String = step.targets.map(Spelling.cited).joined(separator: " or ")
    let event: String = Wording.cited(step.stimulus)
    let eventInSource = "\(event) in \(Spelling.cited(step.sourceName))"

    if step.stimulus.isStart {
      return Account(deed: "started in \(Spelling.cited(states))", expectation: .value(targets))
    }
    if expected.step.isInevitable {
      let deed: String =
        states == step.sourceName
        ? "stayed in \(Spelling.cited(states)) on \(event)"
        : "went to \(Spelling.cited(states)) on \(eventInSource)"
      return Account(deed: deed, expectation: .move(to: targets))
    }
    if reply.accepted == false, expected.step.isDeferred {
      return Account(deed: "rejected \(eventInSource)", expectation: .value("that it is deferred"))
    }
    if reply.accepted == false, expected.isTaken {
      return Account(deed: "rejected \(eventInSource)", expectation: .move(to: targets))
    }
    if aspect == .acceptance {
      return Account(deed: "accepted \(eventInSource)", expectation: .value(targets))
    }

    // With a transition, the finding's line shows the source.
    let occasion: String = expected.isTaken ? event : eventInSource
    return Account(
      deed: "went to \(Spelling.cited(states)) on \(occasion)", expectation: .value(targets))
  }

  // MARK: Hints

  private func hint(onState name: String) -> String? {
    let meanings: [Int] = machine.states.matches(dotted: name)
    guard let state = meanings.first else {
      guard !name.contains("(rawValue: ") else {
        return "A C enum has no names for its cases. Give them with .namingStates { … }."
      }
      let nearest: String? = NearestName.find(name, among: expected.stateNames)
      let ending: String = nearest.map { "; is it \(Spelling.cited($0))?" } ?? "."
      return "The spec has no state \(Spelling.cited(name))\(ending)"
    }

    guard meanings.count > 1 || !machine.states[state].isLeaf else { return nil }
    return "An adapter names the innermost states, with a dotted path where a name is not unique."
  }

  private var hintOnArray: String? {
    guard aspect == .state, reply.shape == .array,
      !machine.states.contains(where: { $0.kind == .parallel })
    else { return nil }

    return """
      An array is one state for each parallel region. If it is a stack, compare it as a list: \
      'var \(StateShape.dataName): [Route] max 3 = []'.
      """
  }

  private var hintOnLateness: String? {
    guard clauseOnStillness != nil else { return nil }
    if step.stimulus.event?.isStale == true {
      return
        "Cancel the call when its state is left, or check that it is still wanted when it returns."
    }

    let hasStoppedTimer: Bool = step.failure.earlierSteps.dropLast().contains {
      !$0.step.configuration.deadlines.isEmpty
    }
    guard step.stimulus.isWait, hasStoppedTimer else { return nil }
    return "A timer that was started earlier may not have been cancelled."
  }

  private var hintOnEvent: String? {
    guard let event = step.stimulus.event?.name, !expected.isTaken else { return nil }

    if machine.event(named: event) == nil {
      return """
        The adapter offers this event, and the spec never mentions it. Declare it with \
        'event \(Spelling.dottedName(event))', or take it out of the adapter's events.
        """
    }
    guard aspect == .acceptance else { return nil }
    return
      "If it is meant to ignore such events, say 'unhandled ignored', or 'ignore EVENT in STATE'."
  }
}
