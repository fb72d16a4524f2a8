import Foundation

/// Gathers what is read from a file descriptor, and hands it out line by line.
package struct LineBuffer {
  private var bytes: [UInt8] = []
  private var start: Int = 0
  /// How far the search for the end of the current line has got.
  private var searched: Int = 0

  package init() {}

  /// The size of what has been read and not handed out.
  package var pendingCount: Int { bytes.count - start }

  package var pending: [UInt8] { Array(bytes[start...]) }

  /// Reads once. Returns false when the input has ended.
  package mutating func fill(from descriptor: Int32) -> Bool {
    bytes.removeFirst(start)
    (searched, start) = (searched - start, 0)
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { chunk in
      let count: Int = read(descriptor, chunk.baseAddress, chunk.count)
      guard count > 0 else { return count < 0 && (errno == EINTR || errno == EAGAIN) }
      bytes += chunk[..<count]
      return true
    }
  }

  /// The next whole line. At the end of the input, a last line needs no newline.
  package mutating func nextLine(atEnd: Bool = false) -> [UInt8]? {
    guard
      let end = bytes[searched...].firstIndex(of: 10)
        ?? (atEnd && start < bytes.count ? bytes.count : nil)
    else {
      searched = bytes.count
      return nil
    }
    defer {
      start = min(end + 1, bytes.count)
      searched = start
    }
    return Array(bytes[start..<end])
  }
}
