import FSMModel

/// Discovers an adapter's machines with no spec at all, as `fsmcheck discover` does.
package struct DiscoveryRun {
  package struct Result {
    /// Each machine as `.fsm` text.
    package var specs: [String] = []
    package var findings: [Finding] = []

    /// Says that a signal ended the run, and how far it had got.
    package mutating func noteInterruption(by signal: String) {
      findings.append(Wording.stopped(by: signal, havingWritten: specs.count))
    }
  }

  private let driver: Driver
  private let options: CheckOptions

  /// The run ends these connections when it is over.
  package init(on connections: [any Connection], options: CheckOptions) {
    driver = Driver(connections)
    self.options = options
  }

  /// - Parameter subject: The one machine that is wanted, if not all are.
  package func run(subject: String?) async -> Result {
    var result = Result()
    do {
      for offer in try await machines(named: subject) {
        try await discover(Implementation(offer: offer, driver: driver), into: &result)
      }
    } catch {
      if error.code != .interrupted { result.findings.append(driver.rootCause(of: error)) }
    }

    let closing: [Finding] = driver.close()
    if Verdict(of: result.findings) != .invalid { result.findings += closing }

    // There is no file for a finding to point into.
    for index in result.findings.indices {
      result.findings[index].position = nil
    }
    return result
  }

  private func machines(named subject: String?) async throws(Finding) -> [SubjectOffer] {
    let all: [SubjectOffer] = try await driver.offers().filter { $0.kind == .machine }
    let chosen: [SubjectOffer] = all.filter { subject == nil || $0.name == subject }
    guard !chosen.isEmpty else { throw Wording.noMachine(named: subject, among: all) }
    return chosen
  }

  /// Discovers a machine, and then tests that what can be seen of it determines what it does.
  private func discover(
    _ implementation: Implementation, into result: inout Result
  ) async throws(Finding) {
    let name = Name(implementation.offer.name, at: SourcePosition(file: ""))
    let found: DiscoveredMachine = try await DiscoveredMachine(
      SpecSubject(name: name), of: implementation, options: options, findings: &result.findings)

    let diagnostics = Diagnostics()
    guard let machine = Linker(Specification(), diagnostics: diagnostics).link(found.spec) else {
      throw diagnostics.findings[0]
    }

    guard found.isComplete else {
      result.specs.append(DiscoveryWording.commentOnIncompleteGraph + found.text)
      return
    }

    result.specs.append(found.text)
    let tested: TestResult = await found.check(of: machine, options: options)
      .test(implementation, scenarios: [], generates: true)
    result.findings += tested.evidence.findings
    if let halt = tested.halt { throw halt }
  }
}
