import FSMCheck
import FSMModel

/// Serves one adapter, and puts a claim to each state that it comes to.
final class InvariantServer<Adapter: MachineAdapter>: RequestServer {
  /// Whether the claim holds in the last state. There is no answer if the adapter showed none.
  private(set) var holds: Bool?
  /// All that can be read of that state, as the claim sees more than the adapter may show.
  var reading: Signal? { session.state.map(Reflection.everything) }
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

  func reply(to request: AdapterRequest) async -> AdapterReply {
    do {
      let reply: MachineReply
      if case .send(let event) = request {
        reply = try await session.sendSample(event)
      } else {
        await session.finish()
        reply = try await session.start()
      }

      holds = try session.state.map(claim)
      return .machine(try reply.withinLimits())
    } catch {
      return AdapterReply(thrown: error)
    }
  }

  func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? { nil }

  func finish() async {
    await session.finish()
  }
}
