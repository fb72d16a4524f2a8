import FSMCheck
import FSMModel
import FSMRunner

/// One life of an adapter's process. It pairs the lines that come out with the requests that went in.
final class AdapterProcess {
  struct Exchange {
    let request: AdapterRequest
    let line: [UInt8]

    var pairing: ProtocolBreach.Pairing {
      ProtocolBreach.Pairing(request: request, line: AdapterLog.text(of: line))
    }
  }

  /// How many exchanges are kept, to show where replies got out of step.
  private static let recentCount: Int = 4

  let child: ChildProcess
  private(set) var log: AdapterLog = .init()
  /// The requests whose replies have not been taken, oldest first.
  private var requests: ArraySlice<AdapterRequest> = []
  private var replies: ArraySlice<[UInt8]> = []
  private var recent: [Exchange] = []
  /// Whether replies have been dropped since the last of `recent`.
  private var hasDropped: Bool = false
  private var requestLines: LineCache<AdapterRequest, [UInt8]> = .init()
  private var surplus: [UInt8]?
  private var isOversized: Bool = false
  private var misplaced: MisplacedReplies = .init()

  init(_ words: [String], in folder: String?) throws(Finding) {
    child = try ChildProcess(words, in: folder)
  }

  var nextRequest: AdapterRequest? { requests.first }
  var hasReply: Bool { !replies.isEmpty }

  /// What `takeReply` would give.
  var nextExchange: Exchange? {
    replies.first.map { Exchange(request: requests[requests.startIndex], line: $0) }
  }

  /// How many requests have had no reply yet.
  var unanswered: Int { requests.count - replies.count }

  /// How it has broken the protocol, if that is certain.
  var breach: ProtocolBreach? {
    if isOversized { return .oversizedLine }
    guard let surplus else { return nil }
    return .surplusReply(
      line: hasDropped ? nil : AdapterLog.text(of: surplus), lastPairings: recent.map(\.pairing))
  }

  /// How it has broken the protocol, given that the replies that are missing are not going to come.
  var breachBehindSilence: ProtocolBreach? {
    if let line = misplaced.line(explaining: unanswered) {
      return .textBeforeReply(line: AdapterLog.text(of: line))
    }

    let unfinished: [UInt8] = child.output.buffer.pending
    let brace: Int = unfinished.firstIndex(of: UInt8(ascii: "{")) ?? unfinished.endIndex
    guard MisplacedReplies.isReply(unfinished[brace...]) else { return nil }
    return .replyWithoutNewline(line: AdapterLog.text(of: unfinished))
  }

  /// The log, with any line that is not finished.
  var logSoFar: [String] {
    let unfinished: [[UInt8]] = [child.output.buffer.pending, child.errors.buffer.pending]
    return log.lines + unfinished.filter { !$0.isEmpty }.map(AdapterLog.text(of:))
  }

  func enqueue(_ request: AdapterRequest) {
    requests.append(request)
    child.enqueueInput(line(for: request))
  }

  private func line(for request: AdapterRequest) -> [UInt8] {
    if let known = requestLines[request] { return known }

    let line: [UInt8] = WireFormat.encode(request).bytesWithNewline
    switch request {
    case .start, .send: requestLines.remember(line, for: request, lineLength: line.count)
    // Rule inputs seldom repeat, and equal ones may differ in writing, as 0.0 and -0.0 do.
    default: break
    }
    return line
  }

  /// The oldest reply with its request. There must be one.
  func takeReply() -> Exchange {
    let exchange = Exchange(request: requests.removeFirst(), line: replies.removeFirst())
    if requests.isEmpty { clearQueues() }

    if recent.count == Self.recentCount { recent.removeFirst() }
    recent.append(exchange)
    hasDropped = false
    return exchange
  }

  /// Forgets the replies that have come and not been taken, with their requests.
  func dropReplies() {
    hasDropped = hasDropped || hasReply
    clearQueues()
  }

  /// Sorts the lines that have been read into replies and log.
  func takeInLines() {
    while let line = child.output.nextLine() {
      takeInOutput(line)
    }
    if child.output.buffer.pendingCount > Limits.replyBytes {
      isOversized = true
      child.output.buffer = LineBuffer()
    }

    while let line = child.errors.nextLine() {
      log.append(line)
    }
    if child.errors.buffer.pendingCount > Limits.replyBytes {
      log.append(child.errors.buffer.pending)
      child.errors.buffer = LineBuffer()
    }
  }

  private func takeInOutput(_ line: [UInt8]) {
    guard surplus == nil, !isOversized else { return }

    if line.first != UInt8(ascii: "{") {
      log.append(line)
      misplaced.note(line)
    } else if line.count > Limits.replyBytes {
      isOversized = true
    } else if unanswered == 0 {
      surplus = line
    } else {
      replies.append(line)
      if unanswered == 0 { misplaced.noteAllAnswered() }
    }
  }

  /// A slice holds on to all that it was cut from, so each is replaced.
  private func clearQueues() {
    requests = []
    replies = []
  }
}
