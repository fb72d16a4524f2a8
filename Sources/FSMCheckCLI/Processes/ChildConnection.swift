import FSMCheck
import FSMModel
import FSMRunner
import Foundation

/// Speaks the adapter protocol to a child process, which it starts when first needed and again after each death.
final class ChildConnection: Connection {
  private static let loggedLines: Int = 15

  private unowned let pool: AdapterPool
  private var child: ChildProcess?
  private var streams: [(buffer: LineBuffer, isOpen: Bool)] = []
  private var unsent: ArraySlice<UInt8> = []
  private var encoded: [UInt8] = []
  private var waiting: ArraySlice<AdapterRequest> = []
  private var replies: ArraySlice<[UInt8]> = []
  /// Whether the first of `waiting` is a `hello` that nobody asked for, sent because the process is new.
  private var isGreeting: Bool = false
  private var trouble: Finding?
  private var isInStackTrace: Bool = false
  /// Most replies have been seen before, byte for byte.
  private var decoded: [[UInt8]: MachineReply] = [:]
  private(set) var log: [String] = []

  init(pool: AdapterPool) { self.pool = pool }

  func enqueue(_ request: AdapterRequest) {
    if child == nil, trouble == nil { start(greets: request != .hello) }
    waiting.append(request)
    WireFormat.encode(request).write(to: &encoded)
    encoded.append(10)
  }

  func nextReply() throws(ConnectionFailure) -> AdapterReply {
    do throws(ConnectionFailure) {
      if isGreeting {
        isGreeting = false
        do { _ = try take() } catch {
          throw ConnectionFailure.unusable(
            .adapter("the adapter could not be started again", log: log))
        }
      }
      return try take()
    } catch {
      restart()
      throw error
    }
  }

  /// Replies that are on their way are waited for, briefly, as that is quicker than starting again.
  func abandon() {
    let deadline: ContinuousClock.Instant = .now + .milliseconds(200)
    while replies.count < waiting.count, trouble == nil, streams.first?.isOpen == true,
      .now < deadline
    {
      _ = pool.pump()
    }
    guard replies.count == waiting.count, trouble == nil else { return restart() }
    (replies, waiting, isGreeting) = ([], [], false)
  }

  func restart() {
    child = nil
    (streams, unsent, encoded, waiting, replies, isGreeting, trouble) = (
      [], [], [], [], [], false, nil
    )
  }

  func hangUp() { child?.closeInput() }

  func close() {
    child?.wait(seconds: 1)
    restart()
  }

  private func start(greets: Bool) {
    do { child = try ChildProcess(pool.words, in: pool.folder) } catch {
      trouble = error
      return
    }
    (streams, log, isInStackTrace, isGreeting) = (
      [(LineBuffer(), true), (LineBuffer(), true)], [], false, greets
    )
    if greets { enqueue(.hello) }
  }

  private func take() throws(ConnectionFailure) -> AdapterReply {
    if replies.isEmpty {
      try awaitReply(seconds: waiting.first == .hello ? pool.startTimeout : pool.timeout)
    }
    if let trouble { throw .unusable(trouble) }
    let (request, line): (AdapterRequest, [UInt8]) = (waiting.removeFirst(), replies.removeFirst())
    if waiting.isEmpty { (waiting, replies) = ([], []) }
    let isMachine: Bool =
      if case .send = request { true } else if case .start = request { true } else { false }
    if isMachine, let known = decoded[line] { return .machine(known) }
    do {
      let reply: AdapterReply = try WireFormat.reply(
        from: JSON(parsing: line, file: ""), to: request)
      if case .machine(let seen) = reply, decoded.count < 10_000, line.count < 1000 {
        decoded[line] = seen
      }
      return reply
    } catch {
      let cause: String = (error as? WireFormat.MalformedMessage)?.cause ?? Finding(error).message
      var finding: Finding = .adapter(
        "the adapter's reply to \(WireFormat.encode(request).line) makes no sense (\(cause)): \(Self.text(line))",
        log: log)
      if (error as? Finding)?.code == .tooLarge { finding.code = .tooLarge }
      throw .unusable(finding)
    }
  }

  private func awaitReply(seconds: Double) throws(ConnectionFailure) {
    let deadline: ContinuousClock.Instant = .now + .seconds(seconds)
    var hadExited = false
    while replies.isEmpty, trouble == nil, let child {
      let isQuiet: Bool = !pool.pump()
      guard replies.isEmpty, trouble == nil else { return }
      if !streams[0].isOpen || isQuiet && hadExited {
        let patience: ContinuousClock.Instant = .now + .seconds(1)
        while streams[1].isOpen, .now < patience, pool.pump() || !child.hasExited {}
        child.wait(seconds: 0.5)
        throw .died(child.ending, log: log)
      }
      hadExited = isQuiet && child.hasExited
      guard .now < deadline else {
        throw .timedOut(
          seconds: seconds,
          log: log
            + [streams[0].buffer.pending, streams[1].buffer.pending].filter { !$0.isEmpty }.map(
              Self.text))
      }
    }
  }

  /// Its output, its errors and its input, each as -1 where there is nothing to wait for.
  var watched: [pollfd] {
    guard let child, trouble == nil else {
      return Array(repeating: pollfd(fd: -1, events: 0, revents: 0), count: 3)
    }
    if unsent.isEmpty { (unsent, encoded) = (encoded[...], []) }
    if !unsent.isEmpty { child.send(&unsent) }
    return zip(streams, [child.output, child.errors]).map {
      pollfd(fd: $0.isOpen ? $1 : -1, events: Int16(POLLIN), revents: 0)
    }
      + [
        pollfd(
          fd: unsent.isEmpty && encoded.isEmpty ? -1 : child.input, events: Int16(POLLOUT),
          revents: 0)
      ]
  }

  func serve(_ isReady: [Bool]) {
    guard let child else { return }
    for (index, descriptor) in [child.output, child.errors].enumerated() where isReady[index] {
      streams[index].isOpen = streams[index].buffer.fill(from: descriptor)
      while let line = streams[index].buffer.nextLine(atEnd: !streams[index].isOpen) {
        if index == 0, line.first == UInt8(ascii: "{") { receive(line) } else { note(line) }
      }
      guard streams[index].buffer.pendingCount > Limits.replyBytes else { continue }
      let start: [UInt8] = streams[index].buffer.pending
      streams[index].buffer = LineBuffer()
      if index == 0 { trouble = Self.oversized } else { note(start) }
    }
  }

  private static var oversized: Finding {
    Finding(.tooLarge, "the adapter wrote a line longer than \(Limits.replyBytes >> 20) MB")
  }

  private func receive(_ line: [UInt8]) {
    if line.count > Limits.replyBytes {
      trouble = Self.oversized
    } else if replies.count < waiting.count {
      replies.append(line)
    } else {
      trouble =
        trouble
        ?? .adapter(
          "the adapter gave more replies than it had requests; a log line must not start with '{': \(Self.text(line))",
          log: log)
    }
  }

  /// Keeps a line of the log, but not a Swift stack trace, whose addresses differ from run to run.
  private func note(_ line: [UInt8]) {
    let text: String = Self.text(line)
    isInStackTrace =
      text == "Current stack trace:" || isInStackTrace && text.first?.isNumber == true
    guard !isInStackTrace, line.contains(where: { $0 > 32 }) else { return }
    log = log.suffix(Self.loggedLines - 1) + [text]
  }

  private static func text(_ line: [UInt8]) -> String {
    Spelling.clipped(
      String(decoding: line.prefix(1200).filter { $0 != 13 }, as: UTF8.self), to: 300)
  }
}
