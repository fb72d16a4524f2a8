import Foundation

/// Gathers a host's replies, so that many go out in one write.
///
/// The runner blames the first request that has no reply. So what is held goes out when the
/// implementation traps or exits, and soon after it hangs.
final class Outbox: @unchecked Sendable {
  /// With more than this waiting, the runner might be idle.
  private static let mostBytesHeld: Int = 4096
  private static let longestHold: TimeInterval = 0.01

  /// The one that is open, for handlers that can reach only globals.
  nonisolated(unsafe) private static var current: Outbox?
  private static let installation: Void = {
    LastWords.add { Outbox.current?.flushAsProcessEnds() }
    atexit { Outbox.current?.flushAsProcessEnds() }
  }()

  private let output: Int32
  private let process: pid_t = getpid()
  private let lock: NSLock = .init()
  private var held: [UInt8] = []
  private var isWritable: Bool = true

  init(writingTo output: Int32) {
    self.output = output
    Self.current = self
    Self.installation

    Thread.detachNewThread { [self] in
      while flush() {
        Thread.sleep(forTimeInterval: Self.longestHold)
      }
    }
  }

  func add(_ line: [UInt8]) {
    lock.lock()
    defer { lock.unlock() }

    held += line
    if held.count > Self.mostBytesHeld { write() }
  }

  /// Returns whether there is still someone to write to.
  @discardableResult
  func flush() -> Bool {
    lock.withLock {
      write()
      return isWritable
    }
  }

  func close() {
    lock.withLock {
      write()
      isWritable = false
    }
  }

  /// It waits for no lock, and leaves a forked child's copy of the replies alone.
  private func flushAsProcessEnds() {
    guard getpid() == process, lock.try() else { return }
    write()
    lock.unlock()
  }

  private func write() {
    if isWritable, !held.isEmpty { isWritable = writeAll(held, to: output) }
    held.removeAll(keepingCapacity: true)
  }
}
