import FSMCheck
import FSMModel
import Foundation

/// A program with pipes to its three streams.
///
/// It has a process group of its own, so that stopping it stops what it started.
final class ChildProcess {
  /// One of the two streams that it writes to.
  struct Stream {
    let descriptor: Int32
    var buffer: LineBuffer = .init()
    fileprivate(set) var isOpen: Bool = true

    /// The next whole line that has been read. Once the stream has ended, a line needs no newline.
    mutating func nextLine() -> [UInt8]? {
      buffer.nextLine(atEnd: !isOpen)
    }
  }

  /// Input is written once this much has gathered, so that the child can start on it.
  private static let portionBytes: Int = 4096
  private static let pollMilliseconds: Int32 = 50
  private static let exitPollMicroseconds: useconds_t = 500
  /// How long it may take to exit once it has closed its streams.
  private static let patienceForExit: Duration = .seconds(5)

  var output: Stream
  var errors: Stream
  private let id: pid_t
  /// There is none once it has been closed.
  private var input: Int32?
  /// What is to be written to its input, of which the first `sentCount` bytes have been.
  private var outgoing: [UInt8] = []
  private var sentCount: Int = 0
  private var exit: ExitStatus?
  /// Whether its streams were quiet after it had exited. Something that it started may keep them
  /// open when it has gone.
  private var isGone: Bool = false
  private var isStopped: Bool = false

  init(_ words: [String], in folder: String? = nil) throws(Finding) {
    let spawned = try Spawned(words, in: folder)
    id = spawned.id
    input = spawned.input
    output = Stream(descriptor: spawned.output)
    errors = Stream(descriptor: spawned.errors)
  }

  deinit {
    stop()
    closeInput()
    close(output.descriptor)
    close(errors.descriptor)
  }

  // MARK: Its end

  var hasExited: Bool {
    var status: Int32 = 0
    if exit == nil, waitpid(id, &status, WNOHANG) == id { exit = ExitStatus(waitStatus: status) }
    return exit != nil
  }

  var succeeded: Bool { exit == .exited(0) }

  /// How it ended, to follow "it".
  var ending: String { exit?.description ?? "closed its output" }

  var hasNoMoreOutput: Bool { isGone || !output.isOpen }
  var hasNothingMoreToSay: Bool { isGone || !output.isOpen && !errors.isOpen }

  func waitForExit(until deadline: ContinuousClock.Instant) {
    while !hasExited, !Task.isCancelled, .now < deadline {
      usleep(Self.exitPollMicroseconds)
    }
  }

  func stop() {
    guard !isStopped else { return }
    isStopped = true

    kill(-id, SIGKILL)
    if exit == nil { waitpid(id, nil, 0) }
    Interrupts.forget(id)
  }

  // MARK: Its input

  func enqueueInput(_ bytes: [UInt8]) {
    let portionsBefore: Int = outgoing.count / Self.portionBytes
    outgoing += bytes
    if outgoing.count / Self.portionBytes > portionsBefore { sendWhatFits() }
  }

  /// Writes what the pipe has room for. If the child has stopped reading, the rest is dropped.
  func sendWhatFits() {
    guard let input, !outgoing.isEmpty else { return }

    let written: Int = outgoing[sentCount...].withUnsafeBytes {
      write(input, $0.baseAddress, $0.count)
    }
    if written >= 0 {
      sentCount += written
    } else if errno != EAGAIN, errno != EINTR {
      sentCount = outgoing.count
    }

    if sentCount == outgoing.count {
      outgoing.removeAll(keepingCapacity: true)
      sentCount = 0
    }
  }

  func closeInput() {
    if let input { close(input) }
    input = nil
  }

  // MARK: Running it

  /// Feeds it, and collects what it writes until it ends.
  ///
  /// There is no result if it outlasts `seconds`, or if the task is cancelled.
  func finish(input bytes: [UInt8] = [], seconds: Double? = nil) -> (
    output: [UInt8], errors: String
  )? {
    let deadline: ContinuousClock.Instant? = seconds.map { .now + .seconds($0) }
    outgoing = bytes

    while !hasNothingMoreToSay {
      if Task.isCancelled { return nil }
      if let deadline, .now > deadline { return nil }

      sendWhatFits()
      if outgoing.isEmpty { closeInput() }
      Self.transfer([self], waitingFor: Self.pollMilliseconds) { _ in }
    }

    waitForExit(until: .now + Self.patienceForExit)
    return (output.buffer.pending, String(decoding: errors.buffer.pending, as: UTF8.self))
  }

  /// Waits until any of the children can be read from or written to, and reads what there is.
  ///
  /// - Parameter didRead: Is given the index of each child that was read from.
  /// - Returns: Whether any was ready.
  @discardableResult
  static func transfer(
    _ children: [ChildProcess], waitingFor milliseconds: Int32, didRead: (Int) -> Void
  ) -> Bool {
    var watched: [pollfd] = children.flatMap(\.watched)
    let readyCount: Int32 = poll(&watched, nfds_t(watched.count), milliseconds)
    guard readyCount >= 0 else { return false }

    for (index, child) in children.enumerated() {
      let hasOutput: Bool = watched[streamCount * index].revents != 0
      let hasErrors: Bool = watched[streamCount * index + 1].revents != 0
      if hasOutput { child.output.isOpen = child.output.buffer.fill(from: child.output.descriptor) }
      if hasErrors { child.errors.isOpen = child.errors.buffer.fill(from: child.errors.descriptor) }

      if hasOutput || hasErrors {
        didRead(index)
      } else if readyCount == 0 {
        // An exit that was known before this wait cannot have been followed by more of its writing.
        child.isGone = child.exit != nil
        _ = child.hasExited
      }
    }
    return readyCount > 0
  }

  private static let streamCount: Int = 3

  /// Its output, its errors and its input.
  private var watched: [pollfd] {
    [
      pollfd(output.isOpen ? output.descriptor : nil, for: POLLIN),
      pollfd(errors.isOpen ? errors.descriptor : nil, for: POLLIN),
      pollfd(outgoing.isEmpty ? nil : input, for: POLLOUT),
    ]
  }
}

extension pollfd {
  /// With no descriptor, it is one that `poll` passes over.
  fileprivate init(_ descriptor: Int32?, for event: Int32) {
    self.init(fd: descriptor ?? -1, events: Int16(event), revents: 0)
  }
}
