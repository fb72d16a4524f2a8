import FSMModel

/// The runner's sentences. They are all in this folder, made from typed facts, and nothing reads
/// them back. This file has the phrases that the others share.
enum Wording {
  private static let longestExplanation: Int = 300

  /// A stimulus as a scenario writes it.
  static func label(of stimulus: Stimulus) -> String {
    switch stimulus {
    case .start: "start"
    case .send(let event): event.signal.description
    case .evaluate(let inputs): Spelling.arguments(inputs)
    }
  }

  /// An event on an arrow of a graph.
  static func label(of event: String, endingIn breakdown: Breakdown?) -> String {
    guard let breakdown else { return event }
    return "\(event) (\(summary(of: breakdown)))"
  }

  static func cited(_ stimulus: Stimulus) -> String {
    Spelling.cited(label(of: stimulus))
  }

  static func list(_ names: [String]) -> String {
    names.joined(separator: ", ")
  }

  /// When something happened: "at the start", or "on 'push' in 'closed'".
  static func occasion(of stimulus: Stimulus, in source: String) -> String {
    switch stimulus {
    case .start: "at the start"
    case .send: "on \(cited(stimulus)) in \(Spelling.cited(source))"
    case .evaluate: "for \(label(of: stimulus))"
    }
  }

  static func seconds(_ time: Double) -> String {
    guard let whole = Int(exactly: time) else { return "\(time) seconds" }
    return Spelling.count(whole, "second")
  }

  // MARK: Breakdowns

  /// What happened, to follow the subject's name.
  static func sentence(for breakdown: Breakdown, _ occasion: String) -> String {
    let explanation: String? = breakdown.explanation.map { words in
      ": " + Spelling.clipped(words, to: longestExplanation)
    }
    return switch breakdown {
    case .died(let ending, _): "crashed \(occasion) (it \(ending))\(explanation ?? "")"
    case .threw: "threw \(occasion)\(explanation ?? "")"
    case .restless: "never came to rest \(occasion)\(explanation ?? "")"
    case .hung(let time, _): "gave no answer within \(seconds(time)) \(occasion)"
    }
  }

  static func summary(of breakdown: Breakdown) -> String {
    switch breakdown.kind {
    case .died: "crashed"
    case .threw: "threw"
    case .hung: "no answer"
    }
  }

  // MARK: Details

  /// The paragraphs of a finding's detail, with a blank line between them.
  static func paragraphs(_ all: [String]...) -> [String] {
    Array(all.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  static func quotation(of log: [String]) -> [String] {
    log.isEmpty ? [] : ["The adapter's last lines:", ""] + log.map { "  " + $0 }
  }

  /// The scenario that keeps a failure as a test, as a paragraph.
  static func advice(_ title: String, for subject: Name, steps: [String]) -> [String] {
    Array(ScenarioText.advice(title, for: subject.text, steps: steps).dropFirst())
  }

  /// The table of a test, whose first row is its start.
  static func table(_ rows: [ScenarioText.Row]) -> [String] {
    guard let start = rows.first else { return [] }
    return ScenarioText.table(start: start, Array(rows.dropFirst()))
  }

  /// A row of a table. The start has no event.
  static func row(for stimulus: Stimulus, _ result: String, remark: String = "") -> ScenarioText.Row
  {
    ScenarioText.Row(stimulus.isStart ? "" : label(of: stimulus), result, remark: remark)
  }

  /// The steps of a test as the spec has them.
  static func rows(for steps: [Expectation], of machine: Machine) -> [ScenarioText.Row] {
    let sources: [Configuration?] = [nil] + steps.map(\.step.configuration)
    return zip(steps, sources).map { step, source in
      if step.standing == .excluded, !step.stays {
        let target: String = machine.describe(step.step.configuration)
        return row(for: step.stimulus, "-> " + target, remark: "not in the spec")
      }
      return row(for: step.stimulus, machine.summary(of: step.step, from: source))
    }
  }

  /// A step as the implementation showed it.
  static func row(for exchange: Exchange) -> ScenarioText.Row {
    if let breakdown = exchange.observation.breakdown {
      return row(for: exchange.stimulus, summary(of: breakdown))
    }

    let state: String = state(in: exchange.observation)
    if exchange.stimulus.isStart { return row(for: .start, state) }
    let isRejected: Bool = exchange.observation.machineReply?.accepted == false
    return row(for: exchange.stimulus, isRejected ? "rejected" : "-> " + state)
  }

  /// The steps of a test as the implementation showed them, each with the data that it changed.
  static func rows(for exchanges: [Exchange]) -> [ScenarioText.Row] {
    let data: [[String: Value]?] = exchanges.map(\.observation.machineReply?.data)
    return zip(exchanges, zip([nil] + data, data)).map { exchange, data in
      let (before, after) = data
      let changed: [String: Value] = after?.filter { before?[$0.key] != $0.value } ?? [:]

      var row: ScenarioText.Row = row(for: exchange)
      if !changed.isEmpty { row.result += " " + Spelling.arguments(changed) }
      return row
    }
  }

  static func state(in observation: Observation) -> String {
    observation.machineReply?.states.map(list) ?? "(not shown)"
  }

  /// When the last of some exchanges happened.
  static func occasion(ofLast exchanges: [Exchange]) -> String {
    let source: String = exchanges.dropLast().last.map { state(in: $0.observation) } ?? ""
    return occasion(of: exchanges.last?.stimulus ?? .start, in: source)
  }
}
