import FSMAnalysis
import FSMModel

/// Puts a failure into words: the verdict, the evidence and the way out.
struct FailureWording {
  let failure: Failure
  let oracle: Oracle
  let judge: Judge

  private var machine: Machine { oracle.machine }
  private var move: Move { failure.move }
  private var name: String { Spelling.printable(machine.name.text) }
  private var event: String { move.input < 0 ? "" : oracle.inputs[move.input].description }
  private var source: [Int] { failure.before.last?.step.configuration.leaves ?? [] }
  private var occasion: String {
    move.input < 0
      ? "at the start"
      : "on \(Spelling.cited(event)) in \(Spelling.cited(machine.describe(source)))"
  }
  private var targets: [String] {
    failure.expected.map { $0.names.joined(separator: ", ") }.distinct
  }

  /// The transition's line; or with none, the line of the state that was sent the event.
  private var position: SourcePosition {
    if let transition = move.step.route.transitions.first, move.input >= 0 {
      return machine.transitions[transition].position
    }
    return machine.states[source.first ?? move.step.configuration.leaves[0]].name.position
  }

  var finding: Finding {
    let (message, row): (String, ScenarioText.Row) = account
    let rows: [ScenarioText.Row] = failure.before.map(oracle.row) + [row]
    var detail: [String] =
      ScenarioText.table(start: rows[0], Array(rows.dropFirst())) + hints
      + Finding.quoting(failure.breakdown?.log ?? [])
    if move.input >= 0 {
      let steps: [String] =
        failure.before.dropFirst().map {
          $0.isHandled ? oracle.inputs[$0.input].description : line($0)
        } + [line(move)]
      detail += ScenarioText.advice(
        "\(event) from \(failure.before.last.map { machine.describe($0.step.configuration) } ?? "")",
        for: machine.name.text, steps: steps)
    }
    return Finding(
      failure.breakdown?.code ?? .mismatch, message, at: position,
      path: failure.path.map { oracle.inputs[$0] },
      detail: detail)
  }

  /// The finding for a path that does not do the same each time.
  func inconsistency(with other: Failure?) -> Finding {
    var result: Finding = finding
    let second: String =
      other.map { FailureWording(failure: $0, oracle: oracle, judge: judge).account.message }
      ?? "it did as the spec says"
    result.code = .nondeterminism
    result.message =
      "the same path gave two results. Once, \(result.message). Another time, \(second)"
    result.detail =
      result.detail.prefix { !$0.isEmpty } + [
        "",
        "Look for a clock, a random number, an unsettled effect, or state that outlives a fresh start.",
      ]
    return result
  }

  var disagreement: Disagreement {
    var result = Disagreement(
      path: (failure.before.dropFirst() + [move]).map(\.step.route.transitions))
    result.failed =
      move.input < 0 ? [] : failure.expected.flatMap { $0.step.route.transitions.prefix(1) }
    if move.input < 0 { result.failedStates = move.step.configuration.leaves }
    guard let from = source.first else { return result }
    let shown: [String] = (failure.reply?.states ?? []).filter {
      !move.names.contains($0) && failure.reply?.accepted != false
    }
    result.strays = shown.prefix(1).map {
      Disagreement.Stray(from: from, label: oracle.inputs[move.input].name, to: $0)
    }
    if result.failed.isEmpty, result.strays.isEmpty {
      let label: String =
        oracle.inputs[move.input].name + (failure.breakdown.map { " (\($0.summary))" } ?? "")
      (result.failedStates, result.strays) = (
        [from], [Disagreement.Stray(from: from, label: label, to: machine.states.name(of: from))]
      )
    }
    return result
  }

  private func line(_ move: Move) -> String {
    machine.scenarioLine(oracle.inputs[move.input], move.step)
  }

  private var account: (message: String, row: ScenarioText.Row) {
    let expected: String =
      move.isHandled
      ? "expected " + targets.joined(separator: " or ") : "expected it not to be taken"
    guard case .mismatch(let aspect, let reply) = failure.kind else {
      return (
        "\(name) \(failure.breakdown?.sentence(occasion) ?? "")",
        ScenarioText.Row(event, failure.breakdown?.summary ?? "", remark: expected)
      )
    }
    let shown: String = Spelling.printable((reply.states ?? []).joined(separator: ", "))
    let arrival: String =
      reply.accepted == false
      ? "rejected" : reply.states == nil ? "accepted" : (move.input < 0 ? "" : "-> ") + shown
    let says = "the spec says " + targets.map(Spelling.cited).joined(separator: " or ")
    let untaken = "the spec has no transition for it there"
    func result(_ did: String, _ spec: String, extra: String = "", remark: String = expected) -> (
      String, ScenarioText.Row
    ) {
      (
        "\(name) \(did); \(move.isHandled ? spec : untaken)",
        ScenarioText.Row(event, arrival + extra, remark: remark)
      )
    }
    switch aspect {
    case .outputs:
      let emitted: String = (reply.outputs ?? []).spelled
      let wanted: String = failure.expected.map(\.step.outputs.spelled).distinct.joined(
        separator: ", or ")
      return result(
        "emitted \(emitted) \(occasion)", "the spec says \(wanted)", extra: " emit \(emitted)",
        remark: "expected emit \(wanted)")
    case .data:
      let differing: [(name: String, expected: FSMValue, actual: FSMValue)] =
        judge.differingVariables(
          move, reply.data ?? [:])
      let actual: String = differing.map { "\($0.name): \($0.actual)" }.joined(separator: ", ")
      let wanted: String = differing.map { "\($0.name): \($0.expected)" }.joined(separator: ", ")
      return result(
        "had (\(actual)) \(occasion)", "the spec says (\(wanted))", extra: " (\(actual))",
        remark: "expected (\(wanted))")
    case .via:
      let lists: [String] = [
        judge.passed(in: reply), machine.statesPassed(by: move.step.route).map(machine.states.name),
      ]
      .map { $0.isEmpty ? "nothing" : $0.map(Spelling.cited).joined(separator: ", ") }
      return result(
        "went through \(lists[0]) \(occasion)", "the spec says \(lists[1])",
        remark: "expected to pass \(lists[1])")
    case _ where move.input < 0: return result("started in \(Spelling.cited(shown))", says)
    case _ where reply.accepted == false && move.isHandled:
      return result(
        "rejected \(occasion.dropFirst(3))",
        "the spec says it goes to " + targets.map(Spelling.cited).joined(separator: " or "))
    case .acceptance: return result("accepted \(occasion.dropFirst(3))", says)
    default:
      return result(
        "went to \(Spelling.cited(shown)) "
          + (move.isHandled ? "on \(Spelling.cited(event))" : occasion), says)
    }
  }

  private var hints: [String] {
    guard case .mismatch(let aspect, let reply) = failure.kind else { return [] }
    var hints: [String] = []
    for shown in aspect == .state ? reply.states ?? [] : [] {
      let meanings: [Int] = machine.states.matches(dotted: shown)
      if meanings.isEmpty {
        hints.append(
          "The spec has no state \(Spelling.cited(shown))"
            + (NearestName.find(shown, among: move.names).map { "; is it \(Spelling.cited($0))?" }
              ?? "."))
      } else if meanings.count > 1 || !machine.states[meanings[0]].isLeaf {
        hints.append(
          "An adapter names the innermost states, with a dotted path where a name is not unique.")
      }
    }
    if move.input >= 0, machine.event(named: oracle.inputs[move.input].name) == nil, !move.isHandled
    {
      hints.append(
        "The adapter offers this event, and the spec never mentions it. "
          + "Declare it with 'event \(Spelling.dottedName(oracle.inputs[move.input].name))', or take it out of the adapter's events."
      )
    } else if aspect == .acceptance, !move.isHandled {
      hints.append(
        "If it is meant to ignore such events, say 'unhandled ignored', or 'ignore EVENT in STATE'."
      )
    }
    return hints.isEmpty ? [] : [""] + hints.distinct
  }
}
