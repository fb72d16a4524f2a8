import FSMCheck
import Testing

/// The runner sends an event without suspending where it can. That must never change a reply.
struct SynchronousPathTests {
  enum Initializer: CaseIterable {
    case reducer, recordingReducer, object, recordingObject, enterState, awaitedObject
  }

  private typealias Adapter = ObjectAdapter<Phase, Phase, Phase>

  /// One byte, so that the synchronous path remembers its names. It is the event too.
  private enum Phase: Int, CaseIterable { case idle, busy, done, lost }

  private enum Option: CaseIterable {
    case silently, byCallback, byThrowing, data, namingStates, namingEvents, builder, emitsResult,
      enabled
    case byEntering, settle, awaitedData

    var hasToWait: Bool { [.byEntering, .settle, .awaitedData].contains(self) }

    func applied(to adapter: Adapter) -> Adapter {
      switch self {
      case .silently: adapter.rejects(.silently)
      case .byCallback: adapter.rejects(.byCallback)
      case .byThrowing: adapter.rejects(.byThrowing(DeskLamp.Refused.self))
      case .byEntering: adapter.rejects(.byEntering { $0 == .lost })
      case .data: adapter.data { ["rank": $0.rawValue, "none": nil] }
      case .awaitedData: adapter.data { ["rank": await awaited($0.rawValue)] }
      case .namingStates: adapter.namingStates { ["phase", $0] }
      case .namingEvents: adapter.namingEvents { "to\($0.rawValue)" }
      case .builder: adapter.event("idle") { _ in .done }
      case .settle: adapter.settle { _ in }
      case .emitsResult: adapter.emitsResult()
      case .enabled: adapter.enabled { $0 != $1 }
      }
    }
  }

  /// A machine that does at random everything that a machine can. Its seed decides what.
  private final class RandomMachine: @unchecked Sendable {
    private var random: SeededRandom

    init(seed: Int) { random = SeededRandom(seed: seed) }

    func reduce(_ phase: Phase, _ target: Phase, _ recorder: FSMRecorder?) throws -> Phase? {
      if happens(oneIn: 3) { recorder?.emit(target) }
      if happens(oneIn: 3) { recorder?.entered(phase) }
      if happens(oneIn: 12) { recorder?.entered("not a phase") }
      if happens(oneIn: 5) { recorder?.reject() }
      if happens(oneIn: 6) { throw DeskLamp.Refused() }
      if happens(oneIn: 12) { throw DeskLamp.Unplugged() }
      return happens(oneIn: 5) ? nil : target
    }

    func send(_ target: Phase, to phase: inout Phase, _ recorder: FSMRecorder?) throws -> Bool? {
      guard let next = try reduce(phase, target, recorder) else { return false }
      phase = next
      return happens(oneIn: 3) ? nil : true
    }

    func read(_ phase: Phase) throws -> Phase? {
      if happens(oneIn: 12) { throw DeskLamp.Unplugged() }
      return phase == .done ? nil : phase
    }

    private func happens(oneIn count: Int) -> Bool { random.below(count) == 0 }
  }

  private static func awaited<Value>(_ value: Value) async -> Value { value }

  private func makeAdapter(_ initializer: Initializer, seed: Int) -> Adapter {
    let machine = RandomMachine(seed: seed)
    let phases = Phase.allCases
    switch initializer {
    case .reducer:
      return Adapter("Random", initial: .idle, events: phases) { try machine.reduce($0, $1, nil) }
    case .recordingReducer:
      return Adapter("Random", initial: .idle, events: phases, reduce: machine.reduce)
    case .object:
      return Adapter(
        "Random", events: phases, make: { .idle },
        send: { try machine.send($1, to: &$0, nil) }, state: machine.read)
    case .recordingObject:
      var recorder: FSMRecorder?
      return Adapter(
        "Random", events: phases,
        make: { given in
          recorder = given
          return .idle
        },
        send: { try machine.send($1, to: &$0, recorder) }, state: machine.read)
    case .enterState:
      return Adapter(
        "Random", states: phases, make: { .idle },
        enter: { _ = try machine.send($1, to: &$0, nil) }, state: machine.read)
    case .awaitedObject:
      return Adapter(
        "Random", events: phases, make: { await Self.awaited(.idle) },
        send: { try machine.send($1, to: &$0, nil) }, state: { try machine.read($0) })
    }
  }

  /// Calls `check` with each combination of options, and a seed of its own.
  private func forEachCombination(
    of options: [Option], check: ([Option], _ seed: Int) async throws -> Void
  ) async rethrows {
    let combinations = options.reduce([[Option]()]) { earlier, option in
      earlier + earlier.map { $0 + [option] }
    }
    for (seed, combination) in combinations.enumerated() {
      try await check(combination, seed)
    }
  }

  private func startedServer(_ adapter: Adapter, with options: [Option]) async -> AdapterServer {
    let server = AdapterServer([options.reduce(adapter) { $1.applied(to: $0) }])
    _ = await server.reply(to: .start(subject: adapter.name))
    return server
  }

  private func everyEvent(of server: AdapterServer) async throws -> [AdapterRequest] {
    var events: [Signal]?
    if case .subjects(let offers) = await server.reply(to: .hello) {
      events = offers.first?.events
    }
    return try #require(events).map(AdapterRequest.send)
  }

  @Test(arguments: Initializer.allCases.filter { $0 != .awaitedObject })
  func bothPathsGiveTheSameRepliesForEveryCombinationOfOptions(initializer: Initializer)
    async throws
  {
    try await forEachCombination(of: Option.allCases.filter { !$0.hasToWait }) { options, seed in
      let synchronous = await startedServer(makeAdapter(initializer, seed: seed), with: options)
      let awaited = await startedServer(makeAdapter(initializer, seed: seed), with: options)
      let requests = try await everyEvent(of: awaited)
      var random = SeededRandom(seed: ~seed)

      for _ in 0..<20 {
        let request = requests[random.below(requests.count)]
        let expected = await awaited.reply(to: request)
        try #require(synchronous.replyNow(to: request, on: nil) == expected, "\(options)")
      }
    }
  }

  @Test func anOptionThatHasToWaitLeavesOnlyTheAwaitedPath() async throws {
    try await forEachCombination(of: Option.allCases) { options, seed in
      let server = await startedServer(makeAdapter(.recordingObject, seed: seed), with: options)
      let request = try await everyEvent(of: server)[0]

      let isDeclined = server.replyNow(to: request, on: nil) == nil
      try #require(isDeclined == options.contains { $0.hasToWait }, "\(options)")
    }
  }

  @Test func anObjectThatIsAwaitedHasOnlyTheAwaitedPath() async {
    let server = await startedServer(makeAdapter(.awaitedObject, seed: 0), with: [.data])
    #expect(server.replyNow(to: .send(Signal("busy")), on: nil) == nil)
  }

  @Test func anEventWithArgumentsIsLeftToTheAwaitedPath() async {
    let server = await startedServer(makeAdapter(.reducer, seed: 0), with: [.builder])
    let event = Signal("idle", arguments: ["hard": .bool(true)])
    #expect(server.replyNow(to: .send(event), on: nil) == nil)
  }
}
