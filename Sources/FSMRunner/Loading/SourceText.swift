import FSMModel
import Foundation

/// Reads a file as people really save them, and gives text with plain newlines and composed
/// accents.
package enum SourceText {
  /// The text of a file. If a spec names the file, `mention` is where.
  package static func read(
    _ path: String, mentionedAt mention: SourcePosition? = nil
  ) throws(Finding) -> String {
    try decode(bytes(of: path, mentionedAt: mention), file: path)
  }

  package static func decode(_ raw: [UInt8], file: String) throws(Finding) -> String {
    let encoding: String.Encoding = encoding(of: raw)
    // Foundation would drop half a UTF-16 unit at the end without a word.
    let isWhole: Bool = encoding == .utf8 || raw.count.isMultiple(of: 2)
    guard isWhole, let decoded = String(bytes: raw, encoding: encoding) else {
      throw refusal(of: raw, as: encoding, file: file)
    }

    let text: String = withPlainNewlines(decoded)
    try LineLimits.check(text, file: file)

    // Composing is slow, and most specs have nothing to compose.
    let isASCII: Bool = text.utf8.allSatisfy(Unicode.ASCII.isASCII)
    return isASCII ? text : text.precomposedStringWithCanonicalMapping
  }

  private static func bytes(
    of path: String, mentionedAt mention: SourcePosition?
  ) throws(Finding) -> [UInt8] {
    func unreadable(_ cause: String) -> Finding {
      let code: Finding.Code = mention == nil ? .usage : .unknownName
      return Finding(code, "cannot read \(Spelling.cited(path)): \(cause)", at: mention)
    }

    // Not blocking, so that a named pipe with no writer cannot hang a run.
    let descriptor: Int32 = open(path, O_RDONLY | O_NONBLOCK)
    guard descriptor >= 0 else { throw unreadable(String(cString: strerror(errno))) }
    let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)

    var status = stat()
    guard fstat(handle.fileDescriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw unreadable("it is not a plain file")
    }
    guard status.st_size <= Limits.fileBytes else {
      let message = "this file is larger than \(Limits.fileBytes / Limits.megabyte) MB"
      throw Finding(.tooLarge, message, at: SourcePosition(file: path))
    }

    do {
      return Array(try handle.readToEnd() ?? Data())
    } catch {
      throw unreadable(error.localizedDescription)
    }
  }

  /// UTF-16 shows by its byte-order mark, or by the zero in its first character. Foundation can
  /// tell only the first kind, and specs of the second must go on opening.
  private static func encoding(of raw: [UInt8]) -> String.Encoding {
    guard raw.count >= 2 else { return .utf8 }

    return switch (raw[0], raw[1]) {
    case (0xFF, 0xFE), (0xFE, 0xFF): .utf16
    case (1..., 0): .utf16LittleEndian
    case (0, 1...): .utf16BigEndian
    default: .utf8
    }
  }

  /// The place and cause of a failure to decode, neither of which Foundation gives.
  private static func refusal(
    of raw: [UInt8], as encoding: String.Encoding, file: String
  ) -> Finding {
    guard encoding == .utf8 else {
      let message = "this file starts like UTF-16 but is not; save it as UTF-8"
      return Finding(.syntax, message, at: SourcePosition(file: file))
    }

    if let nul = raw.firstIndex(of: 0) {
      return .notText(at: SourcePosition(file: file, line: line(at: nul, in: raw)))
    }

    let repaired = String(decoding: raw, as: UTF8.self)
    let validCount: Int = zip(raw, repaired.utf8).prefix { $0 == $1 }.count
    let position = SourcePosition(file: file, line: line(at: validCount, in: raw))
    return Finding(.syntax, "this line is not valid UTF-8; save the file as UTF-8", at: position)
  }

  private static func line(at offset: Int, in raw: [UInt8]) -> Int {
    let before: String = withPlainNewlines(String(decoding: raw[..<offset], as: UTF8.self))
    return 1 + before.utf8.count { $0 == UInt8(ascii: "\n") }
  }

  /// The text with each CRLF and each lone CR as a line feed.
  private static func withPlainNewlines(_ text: String) -> String {
    let carriageReturn = UInt8(ascii: "\r")
    let lineFeed = UInt8(ascii: "\n")
    guard text.utf8.contains(carriageReturn) else { return text }

    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.utf8.count)
    var previous: UInt8?
    for byte in text.utf8 {
      if byte == carriageReturn {
        bytes.append(lineFeed)
      } else if byte != lineFeed || previous != carriageReturn {
        bytes.append(byte)
      }
      previous = byte
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
