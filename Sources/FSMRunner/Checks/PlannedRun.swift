import FSMModel

/// Runs planned tests in batches, and steers them round the faults that turn up.
struct PlannedRun {
  private static let largestBatch: Int = 8192
  /// A walk may meet one fault at every other step, each time with other arguments.
  private static let mostEventsSentAgain: Int = 50_000

  private let session: TestSession
  /// Whether the spec is known to give each step of the tests one outcome.
  private let areCertain: Bool
  private var tests: ArraySlice<Path>
  private var batchSize: BatchSize = .init(largest: largestBatch)
  /// A crash that did not happen again when its test was played by itself. A later test may have
  /// caused it, so tests go one at a time until one does.
  private var unexplained: Failure?
  private var eventsSentAgain: Int = 0
  /// The tests in which timers are due together, so that the implementation has a choice.
  private var testsWithTies: [Path] = []

  init(_ tests: [Path], areCertain: Bool, in session: TestSession) {
    self.tests = tests[...]
    self.areCertain = areCertain
    self.session = session
  }

  /// - Returns: How many tests were left because too much had gone wrong.
  mutating func run(afterEachBatch progress: () -> Void) async throws(Finding) -> Int {
    defer {
      if let unexplained { session.reportUnrepeatable(unexplained) }
    }

    while !tests.isEmpty, !session.isFull {
      try await runBatch()
      progress()
    }

    if !testsWithTies.isEmpty { session.hasMetChoice = true }
    try await session.follow(testsWithTies.distinct)
    return tests.count
  }

  private mutating func runBatch() async throws(Finding) {
    var batch: [Path] = []
    var size = 0
    for test in tests {
      guard size < batchSize.stimuli else { break }
      let path: Path = usablePart(of: test)
      batch.append(path)
      size += path.count
    }

    guard let found = try await session.tester.run(batch, passed: session.credit) else {
      tests.removeFirst(batch.count)
      if unexplained == nil { batchSize.grow(after: size) }
      return
    }

    batchSize.reset()
    tests.removeFirst(found.stop.test)
    try await report(found, in: batch[found.stop.test])

    // The rest of the test can still be run, if the step that failed should have changed nothing.
    let step: Expectation = found.failure.expected
    let canGoRound: Bool = step.stays && session.log.broken.contains(step.situation)
    if canGoRound, eventsSentAgain < Self.mostEventsSentAgain {
      eventsSentAgain += batch[found.stop.test].count
    } else {
      tests.removeFirst()
    }
  }

  private mutating func report(_ found: Tester.BatchFailure, in test: Path) async throws(Finding) {
    guard found.stop.isInDoubt else {
      try await session.report(found.failure)
      return
    }

    if let confirmed = try await session.tester.play(test) {
      if confirmed.breakdown?.kind == .died { unexplained = nil }
      try await session.report(confirmed)
    } else if unexplained == nil {
      unexplained = found.failure
    }
  }

  /// A test without what must not be sent, and without what is known to fail.
  private mutating func usablePart(of test: Path) -> Path {
    let oracle: Oracle = session.monitor.oracle
    let broken: Set<Situation> = session.log.broken
    if areCertain, broken.isEmpty { return test }

    var path: Path = []
    path.reserveCapacity(test.count)
    var configuration: ConfigurationID = oracle.initial
    for stimulus in test {
      let steps: [Expectation] = oracle.expectations(for: stimulus, in: configuration)
      guard let step = steps.first else { break }
      guard steps.allSatisfy(\.isSpecified) else { continue }

      if !broken.isEmpty, broken.contains(step.situation) {
        if step.stays { continue }
        break
      }
      path.append(stimulus)
      configuration = step.target

      // Beyond a choice nothing can be sent ahead.
      guard steps.count == 1 else {
        testsWithTies.append(test)
        break
      }
    }
    return path
  }
}
