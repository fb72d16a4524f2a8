import FSMAnalysis
import FSMModel

/// Follows a machine's model along a test, and judges what an implementation did at each step.
///
/// It does no I/O, so it serves a live run and a run record alike.
struct Monitor {
  /// Where a test stands after a step about which the spec is silent.
  enum Resumption {
    /// The event was rejected, and changed nothing.
    case unchanged
    /// The reply shows a configuration that the spec can reach, and the test goes on from there.
    case moved
    /// There is no telling, so the test can be followed no further.
    case lost
  }

  let oracle: Oracle
  let origin: ModelOrigin
  var readings: Readings = .init()
  private(set) var visibility: Visibility = .init()
  private(set) var calls: CallLedger
  /// The transitions of every step that some reply has agreed with.
  private(set) var possiblyTaken: Set<Int> = []
  /// The last reply that agreed with each expectation, by its number. Nearly every reply is one
  /// that was seen before, and needs no second comparison.
  private var agreedReplies: [MachineReply?] = []
  private let expectsCalls: Bool

  init(_ oracle: Oracle, origin: ModelOrigin = .written) {
    self.oracle = oracle
    self.origin = origin
    calls = CallLedger(of: oracle.machine)
    expectsCalls = !oracle.machine.calls.isEmpty
  }

  /// Every way in which a stimulus may turn out next.
  func expectations(for stimulus: Stimulus) -> [Expectation] {
    guard !stimulus.isStart else { return oracle.starts }
    return readings.configurations.flatMap { oracle.expectations(for: stimulus, in: $0) }
  }

  /// Whether the spec says what should follow a stimulus, whichever way the test has gone.
  func specifies(_ stimulus: Stimulus) -> Bool {
    expectations(for: stimulus).allSatisfy(\.isSpecified)
  }

  /// Judges the next step of a test. The readings go on only if it agrees.
  mutating func judge(_ stimulus: Stimulus, _ observation: Observation) -> Judgement<Failure> {
    guard case .machine(var reply) = observation, expectsCalls || reply.isOfOneRun else {
      return judge(stimulus, observation, calls: nil)
    }

    // These are kept out of the replies that are remembered.
    let pending: [PendingCall]? = reply.pending.take()
    reply.schedule = nil
    guard origin == .written else { return judge(stimulus, .machine(reply), calls: nil) }

    if stimulus.isStart { calls.clear() }
    calls.note(pending)
    let judgement: Judgement<Failure> = judge(stimulus, .machine(reply), calls: pending ?? [])
    if case .agrees = judgement, let step = readings.lastStep {
      calls.advance(to: pending, by: step)
    }
    return judgement
  }

  /// - Parameter pending: The calls to compare, if any are to be.
  private mutating func judge(
    _ stimulus: Stimulus, _ observation: Observation, calls pending: [PendingCall]?
  ) -> Judgement<Failure> {
    if let step = repeatedStep(stimulus, observation), difference(in: pending, from: step) == nil {
      readings.append(step)
      return .agrees
    }

    let candidates: [Readings.Continuation] = continuations(after: stimulus)
    let expected: [Expectation] = candidates.map(\.step)
    guard expected.contains(where: \.isSpecified) else { return .specIsSilent }

    if let breakdown = observation.breakdown {
      return .differs(Failure(.breakdown(breakdown), after: readings.steps, expecting: expected))
    }

    let reply: MachineReply = observation.machineReply ?? MachineReply()
    let differences: [Aspects?] = expected.map { compare(reply, with: $0) }
    let fitting: [Readings.Continuation] = zip(candidates, differences)
      .filter { $1 == nil }
      .map(\.0)
    if fitting.isEmpty, let aspect = differences[0] {
      return .differs(Failure(.mismatch(aspect, reply), after: readings.steps, expecting: expected))
    }

    let wrongCalls: [CallDifference?] = fitting.map { difference(in: pending, from: $0.step) }
    let agreeing: [Readings.Continuation] = zip(fitting, wrongCalls).filter { $1 == nil }.map(\.0)
    if agreeing.isEmpty, let difference = wrongCalls[0] {
      let symptom: Failure.Symptom = .wrongCalls(difference, reply)
      return .differs(Failure(symptom, after: readings.steps, expecting: fitting.map(\.step)))
    }

    readings.advance(by: agreeing)
    return .agrees
  }

  private func difference(in pending: [PendingCall]?, from expected: Expectation) -> CallDifference?
  {
    pending.flatMap { calls.difference(between: $0, and: expected.step) }
  }

  /// Takes the next step on the model alone, in every way that the spec allows.
  mutating func assume(_ stimulus: Stimulus) {
    readings.advance(by: continuations(after: stimulus))
  }

  /// Goes on after a step about which the spec is silent, from wherever the reply shows it led.
  mutating func resume(after stimulus: Stimulus, showing reply: MachineReply) -> Resumption {
    guard !stimulus.isStart, let silent = expectations(for: stimulus).first else { return .lost }

    let unchanged: [ConfigurationID] = readings.configurations.filter { fits(reply, $0) }
    if reply.accepted == false, !unchanged.isEmpty {
      resume(after: silent, in: unchanged)
      return .unchanged
    }

    // With no state shown, the event may have led anywhere at all.
    guard reply.states != nil else { return .lost }
    let targets: [ConfigurationID] = oracle.reachableConfigurations.filter { fits(reply, $0) }
    guard !targets.isEmpty else { return .lost }
    resume(after: silent, in: targets)
    return .moved
  }

  /// The last reply that agreed with an expectation.
  func agreedReply(to expected: Expectation) -> MachineReply? {
    expected.number < agreedReplies.count ? agreedReplies[expected.number] : nil
  }

  /// Compares a reply with an expectation, and changes nothing.
  func comparison(of reply: MachineReply, with expected: Expectation) -> Comparison {
    var completed: MachineReply = reply
    if reply.outputs == nil, visibility.showsOutputs, !expected.stimulus.isStart {
      completed.outputs = []
    }
    return Comparison(completed, with: expected, of: oracle.machine, origin: origin)
  }

  /// The one step that the spec allows next, if the same reply has agreed with it before.
  private func repeatedStep(_ stimulus: Stimulus, _ observation: Observation) -> Expectation? {
    guard case .machine(let reply) = observation,
      !stimulus.isStart,
      let last = readings.certainLastStep,
      let step = oracle.soleExpectation(for: stimulus, in: last.target),
      hasAgreed(reply, with: step)
    else { return nil }
    return step
  }

  private func hasAgreed(_ reply: MachineReply, with expected: Expectation) -> Bool {
    guard expected.number < agreedReplies.count, let agreed = agreedReplies[expected.number] else {
      return false
    }
    // Outputs that were left out may have come to mean none since then.
    return agreed == reply && (reply.outputs != nil || expected.step.outputs.isEmpty)
  }

  /// Whether the state and data that a reply shows are those of a configuration.
  private func fits(_ reply: MachineReply, _ candidate: ConfigurationID) -> Bool {
    let configuration: Configuration = oracle[candidate]
    if let names = oracle.machine.shownStates(in: reply),
      !oracle.machine.isIn(names, in: configuration)
    {
      return false
    }
    return oracle.machine.wrongValues(in: reply.fields, for: configuration).isEmpty
  }

  private mutating func resume(after silent: Expectation, in targets: [ConfigurationID]) {
    let steps: [Expectation] = targets.map { oracle.unspecifiedStep(silent, to: $0) }
    readings.advance(by: readings.continuations { $0 == silent.source ? steps : [] })
  }

  private mutating func continuations(after stimulus: Stimulus) -> [Readings.Continuation] {
    if stimulus.isStart { readings.clear() }

    let all: [Readings.Continuation] = readings.continuations { source in
      source.map { oracle.expectations(for: stimulus, in: $0) } ?? oracle.starts
    }
    return all.filter { $0.step.standing != .faulty }
  }

  /// The first aspect in which they differ, with a note of what could be compared.
  private mutating func compare(_ reply: MachineReply, with expected: Expectation) -> Aspects? {
    if hasAgreed(reply, with: expected) { return nil }

    let comparison: Comparison = comparison(of: reply, with: expected)
    visibility.note(comparison, of: reply, to: expected)
    if comparison.difference == nil {
      agreedReplies.grow(toInclude: expected.number, with: nil)
      agreedReplies[expected.number] = reply
      possiblyTaken.formUnion(expected.step.route.transitions)
    }
    return comparison.difference
  }
}
