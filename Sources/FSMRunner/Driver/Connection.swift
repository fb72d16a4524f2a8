import FSMModel

/// A way to an adapter, in this process or another. Only the `Driver` uses one.
package protocol Connection: AnyObject {
  /// The last lines that the adapter logged.
  var log: [String] { get }

  /// Queues a request. Any number may be queued ahead of their replies.
  func enqueue(_ request: AdapterRequest)

  /// The reply to the oldest request that has had none. After a throw, the queue is empty.
  func nextReply() async throws(ConnectionFailure) -> AdapterReply

  /// The next reply, if it can be had with no waiting. Asking this first spares a suspension.
  func replyNow(on actor: (any Actor)?) -> AdapterReply?

  /// Drops the requests that have had no reply.
  func abandon()

  /// Tells the adapter that no more requests will come, so that it can begin to exit.
  func closeInput()

  /// Ends the adapter's process, so that a later request goes to a fresh one.
  ///
  /// Only now can replies be counted, so this throws if there were too many or too few.
  /// - Parameter deadline: Until when the adapter may take to exit by itself.
  /// - Returns: How the process ended, if it did so by itself and not with success.
  func hangUp(by deadline: ContinuousClock.Instant) throws(ConnectionFailure) -> UncleanExit?
}

extension Connection {
  package func replyNow(on actor: (any Actor)?) -> AdapterReply? { nil }
  package func closeInput() {}
}

/// Why a connection has no reply to give.
package enum ConnectionFailure: Error {
  /// How the process ended, with its last lines.
  case died(String, log: [String])
  case timedOut(seconds: Double, log: [String])
  /// The adapter would not start.
  case unusable(Finding)
  case brokeProtocol(ProtocolBreach, log: [String])
  /// The task was cancelled while it waited.
  case cancelled
}

/// A way in which an adapter did not keep to the protocol. The implementation is not to blame.
package enum ProtocolBreach: Sendable {
  /// A request and the line that was taken as its reply.
  package struct Pairing: Sendable {
    let request: AdapterRequest
    let line: String

    package init(request: AdapterRequest, line: String) {
      self.request = request
      self.line = line
    }
  }

  case malformedReply(Pairing, cause: String, isTooLarge: Bool)
  case oversizedLine
  /// There were more replies than requests, so replies were paired with the wrong ones.
  /// `line` is the one too many, if it came straight after the last pairing.
  case surplusReply(line: String?, lastPairings: [Pairing])
  /// A reply came after other text on its line, and so was taken for a line of the log.
  case textBeforeReply(line: String)
  case replyWithoutNewline(line: String)
  /// A process that was started after a breakdown did not answer `hello`.
  case noRestart
}

/// The end of an adapter that answered every request, and then did not exit with success.
package struct UncleanExit: Sendable {
  /// How it ended, to follow "it".
  let ending: String
  let log: [String]

  package init(ending: String, log: [String]) {
    self.ending = ending
    self.log = log
  }
}
