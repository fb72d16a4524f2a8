import FSMModel
import Foundation

/// Reads a file as people really save them, and gives text with plain newlines and composed accents.
package enum SourceText {
  package static func read(_ path: String, mentionedAt mention: SourcePosition? = nil)
    throws(Finding) -> String
  {
    func unreadable(_ cause: String) -> Finding {
      Finding(
        mention == nil ? .usage : .unknownName, "cannot read \(Spelling.cited(path)): \(cause)",
        at: mention)
    }
    // Not blocking, so that a named pipe with no writer cannot hang a run.
    let descriptor: Int32 = open(path, O_RDONLY | O_NONBLOCK)
    guard descriptor >= 0 else { throw unreadable(String(cString: strerror(errno))) }
    let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw unreadable("it is not a plain file")
    }
    guard status.st_size <= Limits.fileBytes else {
      throw Finding(
        .tooLarge, "this file is larger than \(Limits.fileBytes >> 20) MB",
        at: SourcePosition(file: path))
    }
    do { return try decode(Array(try handle.readToEnd() ?? Data()), file: path) } catch {
      throw error as? Finding ?? unreadable(error.localizedDescription)
    }
  }

  package static func decode(_ raw: [UInt8], file: String) throws(Finding) -> String {
    let source: [UInt8] = try utf8(raw, file: file)
    var bytes: [UInt8] = []
    bytes.reserveCapacity(source.count)
    var (line, lineStart, isASCII): (Int, Int, Bool) = (1, 0, true)
    var brackets = 0
    // Machines are often exported as JSON or XML on one line.
    let isFreeForm: Bool =
      [UInt8(ascii: "{"), UInt8(ascii: "<")].contains(source.first { $0 > 32 })
      && !file.lowercased().hasSuffix(".fsm")
    for (index, byte) in source.enumerated()
    where byte != 10 || index == 0 || source[index - 1] != 13 {
      guard byte != 0 else {
        throw Finding(
          .syntax, "this is not a text file: it has a NUL byte",
          at: SourcePosition(file: file, line: line))
      }
      bytes.append(byte == 13 ? 10 : byte)
      if byte == 10 || byte == 13 { (line, lineStart) = (line + 1, bytes.count) }
      if byte > 127 { isASCII = false }
      // Parsers bound their own nesting. This also catches what they would only skip, or keep as a label.
      brackets = byte == 10 || byte == 13 ? 0 : max(0, brackets + Self.nesting(of: byte))
      guard brackets <= 10 * Limits.nesting else {
        throw .tooDeep(at: SourcePosition(file: file, line: line))
      }
      guard bytes.count - lineStart <= Limits.lineBytes || isFreeForm else {
        throw Finding(
          .tooLarge, "this line is longer than \(Limits.lineBytes >> 20) MB",
          at: SourcePosition(file: file, line: line)
        )
      }
    }
    let text = String(decoding: bytes, as: UTF8.self)
    guard !isASCII else { return text }
    if !text.utf8.elementsEqual(bytes) {
      let before: Int = zip(text.utf8, bytes).prefix { $0 == $1 }.count { $0.0 == 10 }
      throw Finding(
        .syntax, "this line is not valid UTF-8; save the file as UTF-8",
        at: SourcePosition(file: file, line: before + 1))
    }
    return text.precomposedStringWithCanonicalMapping
  }

  private static func nesting(of byte: UInt8) -> Int {
    switch Unicode.Scalar(byte) {
    case "(", "[", "{": 1
    case ")", "]", "}": -1
    default: 0
    }
  }

  /// The bytes as UTF-8 with no byte-order mark. UTF-16 shows by its mark, or by the zeros in its first character.
  private static func utf8(_ raw: [UInt8], file: String) throws(Finding) -> [UInt8] {
    if raw.starts(with: [0xEF, 0xBB, 0xBF]) { return Array(raw.dropFirst(3)) }
    guard raw.count >= 2 else { return raw }
    let isLittle: Bool = raw.starts(with: [0xFF, 0xFE]) || raw[0] != 0 && raw[1] == 0
    guard isLittle || raw.starts(with: [0xFE, 0xFF]) || raw[0] == 0 && raw[1] != 0 else {
      return raw
    }
    let units: [UInt16] = stride(from: 0, to: raw.count - 1, by: 2).map {
      UInt16(raw[isLittle ? $0 + 1 : $0]) << 8 | UInt16(raw[isLittle ? $0 : $0 + 1])
    }
    let text = String(decoding: units, as: UTF16.self)
    guard raw.count.isMultiple(of: 2), text.utf16.elementsEqual(units) else {
      throw Finding(
        .syntax, "this file starts like UTF-16 but is not; save it as UTF-8",
        at: SourcePosition(file: file))
    }
    return Array(text.utf8.dropFirst(units[0] == 0xFEFF ? 3 : 0))
  }
}
