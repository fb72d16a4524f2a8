import FSMAnalysis
import FSMModel

/// Puts a machine's failure into words: the verdict, the evidence and the way out.
struct FailureWording {
  let failure: Failure
  let machine: Machine
  let origin: ModelOrigin

  init(_ failure: Failure, of machine: Machine, origin: ModelOrigin) {
    self.failure = failure
    self.machine = machine
    self.origin = origin
  }

  var finding: Finding {
    switch failure.symptom {
    case .breakdown(let breakdown):
      return finding(for: breakdown)
    case .wrongCalls(let difference, _):
      return finding(for: CallWording(difference, of: self))
    case .mismatch(let aspect, let reply):
      let wording = MismatchWording(aspect, in: reply, of: self)
      return origin == .written ? finding(for: wording) : finding(forHiddenState: wording)
    }
  }

  /// The finding for a path that did something else another time.
  func nondeterminism(otherResult: Observation) -> Finding {
    let wording = NondeterminismWording(failure.observation, otherResult)
    let path: [String] = stimulus.isStart ? [] : table(endingWith: Wording.row(for: stimulus, ""))
    var finding: Finding = wording.finding(of: machine.name, occasion, table: path)
    finding.position = position
    finding.path = failure.path.events
    return finding
  }

  // MARK: The step that went wrong

  var stimulus: Stimulus { failure.expected.stimulus }

  /// The innermost states in which it was taken. There are none at the start.
  private var source: [Int] { failure.earlierSteps.last?.step.configuration.leaves ?? [] }

  var sourceName: String { machine.describe(source) }

  var occasion: String { Wording.occasion(of: stimulus, in: sourceName) }

  /// Each place that the spec allows it to lead to.
  var targets: [String] { failure.alternatives.map { Wording.list($0.stateNames) }.distinct }

  /// What a table says was expected of it.
  var remark: String {
    guard failure.expected.isTaken else { return "expected it not to be taken" }
    return "expected " + targets.joined(separator: " or ")
  }

  /// Its transition's line; or with none, the line of the state that it was taken in.
  var position: SourcePosition {
    let step: Step = failure.expected.step
    if let transition = step.route.transitions.first, !stimulus.isStart {
      return machine.transitions[transition].position
    }
    if let call = machine.calls.first(where: { $0.name == stimulus.staleCall(of: machine) }) {
      return call.template.name.position
    }
    if stimulus.isWait, let timer = nextTimer { return machine.timers[timer].delay.amount.position }
    return machine.states[source.first ?? step.configuration.leaves[0]].name.position
  }

  /// The timer that is next to run out afterwards.
  private var nextTimer: Int? {
    let deadlines: Deadlines = failure.expected.step.configuration.deadlines
    return deadlines.timers.first { deadlines.timeLeft(of: $0) == deadlines.next }
  }

  // MARK: Findings

  private var subject: String { Spelling.printable(machine.name.text) }

  private func finding(for breakdown: Breakdown) -> Finding {
    let row: ScenarioText.Row = Wording.row(
      for: stimulus, Wording.summary(of: breakdown), remark: remark)
    return finding(
      breakdown.code, "\(subject) \(Wording.sentence(for: breakdown, occasion))",
      detail: Wording.paragraphs(
        table(endingWith: row), Wording.quotation(of: breakdown.log), advice)
    )
  }

  private func finding(for mismatch: some DifferenceWording) -> Finding {
    finding(
      .mismatch, "\(subject) \(mismatch.sentence)",
      detail: Wording.paragraphs(table(endingWith: mismatch.row), mismatch.hints, advice))
  }

  /// A machine cannot disagree with what was seen of it, unless something that is not seen matters.
  private func finding(forHiddenState mismatch: MismatchWording) -> Finding {
    let hint = "Have the adapter show, as data, whatever else the machine remembers."
    return finding(
      .nondeterminism,
      "the visible state does not determine behaviour: \(subject) \(mismatch.sentence)",
      detail: Wording.paragraphs(table(endingWith: mismatch.row), [hint]))
  }

  private func finding(_ code: Finding.Code, _ message: String, detail: [String]) -> Finding {
    Finding(code, message, at: position, path: failure.path.events, detail: detail)
  }

  func table(endingWith row: ScenarioText.Row) -> [String] {
    Wording.table(Wording.rows(for: failure.earlierSteps, of: machine) + [row])
  }

  /// The scenario that replays the failure. No scenario can send an event that the spec excludes.
  private var advice: [String] { advice(schedules: []) }

  /// - Parameter schedules: The choices to make in each step, from the start.
  func advice(schedules: [[Int]]) -> [String] {
    guard let last = failure.earlierSteps.last, failure.earlierSteps.allSatisfy(\.isSpecified)
    else {
      return []
    }

    let leadIn: [String] = failure.earlierSteps.dropFirst().map { step in
      step.isTaken ? Wording.label(of: step.stimulus) : scenarioLine(asserting: step)
    }
    let title = "\(Wording.label(of: stimulus)) from \(machine.describe(last.step.configuration))"

    // Where the spec leaves a choice of events sent together, the scenario must not insist on one.
    let isOpen: Bool =
      stimulus.isTogether && failure.alternatives.map(scenarioLine).distinct.count > 1
    var steps: [String] =
      leadIn + [isOpen ? Wording.label(of: stimulus) : scenarioLine(asserting: failure.expected)]
    for (index, choices) in zip(steps.indices, schedules.dropFirst()) where !choices.isEmpty {
      steps[index] = "schedule \(Wording.list(choices.map(String.init))); \(steps[index])"
    }
    return Wording.advice(title, for: machine.name, steps: steps)
  }

  private func scenarioLine(asserting step: Expectation) -> String {
    step.stimulus.event.map { machine.scenarioLine($0, step.step) } ?? ""
  }
}
