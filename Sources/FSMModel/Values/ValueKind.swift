/// What the type checker tells apart.
package enum ValueKind: Hashable, Sendable {
  case null, bool, int, double, string
  /// The elements of a list that is empty are of the kind `null`, which goes with any other.
  indirect case list(of: ValueKind)
  /// Which kind it is cannot be told until there is a value.
  case any

  package init(_ value: Value) {
    switch value {
    case .null: self = .null
    case .bool: self = .bool
    case .int: self = .int
    case .double: self = .double
    case .string: self = .string
    case .list(let elements): self = .list(of: Self.shared(by: elements.map(Self.init)) ?? .any)
    }
  }

  package var isNumber: Bool { self == .int || self == .double }

  package var element: ValueKind? {
    guard case .list(let element) = self else { return nil }
    return element
  }

  /// The kind that all of these but `null` can be taken as.
  package static func shared(by kinds: [ValueKind]) -> ValueKind? {
    var shared: ValueKind? = .null
    for kind in kinds where kind != .null {
      shared = shared == .null ? kind : shared?.shared(with: kind)
    }
    return shared
  }

  /// The kind that values of both kinds can be taken as. An `Int` may be mixed with a `Double`.
  func shared(with other: ValueKind) -> ValueKind? {
    if self == other {
      return self
    }
    if self == .any || other == .any {
      return .any
    }
    if let element, let otherElement = other.element {
      return Self.shared(by: [element, otherElement]).map(ValueKind.list)
    }
    return isNumber && other.isNumber ? .double : nil
  }
}

extension ValueKind: CustomStringConvertible {
  package var description: String {
    switch self {
    case .null: "nil"
    case .bool: "Bool"
    case .int: "Int"
    case .double: "Double"
    case .string: "String"
    case .any: "Any"
    case .list(of: .null): "a list"
    case .list(let element): "[\(element)]"
    }
  }
}
