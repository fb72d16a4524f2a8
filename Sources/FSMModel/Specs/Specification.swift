/// What spec files say, before any name in them is looked up. Every reader produces one.
package struct Specification: Sendable {
  package var machines: [MachineSpec]
  package var ruleSets: [RuleSet] = []
  package var scenarios: [ScenarioSpec] = []

  package init(machines: [MachineSpec] = []) {
    self.machines = machines
  }

  /// The names of the machines, then those of the rule sets.
  package var subjectNames: [Name] { machines.map(\.name) + ruleSets.map(\.name) }

  package mutating func append(_ other: Specification) {
    machines += other.machines
    ruleSets += other.ruleSets
    scenarios += other.scenarios
  }
}
