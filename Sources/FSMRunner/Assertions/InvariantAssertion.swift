import FSMCheck
import FSMModel

/// Checks a Swift closure in every state that a few events lead to.
package struct InvariantAssertion<Adapter: MachineAdapter> {
  private let adapter: Adapter
  private let depth: Int
  private let claim: (Adapter.State) throws -> Bool

  package init(_ adapter: Adapter, depth: Int, claim: @escaping (Adapter.State) throws -> Bool) {
    self.adapter = adapter
    self.depth = depth
    self.claim = claim
  }

  package func run(recordsIn folder: String?) async -> AssertionResult {
    let server = await InvariantServer(adapter, claim: claim)
    return await InProcess.assertion(on: server, subject: adapter.name, recordsIn: folder) {
      await run(on: $0, server: server)
    }
  }

  private func run(on driver: Driver, server: InvariantServer<Adapter>) async -> AssertionResult {
    let offer = SubjectOffer(name: adapter.name, kind: .machine, events: await server.events)
    var search = InvariantSearch(
      Implementation(offer: offer, driver: driver), depth: depth, holds: { server.holds },
      reading: { server.reading }, backgroundSteps: { server.backgroundSteps })

    var result = AssertionResult(subject: adapter.name, kind: .machine)
    do {
      guard let problem = try await search.problem() else { return result }
      // A record has no way to say which stale call was answered.
      result.exchanges = Array(problem.exchanges.prefix { $0.stimulus.event?.isStale != true })
      result.cause = Wording.cause(of: problem, in: adapter.name, depth: depth)
      result.table = Wording.table(Wording.rows(for: problem.exchanges))
    } catch {
      result.cause = Wording.haltedAssertion(on: adapter.name, by: error, awaiting: driver.awaited)
    }
    return result
  }
}
