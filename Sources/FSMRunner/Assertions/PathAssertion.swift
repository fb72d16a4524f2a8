import FSMCheck
import FSMModel

/// Why the path of an assertion is not as its test says.
enum PathProblem {
  case threw(Breakdown)
  case rejected

  // The last event was to be rejected.
  case accepted
  case changed
  case emitted([Signal])
  case nothingShown

  // The path was to end in a state.
  case stateNotShown
  case wrongState(reached: String, wanted: String)
}

/// Sends a path of events to a fresh instance, and checks how it ends.
package struct PathAssertion<Adapter: MachineAdapter> {
  package enum Goal {
    case reaches(Adapter.State)
    case rejectsLast
  }

  private let adapter: Adapter
  private let events: [Adapter.Event]
  private let goal: Goal

  package init(_ adapter: Adapter, sending events: [Adapter.Event], _ goal: Goal) {
    self.adapter = adapter
    self.events = events
    self.goal = goal
  }

  package func run(recordsIn folder: String?) async -> AssertionResult {
    let server = await PathServer(adapter, events: events)
    // On the adapter's actor, a conformance to `Equatable` that is isolated to it can be found.
    return await InProcess.assertion(on: server, subject: adapter.name, recordsIn: folder) {
      await run(on: $0, server: server)
    }
  }

  private func run(on driver: Driver, server: PathServer<Adapter>) async -> AssertionResult {
    var result = AssertionResult(subject: adapter.name, kind: .machine)
    let path: Path = await path()
    do {
      _ = try await driver.run([path], on: adapter.name) { stimulus, observation in
        result.exchanges.append(Exchange(stimulus: stimulus, observation: observation))
        return observation.machineReply?.accepted != false
      }
    } catch {
      result.cause = Wording.haltedAssertion(on: adapter.name, by: error, awaiting: driver.awaited)
      return result
    }

    if let problem = await problem(in: result.exchanges, of: path, server: server) {
      let wording = PathWording(
        subject: adapter.name, exchanges: result.exchanges, problem: problem)
      result.cause = wording.cause
      result.table = wording.table
    }
    return result
  }

  private func path() async -> Path {
    var catalog = EventCatalog()
    var path: Path = [.start]
    for event in events {
      path.append(catalog.sending(await adapter.signal(for: event).signal))
    }
    return path
  }

  private func problem(
    in exchanges: [Exchange], of path: Path, server: PathServer<Adapter>
  ) async -> PathProblem? {
    if let breakdown = exchanges.last?.observation.breakdown { return .threw(breakdown) }
    guard exchanges.count == path.count else { return .rejected }

    let replies: [MachineReply] = exchanges.compactMap(\.observation.machineReply)
    let last: MachineReply = replies[replies.count - 1]
    switch goal {
    case .rejectsLast:
      let isSameState: Bool? = Self.areEqual(server.previousState, server.state)
      return Self.problem(
        withRejection: last, after: replies[replies.count - 2], isSameState: isSameState)
    case .reaches(let wanted):
      guard last.accepted != false else { return .rejected }
      return await problem(reaching: wanted, in: server.state, named: last.states)
    }
  }

  private static func problem(
    withRejection reply: MachineReply, after earlier: MachineReply, isSameState: Bool?
  ) -> PathProblem? {
    if reply.accepted == true { return .accepted }
    if reply.states != earlier.states || reply.data != earlier.data || isSameState == false {
      return .changed
    }
    if let outputs = reply.outputs, !outputs.isEmpty { return .emitted(outputs) }
    return reply == MachineReply() ? .nothingShown : nil
  }

  private func problem(
    reaching wanted: Adapter.State, in actual: Adapter.State?, named names: [String]?
  ) async -> PathProblem? {
    guard let actual, let names else { return .stateNotShown }

    let wantedNames: [String] = await adapter.names(of: wanted)
    if Self.areEqual(actual, wanted) ?? (names.sorted() == wantedNames.sorted()) { return nil }

    // Where the names do not tell the two apart, the values must.
    if names == wantedNames { return .wrongState(reached: "\(actual)", wanted: "\(wanted)") }
    return .wrongState(reached: Wording.list(names), wanted: Wording.list(wantedNames))
  }

  /// `==`, where the values have it.
  private static func areEqual(_ left: Adapter.State?, _ right: Adapter.State?) -> Bool? {
    func compare<Value: Equatable>(_ value: Value) -> Bool { (right as? Value) == value }
    guard let left, let comparable = left as? any Equatable else { return nil }
    return compare(comparable)
  }
}
