import FSMModel

/// The last lines that an adapter wrote, other than its replies.
struct AdapterLog {
  static let longestLine: Int = 300
  private static let mostLines: Int = 15
  private static let mostBytesForACharacter: Int = 4

  private(set) var lines: [String] = []
  private var isInStackTrace: Bool = false

  /// A line as a message shows it.
  static func text(of line: [UInt8]) -> String {
    let start: [UInt8] = line.prefix(longestLine * mostBytesForACharacter)
      .filter { $0 != UInt8(ascii: "\r") }
    return Spelling.clipped(String(decoding: start, as: UTF8.self), to: longestLine)
  }

  /// Keeps a line, unless it is of a Swift stack trace, whose addresses differ from run to run.
  mutating func append(_ line: [UInt8]) {
    let text: String = Self.text(of: line)
    let isFrame: Bool = isInStackTrace && text.first?.isNumber == true
    isInStackTrace = isFrame || text == "Current stack trace:"

    let isBlank: Bool = line.allSatisfy { $0 <= UInt8(ascii: " ") }
    guard !isInStackTrace, !isBlank else { return }
    lines = lines.suffix(Self.mostLines - 1) + [text]
  }
}
