/// A `MachineSession` of any adapter.
protocol MachineSessionProtocol: AnyObject {
  var samples: [FSMSignal] { get }
  var isolation: (any Actor)? { get }

  func start() async throws -> MachineReply
  func send(_ signal: FSMSignal) async throws -> MachineReply
  /// The same as `send`, if that needs no waiting. It must be called on the session's actor.
  func sendNow(_ signal: FSMSignal) throws -> MachineReply?
  func finish() async
}

/// Holds one instance of a machine at a time, and translates between its types and the spec's names.
package final class MachineSession<Adapter: MachineAdapter>: MachineSessionProtocol {
  let samples: [FSMSignal]
  package let isolation: (any Actor)?
  /// The state as the implementation last gave it.
  package private(set) var state: Adapter.State?
  private let adapter: Adapter
  private let candidates: [String: [(signal: FSMSignal, event: Adapter.Event)]]
  private var instance: Adapter.Instance?
  private let makeSender: ((Any) -> ((Int) throws -> MachineReply)?)?
  private var sender: ((Int) throws -> MachineReply)?
  /// The event for each name that needs no arguments: its first sample.
  private let plain: [String: Int]

  package init(_ adapter: Adapter) async {
    var named: [(signal: FSMSignal, event: Adapter.Event)] = []
    for event in adapter.events { named.append((await adapter.signal(for: event), event)) }
    self.adapter = adapter
    samples = named.map(\.signal).distinct
    makeSender = (adapter as? any ImmediateAdapter)?.immediateSender
    plain = Dictionary(zip(named.map(\.signal.name), 0...)) { first, _ in first }
    candidates = Dictionary(grouping: named, by: \.signal.name)
    isolation = (adapter as? any IsolatedAdapter)?.home.actor
  }

  package func start() async throws -> MachineReply {
    let fresh: Adapter.Instance = try await adapter.start()
    (instance, sender) = (fresh, makeSender?(fresh))
    return try await observe(fresh, accepted: nil)
  }

  func send(_ signal: FSMSignal) async throws -> MachineReply {
    if let built = try await adapter.event(for: signal) { return try await send(event: built) }
    guard let named = candidates[signal.name] else {
      throw AdapterMisuse(
        description: "the adapter has no event \(Spelling.cited(signal.name))"
          + NearestName.hint(signal.name, candidates.keys))
    }
    guard
      let match = named.first(where: { signal.arguments.isEmpty || signal.describes($0.signal) })
    else {
      throw AdapterMisuse(
        description:
          "the adapter cannot make \(signal), as its samples are \(named.prefix(4).map(\.signal).spelled); "
          + "add it to 'events', or build it with .event(\(Spelling.quoted(signal.name))) { … }")
    }
    return try await send(event: match.event)
  }

  func sendNow(_ signal: FSMSignal) throws -> MachineReply? {
    guard let sender, signal.arguments.isEmpty, let index = plain[signal.name] else { return nil }
    return try sender(index)
  }

  package func send(event: Adapter.Event) async throws -> MachineReply {
    guard var running = instance.take() else {
      throw AdapterMisuse(description: "the instance did not start")
    }
    defer { instance = running }
    let accepted: Bool? = try await adapter.send(event, to: &running)
    return try await observe(running, accepted: accepted)
  }

  package func finish() async {
    sender = nil
    if let running = instance.take() { await adapter.tearDown(running) }
  }

  private func observe(_ instance: Adapter.Instance, accepted: Bool?) async throws -> MachineReply {
    let snapshot: FSMSnapshot<Adapter.State> = try await adapter.observe(instance)
    var reply = MachineReply(accepted: accepted, data: snapshot.data, outputs: snapshot.outputs)
    state = snapshot.state
    if let state { reply.states = await adapter.names(of: state) }
    guard let via = snapshot.via else { return reply }
    var names: [String] = []
    for passed in via { names += await adapter.names(of: passed) }
    reply.via = names
    return reply
  }
}
