/// A JSON value that keeps the order of its keys, so that documents are read and written in a
/// stable order.
package enum JSON: Sendable, Equatable {
  case scalar(Value)
  case array([JSON])
  case object([Member])

  /// One key of an object, with its value.
  package struct Member: Sendable, Equatable {
    package var key: String
    package var value: JSON
    /// Where the key stood in the text that was read. Equality takes no account of it.
    package var line: Int
    package var column: Int

    init(key: String, value: JSON, line: Int = 1, column: Int = 1) {
      self.key = key
      self.value = value
      self.line = line
      self.column = column
    }

    package init(_ key: String, _ value: JSON, at position: SourcePosition) {
      self.init(key: key, value: value, line: position.line, column: position.column)
    }

    package static func == (left: Member, right: Member) -> Bool {
      left.key == right.key && left.value == right.value
    }
  }
}

// MARK: Making values

extension JSON {
  /// An object with the members that are not `nil`.
  package init(_ members: KeyValuePairs<String, JSON?>) {
    let present: [Member] = members.compactMap { key, value in
      value.map { Member(key: key, value: $0) }
    }
    self = .object(present)
  }

  /// An object with its keys in alphabetical order.
  package init(values: [String: Value]) {
    let members: [Member] = values.inKeyOrder.map {
      Member(key: $0.key, value: JSON(value: $0.value))
    }
    self = .object(members)
  }

  /// A list as an array, and any other value as it is.
  package init(value: Value) {
    self = value.elements.map { .array($0.map(JSON.init(value:))) } ?? .scalar(value)
  }

  /// An object with another's members after its own.
  package func adding(_ other: JSON) -> JSON {
    .object((members ?? []) + (other.members ?? []))
  }

  package static func string(_ text: String) -> JSON { .scalar(.string(text)) }
  package static func int(_ number: Int) -> JSON { .scalar(.int(number)) }
  package static func bool(_ flag: Bool) -> JSON { .scalar(.bool(flag)) }
  package static func strings(_ texts: [String]) -> JSON { .array(texts.map(string)) }
  package static func ints(_ numbers: [Int]) -> JSON { .array(numbers.map(int)) }
}

// MARK: Looking inside

extension JSON {
  package var scalar: Value? {
    guard case .scalar(let value) = self else { return nil }
    return value
  }

  package var elements: [JSON]? {
    guard case .array(let elements) = self else { return nil }
    return elements
  }

  package var members: [Member]? {
    guard case .object(let members) = self else { return nil }
    return members
  }

  package var string: String? { scalar?.text }

  package var int: Int? {
    guard case .int(let number) = scalar else { return nil }
    return number
  }

  package var bool: Bool? {
    guard case .bool(let flag) = scalar else { return nil }
    return flag
  }

  /// The elements of an array, or else the value alone.
  package var oneOrMany: [JSON] { elements ?? [self] }

  /// An object's members as values. An array is a list, and an object becomes its JSON text.
  package var values: [String: Value]? {
    guard let members else { return nil }

    var values = [String: Value](minimumCapacity: members.count)
    for member in members {
      values[member.key] = member.value.value
    }
    return values
  }

  private var value: Value {
    switch self {
    case .scalar(let value): value
    case .array(let elements): .list(elements.map(\.value))
    case .object: .string(line)
    }
  }

  /// The member with this key. Where a key is repeated, the last one counts.
  package func member(_ key: String) -> Member? {
    members?.last { $0.key == key }
  }

  /// The value of a key, where `null` counts as absent.
  package subscript(key: String) -> JSON? {
    guard let value = member(key)?.value, value.scalar != .null else { return nil }
    return value
  }
}
