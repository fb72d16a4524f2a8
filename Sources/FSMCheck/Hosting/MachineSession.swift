/// A `MachineSession` of any adapter.
protocol AnyMachineSession: AnyObject {
  var isolation: (any Actor)? { get }

  /// What the adapter says of itself in answer to `hello`.
  func offer() async -> SubjectOffer
  func start(following schedule: Schedule?) async throws -> MachineReply
  /// Carries out a request that only a simulation can.
  func simulate(_ request: AdapterRequest, following schedule: Schedule?) async throws
    -> MachineReply
  func send(_ signal: Signal) async throws -> MachineReply
  /// The same as `send`, if that needs no waiting by a caller that is on this actor.
  func sendNow(_ signal: Signal, on actor: (any Actor)?) throws -> MachineReply?
  func finish() async
}

/// Holds one instance of a machine at a time, and translates between its types and the spec's
/// names.
package final class MachineSession<Adapter: MachineAdapter>: AnyMachineSession {
  package let isolation: (any Actor)?
  /// The state as the implementation last gave it to `start` or `send`.
  package private(set) var state: Adapter.State?

  /// How long it is until the implementation's next timer runs out, where that is known.
  package private(set) var nextWaking: Milliseconds?

  private let adapter: Adapter
  private let simulating: (any SimulatingAdapter<Adapter.Instance, Adapter.Event>)?
  private let events: [Adapter.Event]
  private let eventSamples: EventSamples
  private let synchronousPath: (any SynchronousPath)?
  private let viewWithData: (Adapter.State) -> StateView = StateView.reader(readsData: true)
  private let viewWithoutData: (Adapter.State) -> StateView = StateView.reader(readsData: false)

  private var instance: Adapter.Instance?
  private var synchronousSender: SynchronousSender?

  package init(_ adapter: Adapter) async {
    self.adapter = adapter
    isolation = adapter.isolatingActor
    simulating = adapter as? any SimulatingAdapter<Adapter.Instance, Adapter.Event>
    synchronousPath = (adapter as? any SynchronousAdapter)?.makeSynchronousPath()
    events = adapter.events

    var signals: [Signal] = []
    for event in events {
      signals.append(await adapter.signal(for: event).signal)
    }
    eventSamples = EventSamples(signals)
  }

  package func offer() async -> SubjectOffer {
    var offer = SubjectOffer(
      name: adapter.name, kind: .machine, events: eventSamples.signals.distinct)
    offer.hasClock = simulating != nil
    offer.takesEventsTogether = simulating != nil
    offer.takesSchedules = simulating != nil
    offer.note = await simulating?.note

    for sample in eventSamples.signals where !sample.arguments.isEmpty {
      if await !hasBuilder(for: sample) { offer.limitedToSamples.insert(sample.name) }
    }
    return offer
  }

  package func start(following schedule: Schedule? = nil) async throws -> MachineReply {
    let fresh: Adapter.Instance =
      if let simulating {
        try await simulating.start(following: schedule)
      } else {
        try await adapter.start()
      }
    instance = fresh
    synchronousSender = synchronousPath?.sender(to: fresh)
    return try await observe(fresh, accepted: nil)
  }

  func send(_ signal: Signal) async throws -> MachineReply {
    try await send(event: event(for: signal))
  }

  package func simulate(_ request: AdapterRequest, following schedule: Schedule?) async throws
    -> MachineReply
  {
    guard let simulating else { throw AdapterMisuse.notSimulated }
    guard let instance else { throw AdapterMisuse.startFailed }

    let move: Move<Adapter.Event> = try await move(for: request)
    let accepted: Bool? = try await simulating.make(move, on: instance, following: schedule)
    return try await observe(instance, accepted: accepted)
  }

  /// Sends one of the adapter's own events, even where it could build another.
  package func sendSample(_ signal: Signal) async throws -> MachineReply {
    let index: Int = try eventSamples.index(matching: signal)
    return try await send(event: events[index])
  }

  func sendNow(_ signal: Signal, on actor: (any Actor)?) throws -> MachineReply? {
    guard isolation == nil || isolation === actor else { return nil }
    guard let synchronousSender, let index = eventSamples.index(ofBareName: signal) else {
      return nil
    }
    return try synchronousSender(index)
  }

  package func send(event: Adapter.Event) async throws -> MachineReply {
    // Taken rather than copied, so that the adapter changes the only copy in place.
    guard var running = instance.take() else { throw AdapterMisuse.startFailed }
    defer { instance = running }

    let accepted: Bool? = try await adapter.send(event, to: &running)
    return try await observe(running, accepted: accepted)
  }

  package func finish() async {
    synchronousSender = nil
    // A state may hold on to its machine, which is to be freed as it is torn down.
    state = nil
    if let running = instance.take() {
      await adapter.tearDown(running)
    }
  }

  private func event(for signal: Signal) async throws -> Adapter.Event {
    try await adapter.event(for: FSMSignal(signal)) ?? events[eventSamples.index(matching: signal)]
  }

  private func move(for request: AdapterRequest) async throws -> Move<Adapter.Event> {
    switch request {
    case .send(let signal): return .send(try await event(for: signal))
    case .wait(let time): return .wait(time)
    case .answer(let call, let result): return .answer(call: call, result)
    case .together(let requests):
      var moves: [Move<Adapter.Event>] = []
      for request in requests {
        moves.append(try await move(for: request))
      }
      return .together(moves)
    case .hello, .start, .scheduled, .evaluate: throw AdapterMisuse.notSimulated
    }
  }

  private func hasBuilder(for sample: Signal) async -> Bool {
    do {
      return try await adapter.event(for: FSMSignal(sample)) != nil
    } catch {
      // A builder reads the spec's arguments, which need not be those of the sample.
      return true
    }
  }

  private func observe(_ instance: Adapter.Instance, accepted: Bool?) async throws -> MachineReply {
    let snapshot: FSMSnapshot<Adapter.State> = try await adapter.observe(instance)
    state = snapshot.state
    nextWaking = snapshot.nextWaking

    var reply = MachineReply(accepted: accepted, outputs: snapshot.outputs?.map(\.signal))
    reply.fields = snapshot.fields
    reply.pending = snapshot.pending
    reply.schedule = snapshot.schedule
    if let state {
      let view: StateView = snapshot.fields == nil ? viewWithData(state) : viewWithoutData(state)
      reply.states = await adapter.names(of: state)
      reply.fields = snapshot.fields ?? view.data
      reply.shape = reply.states == view.names ? view.shape : nil
    }
    if let via = snapshot.via {
      reply.via = await names(ofEach: via)
    }
    return reply
  }

  private func names(ofEach states: [Adapter.State]) async -> [String] {
    var names: [String] = []
    for state in states {
      names += await adapter.names(of: state)
    }
    return names
  }
}
