/// Turns what the files say into subjects that can be checked, reporting every name and type that
/// is wrong.
package struct Linker {
  package let specification: Specification
  /// The linked rule sets, by name.
  package private(set) var ruleSets: [String: RuleSet] = [:]
  package private(set) var machineSpecs: [String: MachineSpec] = [:]
  let diagnostics: Diagnostics

  /// Links the rule sets at once, as any machine or scenario may consult them.
  package init(_ specification: Specification, diagnostics: Diagnostics) {
    self.specification = specification
    self.diagnostics = diagnostics
    diagnostics.requireDistinct(specification.subjectNames, "machine or rule set")

    // In reverse, so that of two with one name the first is kept.
    for machine in specification.machines.reversed() {
      machineSpecs[machine.name.text] = machine
    }
    ruleSets = RuleSetLinker(specification.ruleSets, diagnostics: diagnostics).linked
  }

  /// The machine, unless something in it is wrong.
  package func link(_ spec: MachineSpec) -> Machine? {
    MachineBuilder.build(spec, with: self)
  }

  /// Checks one subject's scenarios against its model. With no model, only a rule set's steps make
  /// sense.
  package func link(_ scenarios: [ScenarioSpec], to model: SubjectModel?) -> [Scenario] {
    diagnostics.requireDistinct(scenarios.map(\.name), "scenario")

    let stepLinker = ScenarioStepLinker(model: model, ruleSets: ruleSets)
    var linker = ScenarioLinker(scenarios, stepLinker: stepLinker, diagnostics: diagnostics)
    return scenarios.map { linker.link($0) }
  }
}

extension Diagnostics {
  /// Reports each name that repeats an earlier one. `noun` says what they are names of.
  func requireDistinct(_ names: [Name], _ noun: String) {
    var firstPositions: [String: SourcePosition] = [:]
    for name in names {
      if let earlier = firstPositions[name.text] {
        let message = "the \(noun) \(name.cited) is already declared at \(earlier)"
        add(.syntax, message, at: name.position)
      } else {
        firstPositions[name.text] = name.position
      }
    }
  }
}
