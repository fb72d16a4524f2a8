import FSMAnalysis
import FSMModel

/// An adapter's offer of one subject, with the connections to it.
struct Implementation {
  let offer: SubjectOffer
  let connections: [any Connection]
}

/// Checks one machine: the model by itself, then its scenarios, then the tests that nobody wrote.
final class MachineCheck {
  let machine: Machine
  let graph: StateGraph
  let oracle: Oracle
  let judge: Judge
  private let alphabet: Alphabet
  private let options: CheckOptions
  var result: SubjectResult

  /// With `inputs`, the model was discovered with just those, and says nothing of any others.
  init(
    _ machine: Machine, scenarios: [Scenario], offered: [FSMSignal]?, inputs: [FSMSignal]? = nil,
    options: CheckOptions
  ) {
    (self.machine, self.options) = (machine, options)
    alphabet =
      inputs.map(Alphabet.init)
      ?? Alphabet(machine, offered: offered, spelled: scenarios.flatMap(\.events))
    graph = StateGraph(
      exploring: machine, inputs: alphabet.inputs, limit: options.maxConfigurations
    ) {
      options.progress("\(machine.name.text): \(Spelling.count($0, "configuration")) found")
    }
    oracle = Oracle(machine, inputs: alphabet.inputs)
    judge = Judge(machine)
    result = SubjectResult(name: machine.name, kind: .machine, model: .machine(machine))
    result.configurations = graph.count
    let needProof: [Finding.Code] =
      alphabet.sampled.isEmpty ? [] : [.unreachableState, .deadTransition, .deadEnd, .vacuous]
    result.modelFindings = graph.findings.map { finding in
      var hedged: Finding = finding
      if needProof.contains(finding.code) {
        hedged.message +=
          " (at the arguments tried, which are a sample; add 'samples' if one would get there)"
      }
      return hedged
    }
    if !alphabet.sampled.isEmpty {
      result.notes.append("sampled, not exhaustive: " + alphabet.sampled.joined(separator: ", "))
    }
  }

  /// Plays scenarios on the model, and returns those that hold there.
  func rehearse(_ scenarios: [Scenario]) async throws(Finding) -> [Scenario] {
    var sound: [Scenario] = []
    for scenario in scenarios {
      let walker = Walker(oracle, judge, line: nil)
      var outcome = ScenarioResult(name: scenario.name)
      if case .finding(let finding) = try await ScenarioPlayer(
        scenario: scenario, graph: graph, oracle: oracle, walker: walker
      ).play() {
        result.modelFindings.append(finding)
        (outcome.verdict, outcome.failure) = (finding.code.verdict, finding.message)
      } else {
        sound.append(scenario)
      }
      outcome.steps = walker.visits
      result.evidence.scenarios.append(outcome)
    }
    return sound
  }

  func test(_ implementation: Implementation, scenarios: [Scenario], generates: Bool)
    async throws(Finding)
  {
    result.expectImplementation(.live)
    try requireEvents(of: implementation.offer)
    guard oracle.starts.allSatisfy(\.isSendable) else { return }
    let line: (connection: any Connection, subject: String) = (
      implementation.connections[0], implementation.offer.name
    )
    let book = FaultBook(
      oracle: oracle, judge: judge, connection: line.connection, subject: line.subject)
    book.isDeterministic = graph.isDeterministic
    let walker = Walker(oracle, judge, line: line)
    defer {
      result.evidence.findings += book.findings
      result.evidence.disagreements = book.disagreements
      result.evidence.eventsSent += walker.eventsSent + book.walker.eventsSent
      result.evidence.compared = judge.compared.union(judge.comparedAtStart)
    }
    for scenario in options.share(of: scenarios) {
      try await play(scenario, on: walker, book: book)
    }
    if generates, !book.isFull {
      try await generate(on: implementation, walker: walker, book: book)
    }
    let spoken: Bool =
      machine.hasOutputs
      || scenarios.flatMap(\.steps).contains {
        if case .send(_, _, .some) = $0.step { true } else { false }
      }
    let unseen: [String] =
      (result.evidence.compared.union(judge.compared).contains(.state) ? [] : ["its state"])
      + (spoken && walker.lastReply?.outputs == nil && !judge.compared.contains(.outputs)
        ? ["outputs"] : [])
      + machine.variables.map(\.name).filter { !judge.comparedVariables.contains($0) }.map(
        Spelling.cited)
    if book.isEmpty, !judge.compared.isEmpty, !unseen.isEmpty { result.evidence.unseen = unseen }
    if let move = judge.stateless, judge.compared.contains(.state) {
      throw Finding(
        .adapter,
        "the adapter shows the state of \(machine.name.cited) after some events, but not after \(Spelling.cited(oracle.inputs[move.input].description)), "
          + "where the spec says \(Spelling.cited(move.names.joined(separator: ", ")))")
    }
    let sentEvents: Bool = walker.eventsSent + result.evidence.eventsSent > 0
    guard book.isEmpty, (sentEvents ? judge.compared : judge.comparedAtStart).isEmpty,
      sentEvents
        || options.shard == nil
          && !result.evidence.scenarios.contains(where: { $0.verdict != .passed })
    else { return }
    throw Finding(
      .adapter,
      "the adapter shows nothing of \(machine.name.cited) that the spec speaks of, so nothing was compared; report its state",
      at: machine.name.position)
  }

  private func play(_ scenario: Scenario, on walker: Walker, book: FaultBook) async throws(Finding)
  {
    var outcome = ScenarioResult(name: scenario.name)
    guard !book.hasHungOften else {
      return result.evidence.scenarios.append(
        ScenarioResult(
          name: scenario.name, verdict: .inconclusive,
          failure: "not run, as the adapter kept hanging"))
    }
    let stop: ScenarioPlayer.Stop? = try await ScenarioPlayer(
      scenario: scenario, graph: graph, oracle: oracle, walker: walker
    ).play()
    outcome.steps = walker.visits
    switch stop {
    case .finding(let finding):
      result.evidence.findings.append(finding)
      (outcome.verdict, outcome.failure) = (finding.code.verdict, finding.message)
    case .failure(let failure):
      (outcome.verdict, outcome.failure) = (
        .failed, try await book.add(failure.value, scenario: scenario.name.text)
      )
    case nil: break
    }
    result.evidence.scenarios.append(outcome)
  }

  private func generate(on implementation: Implementation, walker: Walker, book: FaultBook)
    async throws(Finding)
  {
    result.evidence.ranGeneratedTests = true
    if let failure = try await walker.start() {
      _ = try await book.add(failure)
      return
    }
    guard graph.isDeterministic else {
      return try await generateAdaptively(walker: walker, book: book)
    }
    var seen: Aspects = walker.lastReply?.states == nil ? [] : .state
    if seen.isEmpty || options.extraStates != nil,
      let input = oracle.handledInputs(in: oracle.starts[0].to).first
    {
      // Only a reply to an event shows whether the adapter speaks of acceptance and outputs.
      if let failure = try await walker.send(input) { try await book.add(failure) }
      seen.formUnion(walker.lastReply?.accepted == nil ? .outputs : [.outputs, .acceptance])
    }
    let plan = TestPlan(graph, oracle: oracle, options: options, seeing: seen)
    result.evidence.findings += plan.findings
    result.notes += plan.notes
    var runner = BatchRunner(
      oracle: oracle, judge: judge, book: book, connections: implementation.connections,
      subject: implementation.offer.name)
    defer {
      result.evidence.eventsSent += runner.eventsSent
      result.evidence.generated = Visit(
        joining: runner.passed.filter(\.isHandled).map(oracle.visit))
    }
    let left: Int = try await runner.run(options.share(of: plan.tests)) {
      options.progress("\(machine.name.text): \(Spelling.count($0, "event")) sent")
    }
    if left > 0 {
      result.notes.append(
        "\(Spelling.count(left, "generated test")) not run, after so many failures")
    }
  }

  private func generateAdaptively(walker: Walker, book: FaultBook) async throws(Finding) {
    if let extraStates = options.extraStates {
      do { _ = try CompleteSuite(graph, extraStates: extraStates, seeing: nil) } catch {
        result.evidence.findings.append(Finding(.partial, error.message, at: error.position))
      }
    }
    // Each test depends on the replies to those before it, so the first shard runs them all.
    guard options.shard?.index ?? 1 == 1 else { return }
    var runner = AdaptiveRunner(oracle: oracle, book: book, walker: walker, options: options)
    let left: Int = try await runner.run()
    result.evidence.generated = runner.visited
    guard left > 0, !book.isFull else { return }
    result.evidence.findings.append(
      .partial(
        "at least \(Spelling.count(left, "configuration")) did not get every event",
        budget: options.budget,
        at: machine.name))
  }

  private func requireEvents(of offer: SubjectOffer) throws(Finding) {
    guard let offered = offer.events.map({ Set($0.map(\.name)) }) else { return }
    let lacking: [Name] = machine.events.filter { event in
      let isNeverSent: Bool =
        machine.exceptions.contains {
          $0.event == event.name.text && $0.state == 0 && $0.policy == .unspecified
        }
        && !machine.transitions.contains { $0.trigger.matches(event.name.text) }
      let family: Trigger = .family(event.name.text)
      if event.origin == .implied {
        return machine.transitions.contains { $0.trigger == family }
          && !offered.contains(where: family.matches)
      }
      return event.origin == .external && !offered.contains(event.name.text) && !isNeverSent
    }.map(\.name)
    guard let first = lacking.first else { return }
    let names: String = lacking.prefix(10).map(\.cited).joined(separator: ", ")
    let hint: String = NearestName.hint(
      first.text, offered.filter { machine.event(named: $0) == nil })
    throw Finding(
      .adapter,
      "the adapter for \(machine.name.cited) lacks the event\(lacking.count == 1 ? "" : "s") \(names)\(hint)",
      at: first.position)
  }

  /// A scenario for a transition, where some path takes it.
  func suggestion(for transition: Int) -> [String]? {
    graph.suggestedScenario(for: transition)
  }
}
