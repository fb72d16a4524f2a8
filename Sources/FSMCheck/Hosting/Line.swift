/// The bytes of a line as a key. They are hashed at one go, where an array takes them one by one.
package struct Line: Hashable {
  private let bytes: [UInt8]

  package init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  package func hash(into hasher: inout Hasher) {
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
  }

  package static func == (left: Line, right: Line) -> Bool {
    left.bytes == right.bytes
  }
}

extension JSON {
  /// The message as the protocol sends it.
  package var bytesWithNewline: [UInt8] {
    var bytes: [UInt8] = []
    write(to: &bytes)
    bytes.append(UInt8(ascii: "\n"))
    return bytes
  }
}
