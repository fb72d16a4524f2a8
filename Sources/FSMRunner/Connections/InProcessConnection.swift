import FSMCheck
import FSMModel

/// Calls an adapter directly. A queued request is carried out only when its reply is asked for, so that
/// nothing is sent after a mismatch.
package final class InProcessConnection: Connection {
  private let server: any RequestServer
  private let journal: Journal?
  private var queue: [AdapterRequest] = []
  private var next: Int = 0
  /// Whether the next request is already in the journal.
  private var isNoted: Bool = false

  package init(_ server: any RequestServer, journal: Journal? = nil) {
    self.server = server
    self.journal = journal
  }

  package var log: [String] { [] }

  package func enqueue(_ request: AdapterRequest) { queue.append(request) }

  package func replyNow(on actor: (any Actor)?) -> AdapterReply? {
    let request: AdapterRequest = queue[next]
    note(request)
    guard let reply = server.replyNow(to: request, on: actor) else { return nil }
    advance()
    journal?.didReturn()
    return reply
  }

  private func note(_ request: AdapterRequest) {
    if !isNoted { journal?.willSend(request) }
    isNoted = true
  }

  private func advance() {
    (next, isNoted) = (next + 1, false)
    if next == queue.count { abandon() }
  }

  package func nextReply() async -> AdapterReply {
    let request: AdapterRequest = queue[next]
    note(request)
    advance()
    defer { journal?.didReturn() }
    return await server.reply(to: request)
  }

  package func abandon() {
    queue.removeAll(keepingCapacity: true)
    next = 0
  }

  package func restart() { abandon() }
}
