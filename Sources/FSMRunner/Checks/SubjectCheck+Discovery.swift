import FSMAnalysis
import FSMModel

/// The checks of a subject that has no written model.
extension SubjectCheck {
  mutating func checkFromImplementation() async throws(Finding) {
    guard let offer = selection.offer else { return try noteMissingImplementation() }

    let hasRequirements: Bool = subject.declaration?.requirements.isEmpty == false
    guard hasRequirements || !subject.writtenScenarios.isEmpty else {
      throw Wording.nothingAskedOf(subject.name)
    }

    for case (.make, let position) in subject.writtenScenarios.flatMap(\.steps)
    where offer.kind == .machine {
      throw Wording.moveNeedsASpec(of: subject.name, at: position)
    }
    if offer.hasClock { result.evidence.findings.append(Wording.timeNotDiscovered(subject.name)) }

    if offer.kind == .rules {
      guard link(nil) else { return }
      try await run(RuleCheck(subject.name, ruleSet: nil, options: options))
    } else if let implementation {
      let discovered: DiscoveredMachine = try await DiscoveredMachine(
        subject, of: implementation, options: options, findings: &result.evidence.findings)
      try await check(discovered)
    } else if let records = context.records {
      try await check(recorded: records[offer.name].discoveredSpec(of: subject), offer: offer)
    }
  }

  private mutating func check(_ discovered: DiscoveredMachine) async throws(Finding) {
    guard link(discovered.spec), let machine = subject.model?.machine else { return }

    result.discovered = discovered.text
    defer { result.notes += discovered.notes }

    let check: MachineCheck = discovered.check(of: machine, options: options)
    guard discovered.isComplete else { return adoptIncomplete(check) }
    try await run(check)
  }

  private mutating func check(recorded spec: MachineSpec, offer: SubjectOffer) async throws(Finding)
  {
    guard link(spec), let machine = subject.model?.machine else { return }

    let alphabet = Alphabet(machine, spelled: subject.scenarios.flatMap(\.events))
    try await run(MachineCheck(machine, alphabet: alphabet, origin: .discovered, options: options))
  }

  /// Beyond what was discovered, everything would look like a dead end. So of all that the model
  /// shows, only a path that breaks a requirement is kept.
  private mutating func adoptIncomplete(_ check: MachineCheck) {
    adopt(check)

    let safety: [Requirement<Int>] = check.graph.machine.requirements.filter(\.isSafety)
    let positions: Set<SourcePosition?> = Set(safety.map(\.position))
    result.modelFindings.removeAll { $0.code != .requirement || !positions.contains($0.position) }

    let isExplained: Bool = Task.isCancelled || Verdict(of: result.findings) != .passed
    if !isExplained {
      result.modelFindings.append(DiscoveryWording(name: subject.name).stoppedEarly)
    }

    result.isModelUnchecked = true
    result.mode = .live
    result.evidence.scenarios = scenarios.map { scenario in
      ScenarioResult(name: scenario.name, outcome: .unchecked(Wording.reason(.discoveryStopped)))
    }
  }

  /// Links the subject's model, if it has one, and its scenarios. Returns whether all went well.
  private mutating func link(_ spec: MachineSpec?) -> Bool {
    let diagnostics = Diagnostics()
    let linker = Linker(context.specs.specification, diagnostics: diagnostics)
    subject.model = spec.flatMap(linker.link).map(SubjectModel.machine)
    if diagnostics.errorCount == 0 {
      subject.scenarios = linker.link(subject.writtenScenarios, to: subject.model)
    }

    guard diagnostics.errorCount > 0 else { return true }
    result.modelFindings += diagnostics.findings
    return false
  }

  private mutating func noteMissingImplementation() throws(Finding) {
    guard subject.declaration != nil else {
      let declared: [String] = context.specs.specification.subjectNames.map(\.text)
      throw Wording.unknownSubject(subject.name, among: declared + offers.map(\.name))
    }

    if context.records != nil {
      try requireExcuse()
    } else if options.isModelOnly {
      result.modelFindings.append(Wording.notDiscovered(subject.name))
    } else {
      throw Wording.noAdapterToDiscover(subject.name, offers: offers)
    }
  }
}

extension Requirement {
  /// Whether a counterexample to it stays one however the machine goes on.
  fileprivate var isSafety: Bool {
    switch form {
    case .onlyAfter, .never, .always: true
    case .canReach, .canAlwaysReach, .eventually, .leadsTo: false
    }
  }
}
