import FSMAnalysis
import FSMModel

/// Takes one subject through whichever checks its model and the run allow, and merges the results.
struct SubjectCheck {
  let selection: Selection
  let context: CheckRun
  let offers: [SubjectOffer]
  /// For a subject that comes from the implementation, this gains its model on the way.
  var subject: SpecSubject
  var result: SubjectResult
  private(set) var modelCheck: (any ModelCheck)?

  init(_ selection: Selection, in context: CheckRun, offers: [SubjectOffer]) {
    self.selection = selection
    self.context = context
    self.offers = offers
    subject = selection.subject

    let kind: SubjectKind = subject.model?.kind ?? selection.offer?.kind ?? .machine
    result = SubjectResult(name: subject.name, kind: kind, model: subject.model)
    result.isModelUnchecked = true
  }

  var options: CheckOptions { context.options }
  var scenarios: [Scenario] { subject.scenarios.filter { selection.includes($0.name) } }

  var implementation: Implementation? {
    guard let driver = context.driver, let offer = selection.offer else { return nil }
    return Implementation(offer: offer, driver: driver)
  }

  mutating func run() async {
    guard !Task.isCancelled else {
      noteInterruption(Wording.notReached(subject.name))
      return
    }

    let start: ContinuousClock.Instant = .now
    let eventsBefore: Int = context.driver?.eventsSent ?? 0
    var isInterrupted = false
    do {
      try await runChecks()
    } catch {
      isInterrupted = error.code == .interrupted
      if !isInterrupted { add(halt: error) }
    }
    result.evidence.eventsSent += (context.driver?.eventsSent ?? 0) - eventsBefore
    result.seconds = start.duration(to: .now) / .seconds(1)

    if isInterrupted || Task.isCancelled {
      noteInterruption(Wording.interrupted(result, awaiting: context.driver?.awaited))
    }
  }

  /// Runs a model's checks: on the model by itself, and then on whatever stands for the code.
  mutating func run(_ check: any ModelCheck) async throws(Finding) {
    adopt(check)
    let sound: [Scenario] = try await playScenarios(on: check)

    if let implementation {
      result.expectImplementation(.live)
      let tested: TestResult = await check.test(
        implementation, scenarios: sound, generates: selection.isWhole)
      result.evidence.append(tested.evidence)
      result.notes += tested.notes
      if let halt = tested.halt { throw halt }
    } else if let records = context.records, let offer = selection.offer {
      result.expectImplementation(.recorded)
      let merger = RecordMerger(records[offer.name], of: subject, in: context.specs)
      result.evidence = merger.merge(into: result.evidence, judgingWith: check)
    }
  }

  /// Takes in what a model shows by itself.
  mutating func adopt(_ check: any ModelCheck) {
    let analysis: ModelAnalysis = check.analysis
    modelCheck = check
    result.model = subject.model
    result.modelFindings += analysis.findings
    result.notes += analysis.notes
    result.configurations = analysis.configurations
    result.isModelUnchecked = Task.isCancelled
  }

  /// A subject that was not checked against code is an error, unless the run or the user says so.
  func requireExcuse() throws(Finding) {
    guard selection.hosts.isEmpty, !options.withoutAdapter.contains(subject.name.text) else {
      return
    }
    if context.records != nil { throw Wording.noRecord(for: subject.name) }
    if context.driver != nil { throw Wording.notServed(subject.name, offers: offers) }
  }

  private mutating func runChecks() async throws(Finding) {
    if let offer = selection.offer {
      let declaredKind: SubjectKind = subject.declaration == nil ? result.kind : .machine
      guard offer.kind == declaredKind else { throw Wording.wrongKind(offer, for: subject.name) }
    }

    if selection.offer?.hasClock == true {
      let diagnostics = Diagnostics()
      subject = context.specs.withTimers(subject, reportingTo: diagnostics)
      if let error = diagnostics.findings.first(where: \.isError) { throw error }
    }

    switch subject.model {
    case .machine(let machine):
      let alphabet = Alphabet(
        machine, offered: selection.offer?.events, spelled: subject.scenarios.flatMap(\.events))
      let check = MachineCheck(
        machine, alphabet: alphabet, origin: .written, offer: selection.offer, options: options)
      try await run(check)
    case .rules(let ruleSet):
      try await run(RuleCheck(subject.name, ruleSet: ruleSet, options: options))
    case nil:
      return try await checkFromImplementation()
    }
    if selection.offer == nil { try requireExcuse() }
  }

  /// Plays the scenarios on the model, and returns those that hold there.
  private mutating func playScenarios(on check: any ModelCheck) async throws(Finding) -> [Scenario]
  {
    var sound: [Scenario] = []
    for scenario in scenarios {
      let played: ScenarioResult? = try await check.playOnModel(scenario)
      if let played { result.evidence.scenarios.append(played) }

      if let finding = played?.finding {
        result.modelFindings.append(finding)
      } else {
        sound.append(scenario)
      }
    }
    return sound
  }

  private mutating func add(halt: Finding) {
    var finding: Finding = implementation?.driver.rootCause(of: halt) ?? halt
    finding.position = finding.position ?? subject.name.position
    stop(by: finding, leavingScenarios: .halted)
  }

  private mutating func noteInterruption(_ finding: Finding) {
    // A search that was cut short says that it met a limit, which is not the cause.
    result.modelFindings.removeAll { $0.code == .limit }
    stop(by: finding, leavingScenarios: .interrupted)
  }

  /// Ends the check early. Each scenario that it did not get to is listed with the reason.
  private mutating func stop(by finding: Finding, leavingScenarios reason: ReasonNotRun) {
    if implementation != nil { result.expectImplementation(.live) }
    result.evidence.findings.append(finding)

    let played: Set<String> = Set(result.evidence.scenarios.map(\.name.text))
    let wanted: [Name] = subject.writtenScenarios.map(\.name).filter(selection.includes)
    result.evidence.scenarios += wanted.filter { !played.contains($0.text) }.map { name in
      ScenarioResult(name: name, outcome: .unchecked(Wording.reason(reason)))
    }
  }
}
