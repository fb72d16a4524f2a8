import FSMModel
import Foundation

/// The path that an implementation in this process is on, kept where a trap cannot lose it.
///
/// The text lives in mapped memory, so noting an event costs no system call. A handler for the signals that
/// traps raise prints it; and where it is mapped from a file, that file outlives the process.
package final class Journal {
  static let fileExtension: String = "journal"
  private static let size: Int = 4 << 20
  private static let slotCount: Int = 1024
  private static let signals: [Int32] = [SIGILL, SIGTRAP, SIGABRT]
  private static let lock: NSLock = .init()

  /// A journal's text, and whether its implementation is being called just now.
  private typealias Slot = (text: UnsafeMutablePointer<UInt8>?, isBusy: Bool)

  // A signal handler can reach only globals, and can take no lock.
  nonisolated(unsafe) private static let slots: UnsafeMutableBufferPointer<Slot> = {
    let slots: UnsafeMutableBufferPointer<Slot> = .allocate(capacity: slotCount)
    slots.initialize(repeating: (nil, false))
    return slots
  }()
  nonisolated(unsafe) private static let earlierActions: UnsafeMutableBufferPointer<sigaction> = {
    let actions: UnsafeMutableBufferPointer<sigaction> = .allocate(capacity: 64)
    for number in signals {
      sigaction(number, nil, actions.baseAddress?.advanced(by: Int(number)))
      signal(number) { Journal.report($0) }
    }
    return actions
  }()

  private let text: UnsafeMutablePointer<UInt8>
  private let file: String?
  private let slot: Int?
  private let headerLength: Int
  private var length: Int = 0

  /// Starts a journal, in a new file of `folder` if one is given.
  package init(subject: String, folder: String?) throws(Finding) {
    file = folder.map { RunRecord.freshPath(for: subject, in: $0) + "." + Self.fileExtension }
    let descriptor: Int32 = file.map { open($0, O_RDWR | O_CREAT | O_EXCL, 0o644) } ?? -1
    defer { if descriptor >= 0 { close(descriptor) } }
    guard file == nil || descriptor >= 0 && ftruncate(descriptor, off_t(Self.size)) == 0,
      let memory: UnsafeMutableRawPointer = mmap(
        nil, Self.size, PROT_READ | PROT_WRITE, file == nil ? MAP_PRIVATE | MAP_ANON : MAP_SHARED,
        descriptor, 0),
      memory != MAP_FAILED
    else {
      throw Finding(
        .usage,
        "cannot write a run record in \(Spelling.cited(folder ?? "memory")): \(String(cString: strerror(errno)))"
      )
    }
    let bytes: UnsafeMutablePointer<UInt8> = memory.assumingMemoryBound(to: UInt8.self)
    let header: String = Self.header + Spelling.quoted(Spelling.clipped(subject, to: 1000)) + "\n"
    (text, headerLength) = (bytes, header.utf8.count)
    slot = Self.lock.withLock {
      _ = Self.earlierActions
      let free: Int? = Self.slots.firstIndex { $0.text == nil }
      if let free { Self.slots[free] = (bytes, false) }
      return free
    }
    append(header)
  }

  deinit {
    if let slot { Self.lock.withLock { Self.slots[slot] = (nil, false) } }
    munmap(text, Self.size)
    if let file { unlink(file) }
  }

  /// What the first line starts with. The subject's quoted name follows, and then an event on each line.
  static let header: String = "fsmcheck: from a fresh start, these events were sent to "

  package func willSend(_ request: AdapterRequest) {
    switch request {
    case .hello: break
    case .start: restart()
    case .send(let event):
      append(event.arguments.isEmpty && Self.isPlain(event.name) ? event.name : event.description)
    case .evaluate(_, let inputs):
      restart()
      append(Spelling.arguments(inputs))
    }
    if let slot { Self.slots[slot].isBusy = true }
  }

  package func didReturn() {
    if let slot { Self.slots[slot].isBusy = false }
  }

  /// Whether a name can go in as it is, which is far quicker to find out than to spell it.
  private static func isPlain(_ name: String) -> Bool {
    var copy: String = name
    return copy.withUTF8 {
      $0.first ?? 0 > 64
        && $0.allSatisfy { (97...122).contains($0 | 0x20) || (48...57).contains($0) || $0 == 95 }
    }
  }

  private func restart() {
    length = headerLength
    text[length] = 0
  }

  private func append(_ line: String) {
    var copy: String = line
    copy.withUTF8 { bytes in
      guard let start = bytes.baseAddress, length + bytes.count + 2 < Self.size else { return }
      (text + length).update(from: start, count: bytes.count)
      length += bytes.count
      if bytes.last != 10 { (text[length], length) = (10, length + 1) }
      text[length] = 0
    }
  }

  /// Prints the journals in use and stands aside, so that the trap happens again for whoever handled it before.
  private static func report(_ number: Int32) {
    for case (let text?, true) in slots {
      _ = write(
        STDERR_FILENO, text, strlen(UnsafeRawPointer(text).assumingMemoryBound(to: CChar.self)))
    }
    sigaction(number, earlierActions.baseAddress?.advanced(by: Int(number)), nil)
  }
}
