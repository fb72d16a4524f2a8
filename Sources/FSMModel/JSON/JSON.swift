/// A JSON value that keeps the order of its keys, so that documents are read and written in a stable order.
package enum JSON: Sendable, Equatable {
  package struct Member: Sendable, Equatable {
    package var key: String
    package var value: JSON
    /// Where the key stood in the text that was read.
    package var line: Int = 1
    package var column: Int = 1

    package static func == (left: Member, right: Member) -> Bool {
      left.key == right.key && left.value == right.value
    }
  }

  case scalar(FSMValue)
  case array([JSON])
  case object([Member])

  /// An object with the members that are not `nil`.
  package init(_ members: KeyValuePairs<String, JSON?>) {
    self = .object(members.compactMap { key, value in value.map { Member(key: key, value: $0) } })
  }

  package init(values: [String: FSMValue]) {
    self = .object(values.inKeyOrder.map { Member(key: $0.key, value: .scalar($0.value)) })
  }

  package static func string(_ text: String) -> JSON { .scalar(.string(text)) }
  package static func int(_ number: Int) -> JSON { .scalar(.int(number)) }
  package static func bool(_ flag: Bool) -> JSON { .scalar(.bool(flag)) }
  package static func strings(_ texts: [String]) -> JSON { .array(texts.map(string)) }
  package static func ints(_ numbers: [Int]) -> JSON { .array(numbers.map(int)) }

  package func member(_ key: String) -> Member? { members?.last { $0.key == key } }

  /// The value of a key, where `null` counts as absent.
  package subscript(key: String) -> JSON? {
    guard let value = member(key)?.value, value.scalar != .null else { return nil }
    return value
  }

  package var scalar: FSMValue? { if case .scalar(let value) = self { value } else { nil } }
  package var elements: [JSON]? { if case .array(let elements) = self { elements } else { nil } }
  package var members: [Member]? { if case .object(let members) = self { members } else { nil } }
  package var string: String? { scalar?.text }
  package var int: Int? { if case .int(let number) = scalar { number } else { nil } }
  package var bool: Bool? { if case .bool(let flag) = scalar { flag } else { nil } }
  /// The elements of an array, or else the value alone.
  package var oneOrMany: [JSON] { elements ?? [self] }

  /// An object's members as values. One that is itself an array or object becomes its JSON text.
  package var values: [String: FSMValue]? {
    members.map {
      Dictionary($0.map { ($0.key, $0.value.scalar ?? .string($0.value.line)) }) { $1 }
    }
  }

  /// The value on one line.
  package var line: String {
    var bytes: [UInt8] = []
    write(to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The value as a file: indented, with whatever is short kept on one line.
  package var document: String { indented(by: "") + "\n" }

  package func write(to bytes: inout [UInt8]) {
    switch self {
    case .scalar(.null): bytes += "null".utf8
    case .scalar(.string(let text)): Self.write(text, to: &bytes)
    case .scalar(.double(let number)) where !number.isFinite: Self.write(String(number), to: &bytes)
    case .scalar(let value): bytes += value.description.utf8
    case .array(let elements):
      bytes.append(UInt8(ascii: "["))
      for (index, element) in elements.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        element.write(to: &bytes)
      }
      bytes.append(UInt8(ascii: "]"))
    case .object(let members):
      bytes.append(UInt8(ascii: "{"))
      for (index, member) in members.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.write(member.key, to: &bytes)
        bytes.append(UInt8(ascii: ":"))
        member.value.write(to: &bytes)
      }
      bytes.append(UInt8(ascii: "}"))
    }
  }

  private static func write(_ text: String, to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "\""))
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "\""), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
      case 10: bytes += "\\n".utf8
      case ..<32, 127: bytes += "\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8
      default: bytes.append(byte)
      }
    }
    bytes.append(UInt8(ascii: "\""))
  }

  private func indented(by indent: String) -> String {
    let compact: String = line
    guard compact.utf8.count > 100, scalar == nil else { return compact }
    let inner: String = indent + "  "
    let rows: [String] =
      elements?.map { $0.indented(by: inner) }
      ?? (members ?? []).map { JSON.string($0.key).line + ": " + $0.value.indented(by: inner) }
    let (open, close): (String, String) = elements == nil ? ("{", "}") : ("[", "]")
    return open + "\n" + rows.map { inner + $0 }.joined(separator: ",\n") + "\n" + indent + close
  }
}

extension FSMSignal {
  /// Reads an event as reports and the protocol write it.
  package init?(event json: JSON) {
    guard let name = json["event"]?.string, let arguments = (json["args"] ?? .object([])).values
    else { return nil }
    self.init(name, arguments: arguments)
  }

  /// The signal as an event in a report.
  package var eventJSON: JSON {
    JSON(["event": .string(name), "args": arguments.isEmpty ? nil : JSON(values: arguments)])
  }
}
