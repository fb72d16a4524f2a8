import FSMModel

/// Watches for replies that come after other text on their line, and so pass for lines of the log.
///
/// An adapter may also log its replies, as well as sending them. So such lines are blamed only if
/// they are just as many as the replies that are missing, and have never proved harmless.
struct MisplacedReplies {
  private static let replyKeys: [String] = [
    "subjects", "accepted", "state", "via", "data", "outputs", "outcomes", "error",
  ]
  /// How many of a line's braces are tried as the start of a reply.
  private static let mostBraces: Int = 16

  private var first: [UInt8]?
  private var count: Int = 0
  private var areHarmless: Bool = false

  /// Whether some text is, as a whole, a reply.
  static func isReply(_ text: ArraySlice<UInt8>) -> Bool {
    guard let json = try? JSON(parsing: Array(text), file: ""), json["op"] == nil else {
      return false
    }
    return replyKeys.contains { json[$0] != nil }
  }

  /// Looks at a line of standard output that does not start as a reply does.
  mutating func note(_ line: [UInt8]) {
    guard !areHarmless, line.last(where: { $0 > UInt8(ascii: " ") }) == UInt8(ascii: "}") else {
      return
    }

    let braces: [Int] = line.indices.filter { line[$0] == UInt8(ascii: "{") }
    guard braces.prefix(Self.mostBraces).contains(where: { Self.isReply(line[$0...]) }) else {
      return
    }
    first = first ?? line
    count += 1
  }

  /// Notes that every request has had a proper reply.
  mutating func noteAllAnswered() {
    if count > 0 { areHarmless = true }
  }

  /// The first such line, if they account for this many missing replies.
  func line(explaining missing: Int) -> [UInt8]? {
    !areHarmless && count == missing ? first : nil
  }
}
