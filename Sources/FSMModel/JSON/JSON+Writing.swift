extension JSON {
  /// The most bytes that an array or object may take and still be kept on one line of a document.
  private static let longestLine: Int = 100

  /// The value on one line.
  package var line: String {
    var bytes: [UInt8] = []
    write(to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The value as a file: indented, with whatever is short kept on one line.
  package var document: String { indented(by: "") + "\n" }

  /// Appends the value, on one line, as UTF-8.
  package func write(to bytes: inout [UInt8]) {
    switch self {
    case .scalar(let value): Self.write(value, to: &bytes)
    case .array(let elements): Self.write(elements, to: &bytes)
    case .object(let members): Self.write(members, to: &bytes)
    }
  }

  private static func write(_ value: Value, to bytes: inout [UInt8]) {
    switch value {
    case .null:
      bytes += "null".utf8
    case .string(let text):
      write(text, to: &bytes)
    case .double(let number) where !number.isFinite:
      // JSON has no number for these.
      write(String(number), to: &bytes)
    case .list:
      JSON(value: value).write(to: &bytes)
    case .bool, .int, .double:
      bytes += value.description.utf8
    }
  }

  private static func write(_ elements: [JSON], to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "["))
    for (index, element) in elements.enumerated() {
      if index > 0 {
        bytes.append(UInt8(ascii: ","))
      }
      element.write(to: &bytes)
    }
    bytes.append(UInt8(ascii: "]"))
  }

  private static func write(_ members: [Member], to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "{"))
    for (index, member) in members.enumerated() {
      if index > 0 {
        bytes.append(UInt8(ascii: ","))
      }
      write(member.key, to: &bytes)
      bytes.append(UInt8(ascii: ":"))
      member.value.write(to: &bytes)
    }
    bytes.append(UInt8(ascii: "}"))
  }

  private static func write(_ text: String, to bytes: inout [UInt8]) {
    bytes.append(JSONByte.quote)
    for byte in text.utf8 {
      switch byte {
      case JSONByte.quote, JSONByte.backslash:
        bytes.append(JSONByte.backslash)
        bytes.append(byte)
      case JSONByte.newline:
        bytes += "\\n".utf8
      case ..<JSONByte.space, JSONByte.delete:
        bytes += unicodeEscape(for: byte).utf8
      default:
        bytes.append(byte)
      }
    }
    bytes.append(JSONByte.quote)
  }

  private static func unicodeEscape(for byte: UInt8) -> String {
    let digits = String(byte, radix: 16)
    return digits.count == 1 ? "\\u000\(digits)" : "\\u00\(digits)"
  }

  /// The value's text, for a place in a document where lines start with `indent`.
  private func indented(by indent: String) -> String {
    let oneLine: String = line
    guard oneLine.utf8.count > Self.longestLine else { return oneLine }

    let inner: String = indent + "  "
    switch self {
    case .scalar:
      return oneLine
    case .array(let elements):
      let rows: [String] = elements.map { inner + $0.indented(by: inner) }
      return "[\n\(rows.joined(separator: ",\n"))\n\(indent)]"
    case .object(let members):
      let rows: [String] = members.map { member in
        let key: String = JSON.string(member.key).line
        return "\(inner)\(key): \(member.value.indented(by: inner))"
      }
      return "{\n\(rows.joined(separator: ",\n"))\n\(indent)}"
    }
  }
}
