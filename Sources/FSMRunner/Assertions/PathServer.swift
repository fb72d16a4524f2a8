import FSMCheck
import FSMModel

/// Serves one path of an adapter's own events, which need not be among those that it lists.
///
/// Each `send` takes the next of them. The states are kept as the implementation gave them, since
/// two may differ and still have one name.
final class PathServer<Adapter: MachineAdapter>: RequestServer {
  private let session: MachineSession<Adapter>
  private var events: ArraySlice<Adapter.Event>
  private(set) var previousState: Adapter.State?

  init(_ adapter: Adapter, events: [Adapter.Event]) async {
    session = await MachineSession(adapter)
    self.events = events[...]
  }

  var isolation: (any Actor)? { session.isolation }
  var state: Adapter.State? { session.state }

  func reply(to request: AdapterRequest) async -> AdapterReply {
    previousState = state
    do {
      guard case .send = request, let event = events.popFirst() else {
        return .machine(try await session.start())
      }
      return .machine(try await session.send(event: event))
    } catch {
      return .error(String(describing: error))
    }
  }

  func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? { nil }

  func finish() async {
    await session.finish()
  }
}
