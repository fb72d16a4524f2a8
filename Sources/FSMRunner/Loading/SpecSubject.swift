import FSMModel

/// A machine or rule set, with what the specs ask of it.
package struct SpecSubject {
  package var name: Name
  /// There is none yet for a subject that comes from the implementation.
  package var model: SubjectModel?
  package var scenarios: [Scenario] = []
  /// The machine as it was written, if one was.
  var declaration: MachineSpec?
  /// Its scenarios before linking, which is all there is until it has a model.
  var writtenScenarios: [ScenarioSpec] = []

  /// The names of the machines that it runs and the rule sets that it consults or is fed by.
  package var parts: [String] {
    guard let machine = model?.machine else { return model?.rules?.feeders.map(\.name.text) ?? [] }

    return (machine.states.compactMap(\.runs) + machine.consultedRuleSets.map(\.name.text)).distinct
  }
}
