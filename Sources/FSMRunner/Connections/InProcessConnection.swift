import FSMCheck
import FSMModel

/// Calls an adapter directly. A queued request is carried out only when its reply is asked for, so that
/// nothing is sent after a mismatch.
package final class InProcessConnection: Connection {
  private let server: any RequestServer
  private let journal: Journal?
  private var queue: [AdapterRequest] = []
  private var next: Int = 0

  package init(_ server: any RequestServer, journal: Journal? = nil) {
    self.server = server
    self.journal = journal
  }

  package var log: [String] { [] }

  package func enqueue(_ request: AdapterRequest) { queue.append(request) }

  package func nextReply() async -> AdapterReply {
    let request: AdapterRequest = queue[next]
    next += 1
    if next == queue.count { abandon() }
    journal?.willSend(request)
    defer { journal?.didReturn() }
    return await server.reply(to: request)
  }

  package func abandon() {
    queue.removeAll(keepingCapacity: true)
    next = 0
  }

  package func restart() { abandon() }
}
