import FSMModel

/// The testing of one machine's implementation: its tester, and what the tests have found so far.
final class TestSession {
  let tester: Tester
  private(set) var log: FaultLog
  /// Whether a planned test had to stop where the implementation has a choice.
  var hasMetChoice: Bool = false
  private var generated: CoveredPartsCollector = .init()
  /// Whether the monitor's readings are of a generated test that has not been credited yet.
  private var hasUncreditedTest: Bool = false

  init(_ tester: Tester, isDeterministic: Bool) {
    self.tester = tester
    log = FaultLog(for: tester.monitor.oracle.machine, isDeterministic: isDeterministic)
  }

  var monitor: Monitor { tester.monitor }
  var eventsSent: Int { tester.eventsSent }

  /// Whether so much has gone wrong that testing should stop.
  var isFull: Bool { log.isFull }

  /// Takes in a failure, investigating it if it is of a new fault.
  func report(_ failure: Failure, in scenario: Name? = nil) async throws(Finding) {
    guard tester.history.contains(where: \.isConcurrent) else {
      return try await reportInTurn(failure, in: scenario)
    }

    var investigator = RaceInvestigator(failure, tester: tester)
    switch try await investigator.investigate() {
    case .race(let race): log.note(scenario, failedBy: log.add(race: race))
    case .notARace(let plain): try await reportInTurn(plain, in: scenario)
    }
  }

  private func reportInTurn(_ failure: Failure, in scenario: Name?) async throws(Finding) {
    if let known = log.attribute(failure) {
      return log.note(scenario, failedBy: known)
    }

    let investigator = Investigator(tester: tester, log: log)
    let found: Investigation<Fault> = try await investigator.investigate(failure)
    let index: Int = log.add(found.fault, foundAs: failure)
    log.note(scenario, failedBy: index)
    if let halt = found.halt { throw halt }
  }

  /// Takes in a failure that could not be made to happen again.
  func reportUnrepeatable(_ failure: Failure) {
    let fault: Fault = Investigator(tester: tester, log: log).inconsistency(
      between: failure, and: nil)
    _ = log.add(fault, foundAs: failure)
  }

  /// Applies the next stimulus of a generated test, and returns whether it went as the spec says.
  func test(_ stimulus: Stimulus) async throws(Finding) -> Bool {
    if stimulus.isStart { creditLastTest() }
    hasUncreditedTest = true

    guard let failure = try await tester.apply(stimulus) else { return true }
    creditLastTest()
    try await report(failure)
    return false
  }

  /// Plays tests that were planned for one way, whichever way the implementation goes.
  func follow(_ tests: [Path]) async throws(Finding) {
    for path in tests where !isFull {
      for stimulus in path
      where stimulus.isStart || isWorthSending(stimulus, in: monitor.readings.configurations) {
        guard try await test(stimulus) else { break }
      }
    }
  }

  /// Whether the spec says what should follow a stimulus, and that is not known to go wrong.
  func isWorthSending(_ stimulus: Stimulus, in sources: [ConfigurationID]) -> Bool {
    sources.flatMap { monitor.oracle.expectations(for: stimulus, in: $0) }
      .allSatisfy { $0.isSpecified && !log.broken.contains($0.situation) }
  }

  /// Notes that a generated test went through a step.
  func credit(_ step: Expectation) {
    generated.add(step)
  }

  /// Everything that generated tests went through.
  func coveredByGeneratedTests() -> CoveredParts {
    creditLastTest()
    return generated.parts
  }

  /// Where the spec leaves choices, what a test took is certain only once it is over.
  private func creditLastTest() {
    guard hasUncreditedTest else { return }
    hasUncreditedTest = false
    generated.add(monitor.readings.coveredParts)
  }
}

/// Gathers the parts that many steps go through, most of which come again and again.
private struct CoveredPartsCollector {
  private var all: CoveredParts = .init()
  /// Whether each expectation has been added, by its number.
  private var isAdded: [Bool] = []

  var parts: CoveredParts { CoveredParts(joining: [all]) }

  mutating func add(_ step: Expectation) {
    isAdded.grow(toInclude: step.number, with: false)
    guard !isAdded[step.number] else { return }

    isAdded[step.number] = true
    all.append(step.coveredParts)
  }

  mutating func add(_ steps: [CoveredParts]) {
    all.append(CoveredParts(joining: steps))
  }
}
