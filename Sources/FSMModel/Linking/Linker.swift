/// Turns what the files say into subjects that can be checked, reporting every name and type that is wrong.
package struct Linker {
  package let specification: Specification
  package private(set) var ruleSets: [String: RuleSet] = [:]
  let diagnostics: Diagnostics
  var machineSpecs: [String: MachineSpec] = [:]

  package init(_ specification: Specification, diagnostics: Diagnostics) {
    self.specification = specification
    self.diagnostics = diagnostics
    diagnostics.requireDistinct(specification.subjectNames, "machine or rule set")
    for machine in specification.machines.reversed() { machineSpecs[machine.name.text] = machine }
    for rules in specification.ruleSets.reversed() { ruleSets[rules.name.text] = link(rules) }
  }

  /// The machine, unless something in it is wrong.
  package func link(_ spec: MachineSpec) -> Machine? {
    var builder = MachineBuilder(linker: self)
    return builder.build(spec)
  }

  private func link(_ written: RuleSet) -> RuleSet {
    diagnostics.requireDistinct(written.inputs.map(\.name), "input")
    diagnostics.requireDistinct(written.rules.map(\.name), "rule")
    if written.rules.isEmpty {
      diagnostics.add(.syntax, "\(written.name.cited) has no rules", at: written.name.position)
    }
    let checker = TypeChecker(
      arguments: written.inputs, facts: written.policy == .chain ? written.outcomeNames : nil)
    var linked: RuleSet = written
    for (index, rule) in written.rules.enumerated() {
      diagnostics.attempt { linked.rules[index].test = try rule.test.map(checker.condition) }
      diagnostics.attempt { linked.rules[index].outcomes = try rule.outcomes.map(checker.template) }
    }
    return linked
  }
}

extension Diagnostics {
  func requireDistinct(_ names: [Name], _ noun: String) {
    var first: [String: SourcePosition] = [:]
    for name in names {
      if let earlier = first[name.text] {
        add(
          .syntax, "the \(noun) \(name.cited) is already declared at \(earlier)", at: name.position)
      } else {
        first[name.text] = name.position
      }
    }
  }
}
