/// What the type checker tells apart.
package enum ValueKind: String, Sendable {
  case null = "nil"
  case bool = "Bool"
  case int = "Int"
  case double = "Double"
  case string = "String"

  package init(_ value: FSMValue) {
    switch value {
    case .null: self = .null
    case .bool: self = .bool
    case .int: self = .int
    case .double: self = .double
    case .string: self = .string
    }
  }

  package var isNumber: Bool { self == .int || self == .double }

  /// The kind that values of both kinds can be taken as. An `Int` may be mixed with a `Double`.
  func shared(with other: ValueKind) -> ValueKind? {
    if self == other {
      return self
    }
    return isNumber && other.isNumber ? .double : nil
  }
}
