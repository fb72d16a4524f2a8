extension JSON {
  /// Reads JSON (RFC 8259). Unlike Foundation's readers, this keeps the order of keys and where each stood.
  package init(parsing bytes: [UInt8], file: String) throws(Finding) {
    var parser = JSONParser(bytes: bytes, file: file)
    self = try parser.value(depth: 0)
    guard parser.peek() == nil else { throw parser.expected("the end of the text") }
  }

  package init(parsing text: String, file: String) throws(Finding) {
    try self.init(parsing: Array(text.utf8), file: file)
  }
}

private struct JSONParser {
  let bytes: [UInt8]
  let file: String
  var index: Int = 0
  var line: Int = 1
  var lineStart: Int = 0

  var position: SourcePosition {
    SourcePosition(file: file, line: line, column: index - lineStart + 1)
  }

  func expected(_ what: String) -> Finding {
    let cause: String =
      index < bytes.count ? "expected \(what)" : "the text ends where \(what) should follow"
    return Finding(.syntax, "not valid JSON: \(cause)", at: position)
  }

  /// The next byte that is not white space. A no-break space counts as one, as editors paste them in.
  mutating func peek() -> UInt8? {
    while index < bytes.count {
      switch bytes[index] {
      case 32, 9, 13: index += 1
      case 0xC2 where index + 1 < bytes.count && bytes[index + 1] == 0xA0: index += 2
      case 10:
        index += 1
        line += 1
        lineStart = index
      default: return bytes[index]
      }
    }
    return nil
  }

  mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    index += 1
    return true
  }

  mutating func value(depth: Int) throws(Finding) -> JSON {
    // A nested state costs two levels of JSON.
    guard depth <= 2 * Limits.nesting + 10 else { throw .tooDeep(at: position) }
    if take("\"") { return .string(try string()) }
    if take("{") { return .object(try members(depth: depth)) }
    guard take("[") else { return .scalar(try word()) }
    var elements: [JSON] = []
    if take("]") { return .array([]) }
    repeat { elements.append(try value(depth: depth + 1)) } while take(",")
    guard take("]") else { throw expected("',' or ']'") }
    return .array(elements)
  }

  private mutating func members(depth: Int) throws(Finding) -> [JSON.Member] {
    var members: [JSON.Member] = []
    if take("}") { return [] }
    members.reserveCapacity(4)
    repeat {
      guard take("\"") else { throw expected("a key in straight double quotes") }
      let (keyLine, column): (Int, Int) = (line, index - lineStart)
      let key: String = try string()
      guard take(":") else { throw expected("':'") }
      members.append(
        JSON.Member(key: key, value: try value(depth: depth + 1), line: keyLine, column: column))
    } while take(",")
    guard take("}") else { throw expected("',' or '}'") }
    return members
  }

  private mutating func word() throws(Finding) -> FSMValue {
    let start: Int = index
    while index < bytes.count,
      (97...122).contains(bytes[index] | 0x20)
        || (43...57).contains(bytes[index]) && bytes[index] != 44
    {
      index += 1
    }
    let text = String(decoding: bytes[start..<index], as: UTF8.self)
    if text == "null" { return .null }
    if let flag = Bool(text) { return .bool(flag) }
    if !text.hasPrefix("+"), text.utf8.allSatisfy({ $0 <= 57 || $0 | 0x20 == 101 }) {
      if let whole = Int(text) { return .int(whole) }
      if let real = Double(text), real.isFinite { return .double(real) }
    }
    index = start
    throw expected("a value")
  }

  /// Reads on from an opening quote.
  private mutating func string() throws(Finding) -> String {
    var text = ""
    while true {
      let start: Int = index
      while index < bytes.count, bytes[index] != 34, bytes[index] != 92, bytes[index] != 10 {
        index += 1
      }
      text += String(decoding: bytes[start..<index], as: UTF8.self)
      guard index < bytes.count, bytes[index] != 10 else { throw expected("a closing quote") }
      index += 1
      if bytes[index - 1] == 34 { return text }
      text += try escape()
    }
  }

  private mutating func escape() throws(Finding) -> String {
    let simple: [UInt8: String] = [
      34: "\"", 92: "\\", 47: "/", 98: "\u{8}", 102: "\u{C}", 110: "\n", 114: "\r", 116: "\t",
    ]
    if index < bytes.count, let meaning = simple[bytes[index]] {
      index += 1
      return meaning
    }
    var units: [UInt16] = []
    index -= 1
    while bytes[index...].starts(with: [92, 117]), index + 6 <= bytes.count,
      let unit = UInt16(String(decoding: bytes[index + 2..<index + 6], as: UTF8.self), radix: 16)
    {
      units.append(unit)
      index += 6
    }
    guard !units.isEmpty else { throw expected("an escape such as \\n or \\u00e9") }
    return String(decoding: units, as: UTF16.self)
  }
}
