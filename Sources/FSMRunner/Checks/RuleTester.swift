import FSMModel

/// Takes a rule set's implementation and its monitor through the same inputs.
final class RuleTester {
  /// Inputs with their right result.
  struct Case {
    let inputs: [String: Value]
    let expected: RuleResult
  }

  /// A crash costs a restart, and a hang a whole timeout, which counts as this many crashes.
  private static let crashesForAHang: Int = 10
  private static let mostCrashes: Int = 30

  private(set) var monitor: RuleMonitor = .init()
  private let implementation: Implementation
  private var crashes: Int = 0

  init(_ implementation: Implementation) {
    self.implementation = implementation
  }

  /// Whether more tests would take too long.
  var hasBrokenDownOften: Bool { crashes >= Self.mostCrashes }

  func observe(_ inputs: [String: Value]) async throws(Finding) -> Observation {
    let observation: Observation = try await implementation.apply(.evaluate(inputs))
    count(observation)
    return observation
  }

  func evaluate(
    _ inputs: [String: Value], expecting expected: RuleResult
  ) async throws(Finding) -> RuleFailure? {
    let observation: Observation = try await observe(inputs)
    return monitor.judge(inputs, observation, expecting: expected).failure
  }

  /// Sends cases ahead, and shows `goesOn` each with its failure, until it says no.
  ///
  /// - Returns: Where it stopped. A breakdown always stops it.
  func run(
    _ cases: [Case], while goesOn: (Case, RuleFailure?) -> Bool
  ) async throws(Finding) -> Driver.Stop? {
    var next = 0
    let tests: [Path] = cases.map { [.evaluate($0.inputs)] }
    return try await implementation.run(tests) { _, observation in
      let test: Case = cases[next]
      next += 1
      count(observation)
      return goesOn(test, monitor.judge(test.inputs, observation, expecting: test.expected).failure)
    }
  }

  /// Sends cases one at a time, to learn which of them a death in a batch was due to.
  func firstDeath(
    among cases: ArraySlice<Case>
  ) async throws(Finding) -> (index: Int, failure: RuleFailure)? {
    for (index, test) in zip(cases.indices, cases) {
      guard let failure = try await evaluate(test.inputs, expecting: test.expected) else {
        continue
      }
      if failure.observation.breakdown?.kind == .died { return (index, failure) }
      if hasBrokenDownOften { break }
    }
    return nil
  }

  /// See `Driver.restart()`.
  func restart() throws(Finding) {
    try implementation.driver.restart()
  }

  private func count(_ observation: Observation) {
    switch observation.breakdown?.kind {
    case .died: crashes += 1
    case .hung: crashes += Self.crashesForAHang
    case .threw, nil: break
    }
  }
}
