import FSMCheck
import FSMModel

/// Calls an adapter directly. A queued request is carried out only when its reply is asked for,
/// so that nothing is sent after a mismatch.
package final class InProcessConnection: Connection {
  private let server: any RequestServer
  private let journal: Journal?
  private var queue: [AdapterRequest] = []
  /// The index in `queue` of the oldest request that has had no reply.
  private var next: Int = 0
  private var isNextInJournal: Bool = false

  package init(_ server: any RequestServer, journal: Journal? = nil) {
    self.server = server
    self.journal = journal
  }

  package var log: [String] { [] }

  package func enqueue(_ request: AdapterRequest) {
    queue.append(request)
  }

  package func replyNow(on actor: (any Actor)?) -> AdapterReply? {
    guard let reply = server.replyNow(to: beginRequest(), on: actor) else { return nil }
    endRequest()
    return reply
  }

  package func nextReply() async -> AdapterReply {
    let reply: AdapterReply = await server.reply(to: beginRequest())
    endRequest()
    return reply
  }

  package func abandon() {
    queue.removeAll(keepingCapacity: true)
    next = 0
    isNextInJournal = false
  }

  package func hangUp(by deadline: ContinuousClock.Instant) -> UncleanExit? {
    abandon()
    return nil
  }

  private func beginRequest() -> AdapterRequest {
    let request: AdapterRequest = queue[next]
    if !isNextInJournal {
      journal?.willSend(request)
      isNextInJournal = true
    }
    return request
  }

  private func endRequest() {
    journal?.didReturn()
    isNextInJournal = false
    next += 1
    if next == queue.count { abandon() }
  }
}
