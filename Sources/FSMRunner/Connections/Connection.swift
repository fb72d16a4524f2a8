import FSMModel

/// A line to an adapter, in this process or another. Requests may be queued ahead of their replies.
package protocol Connection: AnyObject {
  func enqueue(_ request: AdapterRequest)

  /// The reply to the oldest request that has had none. After a throw, the queue is empty.
  func nextReply() async throws(ConnectionFailure) -> AdapterReply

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
  /// Asks what the adapter serves.
  package func hello() async throws(Finding) -> [SubjectOffer] {
    enqueue(.hello)
    let reply: AdapterReply
    do { reply = try await nextReply() } catch {
      switch error {
      case .unusable(let finding): throw finding
      case .died(let how, let log): throw .adapter("the adapter \(how) before it answered hello", log: log)
      case .timedOut(let seconds, let log):
        throw .adapter(
          "the adapter did not answer hello within \(Spelling.seconds(seconds)); does it flush each line?", log: log)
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
    case .machine, .rules: throw .adapter("the adapter's answer to hello lists no subjects", log: log)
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
    switch reply {
    case .unusable(let message): throw .adapter(message, log: [])
    case .error(let message) where isStart:
      throw .adapter("the adapter could not start an instance: \(message)", log: log)
    case .error(let message): return .failure(Breakdown(kind: .threw, cause: message, log: []))
    default: return .success(reply)
    }
  }
}

/// An implementation's failure to answer at all.
struct Breakdown: Error {
  enum Kind {
    case died, threw, hung
  }

  var kind: Kind
  var cause: String
  var log: [String]

  var code: Finding.Code { kind == .hung ? .timeout : .crash }

  /// The line in which a Swift trap or another language's exception says what happened.
  var lastWords: String? {
    if kind == .threw { return cause }
    let marks: [String] = ["Fatal error", "Precondition failed", "Assertion failed", "panicked"]
    return kind == .hung ? nil : log.last { line in marks.contains { line.firstRange(of: $0) != nil } } ?? log.last
  }

  /// What tells one crash from another: where it trapped, or failing that what it said on which event.
  func site(on event: String) -> String {
    guard let words = lastWords, kind == .died,
      let end = words.firstRange(of: ": Fatal error") ?? words.firstRange(of: ": Precondition")
    else {
      return "\(kind) \(event)"
    }
    return String(words[..<end.lowerBound])
  }

  /// What happened, to follow the subject's name and come before "on 'event'".
  func sentence(_ occasion: String) -> String {
    let words: String = lastWords.map { ": " + Spelling.clipped($0, to: 300) } ?? ""
    return switch kind {
    case .died: "crashed \(occasion) (it \(cause))\(words)"
    case .threw: "threw \(occasion)\(words)"
    case .hung: "gave no answer within \(cause) \(occasion)"
    }
  }

  var summary: String { kind == .died ? "crashed" : kind == .threw ? "threw" : "no answer" }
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
  static func seconds(_ time: Double) -> String { Int(exactly: time).map { count($0, "second") } ?? "\(time) seconds" }
}
