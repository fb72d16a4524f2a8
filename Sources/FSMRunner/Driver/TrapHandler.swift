import FSMCheck
import Foundation

/// Prints the journals of the implementations that are being called when the process traps.
///
/// A signal handler can reach only globals and can take no lock, so the journals are in a fixed
/// table of plain memory.
enum TrapHandler {
  struct Entry {
    /// A journal's text, or `nil` for a slot that is free.
    fileprivate var text: UnsafeMutablePointer<UInt8>?
    /// Whether its implementation is being called just now.
    var isBusy: Bool = false
  }

  typealias Slot = UnsafeMutablePointer<Entry>

  private static let slotCount: Int = 1024
  private static let lock: NSLock = .init()

  nonisolated(unsafe) private static let slots: Slot = {
    let slots: Slot = .allocate(capacity: slotCount)
    slots.initialize(repeating: Entry(), count: slotCount)
    return slots
  }()

  private static let installation: Void = LastWords.add { TrapHandler.printBusyJournals() }

  /// Gives a journal's text a slot, unless all are taken.
  static func register(_ text: UnsafeMutablePointer<UInt8>) -> Slot? {
    lock.withLock {
      installation
      let free: Slot? = (slots..<slots + slotCount).first { $0.pointee.text == nil }
      free?.pointee = Entry(text: text)
      return free
    }
  }

  static func release(_ slot: Slot) {
    lock.withLock { slot.pointee = Entry() }
  }

  private static func printBusyJournals() {
    for index in 0..<slotCount where slots[index].isBusy {
      guard let text = slots[index].text else { continue }
      let length: Int = strlen(UnsafeRawPointer(text).assumingMemoryBound(to: CChar.self))
      _ = write(STDERR_FILENO, text, length)
    }
  }
}
