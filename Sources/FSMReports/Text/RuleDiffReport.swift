import FSMAnalysis
import FSMModel

/// What `fsmcheck diff` prints and draws for two rule sets.
package struct RuleDiffReport {
  private let diff: RuleDiff
  private let behaviour: RuleDiff.Behaviour

  package init(_ diff: RuleDiff, _ behaviour: RuleDiff.Behaviour) {
    self.diff = diff
    self.behaviour = behaviour
  }

  package var text: String {
    var lines: [String] = declarationChanges.section("Declarations") + ruleChanges.section("Rules")
    lines.append(verdict + ".")

    if case .different(_, let old, let new) = behaviour {
      lines.append("")
      lines.append("  \(diff.old.name.position.file) \(old)")
      lines.append("  \(diff.new.name.position.file) \(new)")
    }
    return lines.map(Spelling.printable).joined(separator: "\n") + "\n"
  }

  package var json: String {
    var isEquivalent: JSON = .scalar(.null)
    var inputs: JSON?
    switch behaviour {
    case .equivalent:
      isEquivalent = .bool(true)
    case .different(let values, _, _):
      isEquivalent = .bool(false)
      inputs = JSON(values: values)
    case .unfinished:
      break
    }

    let report = JSON([
      "version": .int(DiffReport.jsonVersion),
      "equivalent": isEquivalent,
      "inputs": inputs,
      "declarations": declarationChanges.json,
      "rules": ruleChanges.json,
    ])
    return report.document
  }

  /// The new rules, with those that were removed after them.
  package var diagram: Diagram {
    var diagram: Diagram = RuleSetDiagram(diff).diagram
    diagram.subtitles = [verdict]
    return diagram
  }

  private var verdict: String {
    switch behaviour {
    case .equivalent where diff.old.inputs.map(\.type) != diff.new.inputs.map(\.type):
      "They behave the same on the inputs that the new one takes"
    case .equivalent: "They behave the same"
    case .different(let inputs, _, _): "They behave differently for \(Spelling.arguments(inputs))"
    case .unfinished: "No difference was found, but not every input was tried"
    }
  }

  private var declarationChanges: [ListedChange] {
    let old: [(key: String, line: String)] = diff.old.declarations
    let new: [(key: String, line: String)] = diff.new.declarations

    return (new + old).map(\.key).distinct.compactMap { key in
      ListedChange(from: old.first { $0.key == key }?.line, to: new.first { $0.key == key }?.line)
    }
  }

  private var ruleChanges: [ListedChange] {
    diff.rules.filter { $0.isChanged || $0.old == nil || $0.new == nil }.compactMap { pair in
      ListedChange(
        from: pair.old.map(diff.old.line(ofRule:)), to: pair.new.map(diff.new.line(ofRule:)))
    }
  }
}

extension RuleSet {
  /// Each line that is not a rule, with what stays the same when it changes.
  fileprivate var declarations: [(key: String, line: String)] {
    func line(_ keyword: String, _ declared: TypedName) -> (String, String) {
      let key = "\(keyword) \(Spelling.dottedName(declared.name.text))"
      return (key, "\(key): \(declared.type)")
    }

    let fed: [(String, String)] = feeds.map {
      ("input \(Spelling.dottedName($0.name.text))", "input \($0)")
    }
    return [("policy", "policy \(policy.rawValue)")]
      + inputs.map { line("input", $0) } + fed + outputs.map { line("output", $0) }
  }

  func line(ofRule index: Int) -> String {
    "\(Spelling.dottedName(rules[index].name.text)) \(rules[index].content)"
  }
}
