/// A value that a spec and an implementation exchange: an argument, a rule input or a variable.
///
/// One that has parts, such as a struct, is several of these under dotted names. See `Structure`.
package enum Value: Hashable, Sendable {
  case null
  case bool(Bool)
  case int(Int)
  case double(Double)
  /// Text, or the name of an enum's case.
  case string(String)
  case list([Value])

  /// The share of a `Double` by which another may differ and still agree with it.
  private static let tolerance: Double = 1e-9

  /// The value of either kind of number.
  package var number: Double? {
    switch self {
    case .int(let value): Double(value)
    case .double(let value): value
    case .null, .bool, .string, .list: nil
    }
  }

  /// The value of a number that has no fraction, if an `Int` can hold it.
  var wholeNumber: Int? {
    switch self {
    case .int(let value): value
    case .double(let value): Int(exactly: value)
    case .null, .bool, .string, .list: nil
    }
  }

  package var text: String? {
    guard case .string(let text) = self else { return nil }
    return text
  }

  package var elements: [Value]? {
    guard case .list(let elements) = self else { return nil }
    return elements
  }

  /// Whether an implementation's value is this one. Two right programs may round a sum of
  /// fractions differently, so a `Double` need only be close.
  package func agrees(with actual: Value) -> Bool {
    if let own = elements, let others = actual.elements {
      return own.elementsEqual(others) { $0.agrees(with: $1) }
    }
    guard case .double(let expected) = self, let other = actual.number else {
      return equals(actual)
    }
    return expected == other || abs(expected - other) <= Self.tolerance * max(1, abs(expected))
  }

  /// Equality under which 1 is 1.0, because many JSON writers cannot tell them apart.
  package func equals(_ other: Value) -> Bool {
    switch (self, other) {
    case (.int(let whole), .double(let real)), (.double(let real), .int(let whole)):
      Int(exactly: real) == whole
    case (.list(let own), .list(let others)):
      own.elementsEqual(others) { $0.equals($1) }
    default:
      self == other
    }
  }
}

extension Value: CustomStringConvertible {
  /// The value as a spec writes it.
  package var description: String {
    switch self {
    case .null: "nil"
    case .bool(let value): String(value)
    case .int(let value): String(value)
    case .double(let value): String(value)
    case .string(let value): Spelling.quoted(value)
    case .list(let elements): "[\(elements.map(\.description).joined(separator: ", "))]"
    }
  }
}
