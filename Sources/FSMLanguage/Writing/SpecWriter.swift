import FSMModel

/// Writes a specification as `.fsm` text that reads back as the same thing.
package enum SpecWriter {
  package static func write(_ specification: Specification) -> String {
    let machines: [[String]] = specification.machines.map { MachineWriter($0).lines }
    let ruleSets: [[String]] = specification.ruleSets.map(lines)
    let scenarios: [[String]] = specification.scenarios.map(lines)

    let all: [String] = paragraphs(machines + ruleSets + scenarios)
    return all.map { $0 + "\n" }.joined()
  }

  /// The lines that say all about a machine but its states, transitions and requirements.
  package static func declarations(of machine: MachineSpec) -> [String] {
    let writer = MachineWriter(machine)
    return writer.settings + writer.exceptions + writer.timersAndCalls
  }

  /// A type with its samples.
  package static func text(of type: ValueType) -> String {
    type.samples.isEmpty ? "\(type)" : "\(type) samples [\(list(type.samples))]"
  }

  // MARK: - Rule sets

  private static func lines(_ ruleSet: RuleSet) -> [String] {
    let head = "rules \(Spelling.name(ruleSet.name.text)) \(ruleSet.policy.rawValue)"
    let inputs: [String] = ruleSet.inputs.map { "input \($0.declarationText)" }
    let feeds: [String] = ruleSet.feeds.map { "input \($0)" }
    let outputs: [String] = ruleSet.outputs.map { "output \($0.declarationText)" }
    let body: [String] = inputs + feeds + outputs + ruleSet.rules.map(line)
    return block(head, paragraphs([body, ruleSet.requirements.map(line)]))
  }

  private static func line(_ requirement: RuleRequirement) -> String {
    guard let name = requirement.name else { return "require \(requirement)" }
    return "require \(Spelling.quoted(name)) \(requirement)"
  }

  private static func line(_ rule: DecisionRule) -> String {
    let name: String = Spelling.dottedName(rule.name.text)
    var line = "rule \(name)"
    if rule.salience != 0 {
      line += " salience \(rule.salience)"
    }

    if let test = rule.test {
      line += " if \(test)"
    } else if rule.isElse {
      line += " else"
    }

    for change in rule.changes {
      let keyword: String = change.amount < 0 ? "retract" : "assert"
      line += " \(keyword) \(Spelling.dottedName(change.fact.text)) \(abs(change.amount))"
    }

    let outcomes: String = list(rule.outcomes)
    if rule.changes.isEmpty, outcomes != name {
      line += " then \(outcomes)"
    }
    return line
  }

  // MARK: - Scenarios

  private static func lines(_ scenario: ScenarioSpec) -> [String] {
    var head = "scenario \(Spelling.quoted(scenario.name.text))"
    if let subject = scenario.subject {
      head += " for \(Spelling.name(subject.text))"
    }
    return block(head, scenario.steps.map { line($0.step) })
  }

  private static func line(_ step: ScenarioSpec.Step) -> String {
    switch step {
    case .send(let event, let states, let outputs):
      return event.description + expectations(states, outputs)
    case .make(let move, let states, let outputs):
      return move.description + expectations(states, outputs)
    case .reject(let event):
      return ScenarioText.rejection(of: event.description)
    case .schedule(let choices):
      return "schedule \(list(choices))"
    case .walk(let states):
      return states.map { "-> \($0)" }.joined(separator: " ")
    case .reach(let state):
      return "reach \(state)"
    case .expect(let test):
      return "expect \(test)"
    case .run(let name):
      return "run \(Spelling.quoted(name.text))"
    case .evaluate(let inputs, let outcomes):
      return "\(SignalTemplate.spell(inputs)) -> \(list(outcomes.map(outcome)))"
    }
  }

  private static func expectations(_ states: [StateReference], _ outputs: [SignalTemplate]?)
    -> String
  {
    let arrival: String = states.isEmpty ? "" : " -> \(list(states))"
    let emission: String = outputs.map { " emit \(list($0))" } ?? ""
    return arrival + emission
  }

  private static func outcome(_ signal: SignalTemplate, grade: Double?) -> String {
    guard let grade else { return signal.description }
    return "\(signal) \(grade)"
  }
}
