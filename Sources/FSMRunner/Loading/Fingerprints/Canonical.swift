import FSMModel

/// The text from which a run record's hashes are taken.
///
/// It is frozen: if one byte changes for a spec that a release could read, that release's records
/// go stale. A new construct may add text, but only to the specs that use it.
///
/// It looks like `.fsm`, but nobody reads it. So that `SpecWriter`, `Spelling` and the model's
/// descriptions are free to change, it uses none of their layout.
enum Canonical {
  static func text(of specification: Specification) -> String {
    RoomyStack.run {
      let machines: [[String]] = specification.machines.map { CanonicalMachine($0).lines }
      let ruleSets: [[String]] = specification.ruleSets.map(lines)
      let scenarios: [[String]] = specification.scenarios.map(lines)
      return sections(machines + ruleSets + scenarios).map { $0 + "\n" }.joined()
    }
  }

  // MARK: - Layout

  static func block(_ head: String, _ body: [String]) -> [String] {
    ["\(head) {"] + body.map { $0.isEmpty ? "" : "  \($0)" } + ["}"]
  }

  static func sections(_ sections: [[String]]) -> [String] {
    Array(sections.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  /// The parts that are present, with spaces between them.
  static func words(_ parts: [String?]) -> String {
    parts.compactMap { $0 }.joined(separator: " ")
  }

  static func list(_ items: [String], ifEmpty word: String = "none") -> String {
    items.isEmpty ? word : items.joined(separator: ", ")
  }

  // MARK: - Rule sets and scenarios

  private static func lines(_ ruleSet: RuleSet) -> [String] {
    let inputs: [String] = ruleSet.inputs.map { "input \(typedName($0))" }
    let head = "rules \(name(ruleSet.name.text)) \(ruleSet.policy.rawValue)"
    let outputs: [String] = ruleSet.outputs.map { "output \(typedName($0))" }
    let feeds: [String] = ruleSet.feeds.map {
      "input \(name($0.name.text)) from \(name($0.source.text)).\(name($0.output.text))"
    }
    let claims: [String] = ruleSet.requirements.map(line)
    return block(head, inputs + feeds + outputs + ruleSet.rules.map(line) + claims)
  }

  private static func line(_ requirement: RuleRequirement) -> String {
    words([
      "require", requirement.name.map(quoted), requirement.frequency.rawValue,
      requirement.outcome.map(signal) ?? "none",
      requirement.condition.map { "if \(expression($0))" },
    ])
  }

  private static func line(_ rule: DecisionRule) -> String {
    let ruleName: String = dottedName(rule.name.text)
    let outcomes: String = list(rule.outcomes.map(signal))
    let changes: [String] = rule.changes.map { fact, amount in
      "\(amount < 0 ? "retract" : "assert") \(dottedName(fact.text)) \(abs(amount))"
    }

    let parts: [String?] = [
      "rule \(ruleName)",
      rule.salience == 0 ? nil : "salience \(rule.salience)",
      rule.test.map { "if \(expression($0))" },
      rule.isElse ? "else" : nil,
      changes.isEmpty && outcomes != ruleName ? "then \(outcomes)" : nil,
    ]
    return words(parts + changes)
  }

  /// A scenario's subject is left out, as its record already names that.
  private static func lines(_ scenario: ScenarioSpec) -> [String] {
    block("scenario \(quoted(scenario.name.text))", scenario.steps.map { line($0.step) })
  }

  private static func text(of move: ScenarioSpec.Move) -> String {
    switch move {
    case .wait(let time): "wait \(time) ms"
    case .stale(let answer, let place): "stale \(place) \(dottedName(answer.text))"
    case .together(let events): events.map(signal).joined(separator: " & ")
    }
  }

  private static func line(_ step: ScenarioSpec.Step) -> String {
    switch step {
    case .send(let event, let states, let outputs):
      return words([
        signal(event),
        states.isEmpty ? nil : "-> \(list(states.map(path)))",
        outputs.map { "emit \(list($0.map(signal)))" },
      ])
    case .make(let move, let states, let outputs):
      return words([
        text(of: move),
        states.isEmpty ? nil : "-> \(list(states.map(path)))",
        outputs.map { "emit \(list($0.map(signal)))" },
      ])
    case .reject(let event):
      let text: String = signal(event)
      return "\(text == "reach" || text == "expect" ? quoted(text) : text) rejected"
    case .schedule(let choices):
      return "schedule \(list(choices.map(String.init)))"
    case .walk(let states):
      return words(states.map { "-> \(path($0))" })
    case .reach(let state):
      return "reach \(path(state))"
    case .expect(let test):
      return "expect \(expression(test))"
    case .run(let scenario):
      return "run \(quoted(scenario.text))"
    case .evaluate(let inputs, let outcomes):
      let results: [String] = outcomes.map { words([signal($0.signal), $0.grade?.description]) }
      return "\(arguments(inputs)) -> \(list(results))"
    }
  }
}
