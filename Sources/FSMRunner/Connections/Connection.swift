import FSMModel

/// A line to an adapter, in this process or another. Requests may be queued ahead of their replies.
package protocol Connection: AnyObject {
  func enqueue(_ request: AdapterRequest)

  /// The reply to the oldest request that has had none. After a throw, the queue is empty.
  func nextReply() async throws(ConnectionFailure) -> AdapterReply

  /// The next reply, if it can be had with no waiting. Asking this first spares a suspension on every event.
  func replyNow(on actor: (any Actor)?) -> AdapterReply?

  /// Drops the requests that have had no reply.
  func abandon()

  /// Makes the next request go to a fresh process, where there is one to be had.
  func restart()

  /// The last lines that the adapter logged.
  var log: [String] { get }
}

package enum ConnectionFailure: Error {
  /// How the process ended, with its last lines.
  case died(String, log: [String])
  case timedOut(seconds: Double, log: [String])
  /// It would not start, or talked nonsense.
  case unusable(Finding)
}

extension Connection {
  package func replyNow(on actor: (any Actor)?) -> AdapterReply? { nil }

  /// Asks what the adapter serves.
  package func hello() async throws(Finding) -> [SubjectOffer] {
    enqueue(.hello)
    let reply: AdapterReply
    do { reply = try await nextReply() } catch {
      switch error {
      case .unusable(let finding): throw finding
      case .died(let how, let log):
        throw .adapter("the adapter \(how) before it answered hello", log: log)
      case .timedOut(let seconds, let log):
        throw .adapter(
          "the adapter did not answer hello within \(Spelling.seconds(seconds)); does it flush each line?",
          log: log)
      }
    }
    switch reply {
    case .subjects(let offers):
      guard offers.map(\.name).distinct.count == offers.count else {
        throw .adapter("the adapter serves two subjects of one name", log: log)
      }
      return offers
    case .error(let message), .unusable(let message):
      throw .adapter("the adapter answered hello with an error: \(message)", log: log)
    case .machine, .rules:
      throw .adapter("the adapter's answer to hello lists no subjects", log: log)
    }
  }

  /// The next reply, with whatever stopped the implementation turned into a value.
  func receive(isStart: Bool = false) async throws(Finding) -> Result<AdapterReply, Breakdown> {
    let reply: AdapterReply
    do { reply = try await nextReply() } catch {
      switch error {
      case .unusable(let finding): throw finding
      case .died(let how, let log): return .failure(Breakdown(kind: .died, cause: how, log: log))
      case .timedOut(let seconds, let log):
        return .failure(Breakdown(kind: .hung, cause: Spelling.seconds(seconds), log: log))
      }
    }
    return try outcome(of: reply, isStart: isStart)
  }

  func outcome(of reply: AdapterReply, isStart: Bool) throws(Finding) -> Result<
    AdapterReply, Breakdown
  > {
    switch reply {
    case .unusable(let message): throw .adapter(message, log: [])
    case .error(let message) where isStart:
      throw .adapter("the adapter could not start an instance: \(message)", log: log)
    case .error(let message): return .failure(Breakdown(kind: .threw, cause: message, log: []))
    default: return .success(reply)
    }
  }
}

extension Finding {
  package static func adapter(_ message: String, log: [String]) -> Finding {
    Finding(.adapter, Spelling.clipped(message, to: 600), detail: Array(quoting(log).dropFirst()))
  }

  static func quoting(_ log: [String]) -> [String] {
    log.isEmpty ? [] : ["", "The adapter's last lines:", ""] + log.map { "  " + $0 }
  }
}

extension Spelling {
  static func seconds(_ time: Double) -> String {
    Int(exactly: time).map { count($0, "second") } ?? "\(time) seconds"
  }
}
