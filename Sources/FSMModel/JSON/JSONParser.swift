extension JSON {
  /// Reads a whole JSON text from UTF-8. `file` is for the positions of findings.
  package init(parsing bytes: [UInt8], file: String) throws(Finding) {
    var parser = JSONParser(bytes, file: file)
    self = try parser.parse()
  }

  package init(parsing text: String, file: String) throws(Finding) {
    try self.init(parsing: Array(text.utf8), file: file)
  }
}

/// Reads JSON (RFC 8259).
///
/// Foundation's `JSONSerialization` and `JSONDecoder` lose two things that are needed here: the
/// order of an object's keys, which is the order of an imported machine's states and transitions,
/// and the line and column of each key, at which findings point. They also refuse the no-break
/// spaces that editors paste in.
private struct JSONParser {
  /// A nested state costs two levels of JSON, and the document round the states takes a few more.
  private static let deepestNesting: Int = 2 * Limits.nesting + 10
  /// Room for the members of a usual protocol message, so that reading one allocates once.
  private static let usualMemberCount: Int = 4

  private let bytes: [UInt8]
  private let file: String
  private var index: Int = 0
  private var line: Int = 1
  private var lineStart: Int = 0

  init(_ bytes: [UInt8], file: String) {
    self.bytes = bytes
    self.file = file
  }

  mutating func parse() throws(Finding) -> JSON {
    let json: JSON = try value(depth: 0)
    skipWhitespace()
    guard isAtEnd else { throw expected("the end of the text") }
    return json
  }

  // MARK: Values

  private mutating func value(depth: Int) throws(Finding) -> JSON {
    guard depth <= Self.deepestNesting else { throw .tooDeep(at: position) }
    if RoomyStack.isNeeded(forLevels: depth) {
      return try RoomyStack.run { () throws(Finding) in try value(depth: depth) }
    }

    if take("\"") { return .string(try restOfString()) }
    if take("{") { return .object(try restOfObject(depth: depth)) }
    if take("[") { return .array(try restOfArray(depth: depth)) }
    return .scalar(try word())
  }

  private mutating func restOfArray(depth: Int) throws(Finding) -> [JSON] {
    if take("]") { return [] }

    var elements: [JSON] = []
    repeat {
      elements.append(try value(depth: depth + 1))
    } while take(",")

    guard take("]") else { throw expected("',' or ']'") }
    return elements
  }

  private mutating func restOfObject(depth: Int) throws(Finding) -> [JSON.Member] {
    if take("}") { return [] }

    var members: [JSON.Member] = []
    members.reserveCapacity(Self.usualMemberCount)
    repeat {
      guard take("\"") else { throw expected("a key in straight double quotes") }
      let quoteLine: Int = line
      let quoteColumn: Int = column - 1
      let key: String = try restOfString()

      guard take(":") else { throw expected("':'") }
      let value: JSON = try value(depth: depth + 1)
      members.append(JSON.Member(key: key, value: value, line: quoteLine, column: quoteColumn))
    } while take(",")

    guard take("}") else { throw expected("',' or '}'") }
    return members
  }

  /// Reads `null`, `true`, `false` or a number.
  private mutating func word() throws(Finding) -> Value {
    let start: Int = index
    while !isAtEnd, bytes[index].continuesWord {
      index += 1
    }

    let word: String = text(in: start..<index)
    if word == "null" { return .null }
    if let flag = Bool(word) { return .bool(flag) }
    if let number = Self.number(from: word) { return number }

    index = start
    throw expected("a value")
  }

  private static func number(from word: String) -> Value? {
    // Swift would also read "+1", "0x10", "inf" and "nan".
    guard !word.hasPrefix("+"), word.utf8.allSatisfy({ $0.isPartOfNumber }) else { return nil }

    if let whole = Int(word) { return .int(whole) }
    if let real = Double(word), real.isFinite { return .double(real) }
    return nil
  }

  // MARK: Strings

  private mutating func restOfString() throws(Finding) -> String {
    var result = ""
    while true {
      let start: Int = index
      while !isAtEnd, bytes[index].standsForItselfInString {
        index += 1
      }
      result += text(in: start..<index)

      switch byte(at: index) {
      case JSONByte.quote:
        index += 1
        return result
      case JSONByte.backslash:
        result += try escape()
      default:
        throw expected("a closing quote")
      }
    }
  }

  /// Reads on from a backslash.
  private mutating func escape() throws(Finding) -> String {
    if let meaning = byte(at: index + 1)?.meaningAfterBackslash {
      index += 2
      return meaning
    }

    // Neighbouring escapes are decoded together, as two of them may be a surrogate pair.
    var units: [UInt16] = []
    while let unit = takeUnicodeEscape() {
      units.append(unit)
    }
    guard !units.isEmpty else { throw expected("an escape such as \\n or \\u00e9") }
    return String(decoding: units, as: UTF16.self)
  }

  /// Reads `\u` and four hexadecimal digits, if they come next.
  private mutating func takeUnicodeEscape() -> UInt16? {
    let digits: Range<Int> = index + 2..<index + 6
    guard digits.upperBound <= bytes.count, bytes[index...].starts(with: "\\u".utf8) else {
      return nil
    }
    guard let unit = UInt16(text(in: digits), radix: 16) else { return nil }

    index = digits.upperBound
    return unit
  }

  // MARK: Moving through the text

  private var isAtEnd: Bool { index >= bytes.count }
  private var column: Int { index - lineStart + 1 }
  private var position: SourcePosition { SourcePosition(file: file, line: line, column: column) }

  private func byte(at place: Int) -> UInt8? {
    place < bytes.count ? bytes[place] : nil
  }

  private func text(in range: Range<Int>) -> String {
    String(decoding: bytes[range], as: UTF8.self)
  }

  /// Moves past white space, and then past `mark` if it comes next.
  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    skipWhitespace()
    guard byte(at: index) == UInt8(ascii: mark) else { return false }

    index += 1
    return true
  }

  private mutating func skipWhitespace() {
    while !isAtEnd {
      switch bytes[index] {
      case JSONByte.space, JSONByte.tab, JSONByte.carriageReturn:
        index += 1
      case JSONByte.noBreakSpace.first where byte(at: index + 1) == JSONByte.noBreakSpace.second:
        index += 2
      case JSONByte.newline:
        index += 1
        line += 1
        lineStart = index
      default:
        return
      }
    }
  }

  private func expected(_ what: String) -> Finding {
    let cause: String = isAtEnd ? "the text ends where \(what) should follow" : "expected \(what)"
    return Finding(.syntax, "not valid JSON: \(cause)", at: position)
  }
}

extension UInt8 {
  /// A word takes in more than a valid one can hold, so that `0x10` or `1/2` is refused as a whole.
  fileprivate var continuesWord: Bool {
    switch Unicode.Scalar(self) {
    case "a"..."z", "A"..."Z", "0"..."9", "+", "-", ".", "/": true
    default: false
    }
  }

  fileprivate var isPartOfNumber: Bool {
    switch Unicode.Scalar(self) {
    case "0"..."9", "+", "-", ".", "e", "E": true
    default: false
    }
  }

  fileprivate var standsForItselfInString: Bool {
    self != JSONByte.quote && self != JSONByte.backslash && self != JSONByte.newline
  }

  fileprivate var meaningAfterBackslash: String? {
    switch Unicode.Scalar(self) {
    case "\"": "\""
    case "\\": "\\"
    case "/": "/"
    case "b": "\u{8}"
    case "f": "\u{C}"
    case "n": "\n"
    case "r": "\r"
    case "t": "\t"
    default: nil
    }
  }
}
