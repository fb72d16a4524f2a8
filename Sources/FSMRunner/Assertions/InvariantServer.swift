import FSMCheck
import FSMModel

/// Serves one adapter, and puts a claim to each state that it comes to.
final class InvariantServer<Adapter: MachineAdapter>: RequestServer {
  /// Whether the claim holds in the last state. There is no answer if the adapter showed none.
  private(set) var holds: Bool?
  /// All that can be read of that state, as the claim sees more than the adapter may show.
  var reading: Signal? { session.state.map(Reflection.everything) }
  private var pending: [PendingCall] = []
  private let session: MachineSession<Adapter>
  private let claim: (Adapter.State) throws -> Bool

  init(_ adapter: Adapter, claim: @escaping (Adapter.State) throws -> Bool) async {
    session = await MachineSession(adapter)
    self.claim = claim
  }

  var isolation: (any Actor)? { session.isolation }

  var events: [Signal] {
    get async { await session.offer().events ?? [] }
  }

  /// What may happen next besides an event: an answer to any call, or a wait for the next timer.
  var backgroundSteps: [Signal] {
    answers.map(\.signal) + [session.nextWaking.map(Signal.wait)].compactMap(\.self)
  }

  /// The newest call of a name is the live one.
  private var answers: [(signal: Signal, request: AdapterRequest)] {
    pending.flatMap { call in
      let namesakes: [PendingCall] = pending.filter { $0.call.name == call.call.name }
      let place: Int = namesakes.count { $0.id <= call.id }

      return Answer.all(to: call.call.name).map { answer -> (Signal, AdapterRequest) in
        let signal: Signal =
          place == namesakes.count ? Signal(answer.event) : .stale(answer.event, place: place)
        return (signal, .answer(call: call.id, answer.result))
      }
    }
  }

  func reply(to request: AdapterRequest) async -> AdapterReply {
    do {
      let reply: MachineReply = try await carryOut(request)
      pending = reply.pending ?? []

      holds = try session.state.map(claim)
      return .machine(try reply.withinLimits())
    } catch {
      return AdapterReply(thrown: error)
    }
  }

  private func carryOut(_ request: AdapterRequest) async throws -> MachineReply {
    switch request {
    case .send(let event):
      if let answer = answers.first(where: { $0.signal == event }) {
        return try await session.simulate(answer.request, following: nil)
      }
      return try await session.sendSample(event)
    case .wait:
      return try await session.simulate(request, following: nil)
    default:
      await session.finish()
      return try await session.start()
    }
  }

  func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? { nil }

  func finish() async {
    await session.finish()
  }
}
