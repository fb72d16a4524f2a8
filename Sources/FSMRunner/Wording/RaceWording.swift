import FSMModel

/// Puts a race into words: what came of it, in which order its tasks ran, and how to replay that.
struct RaceWording {
  /// The lines of one schedule that are shown.
  private static let longestTrace: Int = 60

  private let step: FailureWording
  private let schedules: [ScheduleReport]

  init(_ step: FailureWording, schedules: [ScheduleReport]) {
    self.step = step
    self.schedules = schedules
  }

  var finding: Finding {
    let failure: Failure = step.failure
    let advice: [String] = step.advice(schedules: schedules.map(\.essentialChoices))
    let subject: String = Spelling.printable(step.machine.name.text)

    guard let difference else {
      var crash: Finding = step.finding
      crash.detail = Wording.paragraphs(crash.detail, traces)
      return crash
    }
    return Finding(
      .race, "\(subject) \(sentence(on: difference))", at: step.position, path: failure.path.events,
      detail: Wording.paragraphs(step.table(endingWith: difference.row), traces, advice))
  }

  /// There is none where the implementation broke down.
  private var difference: (any DifferenceWording)? {
    switch step.failure.symptom {
    case .mismatch(let aspect, let reply): MismatchWording(aspect, in: reply, of: step)
    case .wrongCalls(let difference, _): CallWording(difference, of: step)
    case .breakdown: nil
    }
  }

  private func sentence(on difference: any DifferenceWording) -> String {
    if step.stimulus.isTogether { return "\(difference.deed), which no order of them allows" }

    let pair: Stimulus? = step.failure.path.last(where: \.isTogether)
    let cause: String =
      pair.map { "after \(Wording.cited($0))" } ?? "when its tasks run in a certain order"
    return "\(difference.sentence) (\(cause))"
  }

  private var traces: [String] {
    let paragraphs: [[String]] = zip(step.failure.path, schedules).map(trace)
    return Array(paragraphs.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private func trace(of stimulus: Stimulus, _ report: ScheduleReport) -> [String] {
    guard !report.trace.isEmpty else { return [] }
    let shown: ArraySlice<ScheduleReport.Line> = report.trace.prefix(Self.longestTrace)
    let width: Int = shown.map(\.task.count).max() ?? 0

    var lines: [String] = shown.map { line in
      let padding = String(repeating: " ", count: width - line.task.count)
      return Spelling.printable("  \(line.task)\(padding)  \(line.deed)")
    }
    if report.trace.count > shown.count {
      lines.append("  … \(report.trace.count - shown.count) more")
    }

    let occasion: String = stimulus.isStart ? "At the start" : "On \(Wording.cited(stimulus))"
    return ["\(occasion), its tasks ran in this order:", ""] + lines
  }
}
