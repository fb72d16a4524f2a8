import Foundation

/// Gathers what is read from a file descriptor, and hands it out line by line.
package struct LineBuffer {
  /// As much as a pipe holds on Linux.
  private static let chunkSize: Int = 65_536

  private var bytes: [UInt8] = []
  /// Where the first line that has not been handed out starts.
  private var lineStart: Int = 0
  /// How far the search for that line's end has got, so that a long line is searched only once.
  private var searchStart: Int = 0

  package init() {}

  /// What has been read and not handed out.
  package var pending: [UInt8] { Array(bytes[lineStart...]) }

  package var pendingCount: Int { bytes.count - lineStart }

  /// Reads once. Returns false when the input has ended.
  package mutating func fill(from descriptor: Int32) -> Bool {
    discardLinesHandedOut()

    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Self.chunkSize) { chunk in
      let count: Int = read(descriptor, chunk.baseAddress, chunk.count)
      guard count >= 0 else { return errno == EINTR || errno == EAGAIN }

      bytes += chunk[..<count]
      return count > 0
    }
  }

  /// The next whole line. At the end of the input, a last line needs no newline.
  package mutating func nextLine(atEnd: Bool = false) -> [UInt8]? {
    if let newline = bytes[searchStart...].firstIndex(of: UInt8(ascii: "\n")) {
      return takeLine(endingAt: newline, nextStart: newline + 1)
    }
    if atEnd, pendingCount > 0 {
      return takeLine(endingAt: bytes.count, nextStart: bytes.count)
    }

    searchStart = bytes.count
    return nil
  }

  private mutating func takeLine(endingAt end: Int, nextStart: Int) -> [UInt8] {
    let line = Array(bytes[lineStart..<end])
    lineStart = nextStart
    searchStart = nextStart
    return line
  }

  private mutating func discardLinesHandedOut() {
    bytes.removeFirst(lineStart)
    searchStart -= lineStart
    lineStart = 0
  }
}
