import FSMModel

/// Writes a specification as `.fsm` text that reads back as the same thing.
package enum SpecWriter {
  package static func write(_ specification: Specification) -> String {
    let blocks: [[String]] =
      specification.machines.map { MachineWriter($0).lines } + specification.ruleSets.map(lines)
      + specification.scenarios.map(lines)
    return blocks.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
  }

  /// The lines that say all about a machine but its states, transitions and requirements.
  package static func declarations(of machine: MachineSpec) -> [String] {
    MachineWriter(machine).settings + MachineWriter(machine).exceptions
  }

  static func block(_ head: String, _ body: [String]) -> [String] {
    [head + " {"] + body.map { $0.isEmpty ? "" : "  " + $0 } + ["}"]
  }

  static func spell(_ declared: TypedName) -> String {
    let samples: String =
      declared.type.samples.isEmpty ? "" : " samples [\(list(declared.type.samples))]"
    return "\(Spelling.name(declared.name.text)): \(declared.type)\(samples)"
  }

  static func list(_ items: [some CustomStringConvertible], orElse empty: String = "none") -> String
  {
    items.isEmpty ? empty : items.map(\.description).joined(separator: ", ")
  }

  private static func lines(_ rules: RuleSet) -> [String] {
    let body: [String] = rules.rules.map { rule in
      var words: [String] = ["rule", Spelling.dottedName(rule.name.text)]
      if rule.salience != 0 { words.append("salience \(rule.salience)") }
      if let test = rule.test {
        words.append("if \(test)")
      } else if rule.isElse {
        words.append("else")
      }
      words += rule.changes.map {
        "\($0.amount < 0 ? "retract" : "assert") \(Spelling.dottedName($0.fact.text)) \(abs($0.amount))"
      }
      if rule.changes.isEmpty, list(rule.outcomes) != words[1] {
        words.append("then \(list(rule.outcomes))")
      }
      return words.joined(separator: " ")
    }
    return block(
      "rules \(Spelling.name(rules.name.text)) \(rules.policy.rawValue)",
      rules.inputs.map { "input \(spell($0))" } + body)
  }

  private static func lines(_ scenario: ScenarioSpec) -> [String] {
    let subject: String = scenario.subject.map { " for \(Spelling.name($0.text))" } ?? ""
    return block(
      "scenario \(Spelling.quoted(scenario.name.text))\(subject)",
      scenario.steps.map { spell($0.step) })
  }

  private static func spell(_ step: ScenarioSpec.Step) -> String {
    switch step {
    case .send(let event, let states, let outputs):
      event.description + (states.isEmpty ? "" : " -> \(list(states))")
        + (outputs.map { " emit \(list($0))" } ?? "")
    case .reject(let event): ScenarioText.rejection(of: event.description)
    case .walk(let states): states.map { "-> \($0)" }.joined(separator: " ")
    case .reach(let state): "reach \(state)"
    case .expect(let test): "expect \(test)"
    case .run(let name): "run \(Spelling.quoted(name.text))"
    case .evaluate(let inputs, let outcomes):
      SignalTemplate.spell(inputs) + " -> "
        + list(outcomes.map { $0.signal.description + ($0.grade.map { " \($0)" } ?? "") })
    }
  }
}
