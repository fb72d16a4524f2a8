import FSMCheck
import FSMModel
import FSMRunner

/// Speaks the adapter protocol to a child process, which it starts whenever one is needed.
final class ChildConnection: Connection {
  /// Replies that are no longer wanted are waited for this long, as that is quicker than a restart.
  private static let patienceForUnwanted: Duration = .milliseconds(500)
  /// How long a process that has closed its output gets to finish its log and exit.
  private static let patienceForDying: Duration = .seconds(1)

  private unowned let pool: AdapterPool
  private(set) var process: AdapterProcess?
  /// A failure that came to light when no reply was being waited for.
  private var pendingFailure: ConnectionFailure?
  /// Whether the oldest request is a `hello` that nobody asked for, sent as the process is new.
  private var isGreeting: Bool = false
  private var replies: LineCache<Line, MachineReply> = .init()

  init(pool: AdapterPool) {
    self.pool = pool
  }

  var log: [String] { process?.log.lines ?? [] }

  func enqueue(_ request: AdapterRequest) {
    if process == nil, pendingFailure == nil {
      start(greeting: request != .hello)
    }
    process?.enqueue(request)
  }

  func nextReply() throws(ConnectionFailure) -> AdapterReply {
    do {
      if isGreeting { try skipGreeting() }
      return try decode(takeReply())
    } catch {
      stop()
      throw error
    }
  }

  /// A reply that has come already. Whatever is wrong with one is left for `nextReply` to throw.
  func replyNow(on actor: (any Actor)?) -> AdapterReply? {
    guard !isGreeting, let process, let exchange = process.nextExchange,
      let known = knownReply(in: exchange)
    else { return nil }

    _ = process.takeReply()
    return .machine(known)
  }

  func abandon() {
    guard let process else { return }
    wait(atMost: Self.patienceForUnwanted) {
      process.unanswered == 0 || process.breach != nil || !process.child.output.isOpen
    }

    if process.unanswered == 0 {
      process.dropReplies()
      isGreeting = false
      return
    }

    let breach: ProtocolBreach? = process.breach ?? process.breachBehindSilence
    stop()
    pendingFailure = breach.map { .brokeProtocol($0, log: process.log.lines) }
  }

  func closeInput() {
    process?.child.closeInput()
  }

  func hangUp(by deadline: ContinuousClock.Instant) throws(ConnectionFailure) -> UncleanExit? {
    defer { stop() }
    if let pendingFailure { throw pendingFailure }
    guard let process, process.unanswered == 0 else { return nil }

    waitForExit(of: process, atMost: deadline - .now)
    if let breach = process.breach { throw .brokeProtocol(breach, log: process.log.lines) }

    guard process.child.hasExited, !process.child.succeeded else { return nil }
    return UncleanExit(ending: process.child.ending, log: process.logSoFar)
  }

  private func start(greeting: Bool) {
    do {
      process = try AdapterProcess(pool.words, in: pool.folder)
    } catch {
      pendingFailure = .unusable(error)
      return
    }

    isGreeting = greeting
    if greeting { process?.enqueue(.hello) }
  }

  private func stop() {
    process?.child.stop()
    process = nil
    pendingFailure = nil
    isGreeting = false
  }

  // MARK: Replies

  private func skipGreeting() throws(ConnectionFailure) {
    isGreeting = false
    do {
      _ = try decode(takeReply())
    } catch {
      switch error {
      case .died, .timedOut: throw .brokeProtocol(.noRestart, log: log)
      default: throw error
      }
    }
  }

  private func takeReply() throws(ConnectionFailure) -> AdapterProcess.Exchange {
    guard let process else { throw pendingFailure ?? .brokeProtocol(.noRestart, log: []) }
    if !process.hasReply { try awaitReply(from: process) }
    return process.takeReply()
  }

  private func awaitReply(from process: AdapterProcess) throws(ConnectionFailure) {
    let seconds: Double = process.nextRequest == .hello ? pool.startTimeout : pool.timeout
    wait(atMost: .seconds(seconds)) {
      process.hasReply || process.breach != nil || process.child.hasNoMoreOutput
    }
    if process.hasReply { return }

    if Task.isCancelled { throw .cancelled }
    if let breach = process.breach { throw .brokeProtocol(breach, log: log) }
    if process.child.hasNoMoreOutput {
      waitForExit(of: process, atMost: Self.patienceForDying)
      throw .died(process.child.ending, log: log)
    }
    if let breach = process.breachBehindSilence { throw .brokeProtocol(breach, log: log) }
    throw .timedOut(seconds: seconds, log: process.logSoFar)
  }

  private func knownReply(in exchange: AdapterProcess.Exchange) -> MachineReply? {
    switch exchange.request {
    case .start, .send, .wait, .answer, .together: replies[Line(exchange.line)]
    case .hello, .scheduled, .evaluate: nil
    }
  }

  private func decode(_ exchange: AdapterProcess.Exchange) throws(ConnectionFailure) -> AdapterReply
  {
    if let known = knownReply(in: exchange) { return .machine(known) }

    let reply: AdapterReply = try parse(exchange)
    if case .machine(let shown) = reply {
      replies.remember(shown, for: Line(exchange.line), lineLength: exchange.line.count)
    }
    return reply
  }

  private func parse(_ exchange: AdapterProcess.Exchange) throws(ConnectionFailure) -> AdapterReply
  {
    func malformed(_ cause: String, isTooLarge: Bool = false) -> ConnectionFailure {
      .brokeProtocol(
        .malformedReply(exchange.pairing, cause: cause, isTooLarge: isTooLarge), log: log)
    }

    let json: JSON
    do {
      json = try JSON(parsing: exchange.line, file: "")
    } catch {
      throw malformed(error.message, isTooLarge: error.code == .tooLarge)
    }

    do {
      return try WireFormat.reply(from: json, to: exchange.request)
    } catch {
      throw malformed(error.cause)
    }
  }

  // MARK: Waiting

  /// Keeps the pool's processes going until something holds, time is up or the task is cancelled.
  private func wait(atMost time: Duration, until isDone: () -> Bool) {
    let deadline: ContinuousClock.Instant = .now + time
    while !isDone(), !Task.isCancelled, .now < deadline {
      pool.pump()
    }
  }

  private func waitForExit(of process: AdapterProcess, atMost time: Duration) {
    let deadline: ContinuousClock.Instant = .now + time
    wait(atMost: time) { process.child.hasNothingMoreToSay }
    process.child.waitForExit(until: deadline)
  }
}
