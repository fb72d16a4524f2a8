import FSMModel
import Foundation

/// The path that an implementation in this process is on, kept where a trap cannot lose it.
///
/// The text lives in mapped memory, so noting an event costs no system call. `TrapHandler` prints
/// it; and where it is mapped from a file, that file outlives the process.
package final class Journal {
  static let fileExtension: String = "journal"
  /// What the first line starts with. The subject's quoted name follows, and then an event a line.
  static let heading: String = "fsmcheck: from a fresh start, these events were sent to "

  private static let capacity: Int = 4 << 20
  private static let longestSubject: Int = 1000
  private static let fileMode: mode_t = 0o644

  /// Always ends with a zero.
  private let bytes: UnsafeMutablePointer<UInt8>
  private let file: String?
  private let slot: TrapHandler.Slot?
  private var headingLength: Int = 0
  private var length: Int = 0

  /// Starts a journal, in a new file of `folder` if one is given.
  package init(subject: String, folder: String?) throws(Finding) {
    file = folder.map { RunRecord.freshPath(for: subject, in: $0, extension: Self.fileExtension) }
    guard let memory = Self.map(file) else {
      throw Wording.cannotWriteRecord(
        in: folder ?? "memory", cause: String(cString: strerror(errno)))
    }
    bytes = memory.assumingMemoryBound(to: UInt8.self)
    slot = TrapHandler.register(bytes)

    append(Self.heading + Spelling.quoted(Spelling.clipped(subject, to: Self.longestSubject)))
    headingLength = length
  }

  deinit {
    if let slot { TrapHandler.release(slot) }
    munmap(bytes, Self.capacity)
    if let file { unlink(file) }
  }

  /// What it says. Another thread may ask, once the implementation is stuck.
  var text: String { String(cString: bytes) }

  func willSend(_ request: AdapterRequest) {
    switch request {
    case .hello:
      break
    case .start:
      clear()
    case .send(let event):
      append(Self.isPlain(event) ? event.name : event.description)
    case .wait, .answer, .together:
      append(Self.line(for: request))
    case .scheduled(let inner, _):
      return willSend(inner)
    case .evaluate(_, let inputs):
      clear()
      append(Spelling.arguments(inputs))
    }
    slot?.pointee.isBusy = true
  }

  func didReturn() {
    slot?.pointee.isBusy = false
  }

  private static func line(for request: AdapterRequest) -> String {
    switch request {
    case .send(let event): event.description
    case .wait(let time): Signal.wait(time).description
    case .answer(let call, let result): "\(result) of call \(call)"
    case .together(let requests): requests.map(line(for:)).joined(separator: " & ")
    case .hello, .start, .scheduled, .evaluate: ""
    }
  }

  private static func map(_ file: String?) -> UnsafeMutableRawPointer? {
    let access: Int32 = PROT_READ | PROT_WRITE
    var memory: UnsafeMutableRawPointer?
    if let file {
      let descriptor: Int32 = open(file, O_RDWR | O_CREAT | O_EXCL, fileMode)
      guard descriptor >= 0 else { return nil }
      defer { close(descriptor) }

      guard ftruncate(descriptor, off_t(capacity)) == 0 else { return nil }
      memory = mmap(nil, capacity, access, MAP_SHARED, descriptor, 0)
    } else {
      memory = mmap(nil, capacity, access, MAP_PRIVATE | MAP_ANON, -1, 0)
    }
    return memory == MAP_FAILED ? nil : memory
  }

  /// Whether an event's name can go in as it is. Finding out is far quicker than spelling it.
  private static func isPlain(_ event: Signal) -> Bool {
    func isLetter(_ byte: UInt8) -> Bool {
      switch Unicode.Scalar(byte) {
      case "a"..."z", "A"..."Z", "_": true
      default: false
      }
    }
    func isDigit(_ byte: UInt8) -> Bool { ("0"..."9").contains(Unicode.Scalar(byte)) }

    guard event.arguments.isEmpty else { return false }
    var name: String = event.name
    return name.withUTF8 { bytes in
      bytes.first.map(isLetter) == true && bytes.allSatisfy { isLetter($0) || isDigit($0) }
    }
  }

  private func clear() {
    length = headingLength
    bytes[length] = 0
  }

  /// Adds a line, unless the journal is full.
  private func append(_ line: String) {
    var copy: String = line
    copy.withUTF8 { text in
      let end: Int = length + text.count + 1
      guard let start = text.baseAddress, end < Self.capacity else { return }

      (bytes + length).update(from: start, count: text.count)
      bytes[end - 1] = UInt8(ascii: "\n")
      bytes[end] = 0
      length = end
    }
  }
}
