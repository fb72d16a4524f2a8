/// The type of a variable, parameter or rule input.
package struct ValueType: Hashable, Sendable, CustomStringConvertible {
  package enum Base: Hashable, Sendable {
    case bool, int, double, string
    case range(ClosedRange<Int>)
    case interval(ClosedRange<Double>)
    case list([FSMValue])
  }

  /// Types with more values than this are sampled.
  package static let enumerationLimit: Int = 256

  package var base: Base
  package var isOptional: Bool
  package var samples: [FSMValue]

  package init(_ base: Base, isOptional: Bool = false, samples: [FSMValue] = []) {
    self.base = base
    self.isOptional = isOptional
    self.samples = samples
  }

  /// The narrowest list type that holds these values.
  package init(holding values: [FSMValue]) {
    let present: [FSMValue] = values.filter { $0 != .null }.distinct
    let isBool: Bool = present.count == 2 && present.allSatisfy { ValueKind($0) == .bool }
    self.init(
      present.isEmpty ? .string : isBool ? .bool : .list(present),
      isOptional: values.contains(.null))
  }

  package var kind: ValueKind {
    switch base {
    case .bool: .bool
    case .int, .range: .int
    case .double, .interval: .double
    case .string: .string
    case .list(let values):
      values.contains { ValueKind($0) == .double } ? .double : ValueKind(values.first ?? .null)
    }
  }

  /// Every value, where there are few enough to try them all.
  package var allValues: [FSMValue]? {
    let absent: [FSMValue] = isOptional ? [.null] : []
    switch base {
    case .bool: return [.bool(false), .bool(true)] + absent
    case .list(let values): return values + absent
    case .range(let range) where range.span < Self.enumerationLimit:
      return range.map(FSMValue.int) + absent
    default: return nil
    }
  }

  /// The value as this type holds it, or `nil` if it is not of this type.
  package func admit(_ value: FSMValue) -> FSMValue? {
    switch (base, value) {
    case (_, .null): isOptional ? value : nil
    case (.bool, .bool), (.int, .int), (.double, .double), (.string, .string): value
    case (.range(let range), .int(let number)): range.contains(number) ? value : nil
    case (.interval(let range), .double(let number)): range.contains(number) ? value : nil
    case (.double, .int(let number)), (.interval, .int(let number)): admit(.double(Double(number)))
    case (.int, .double(let number)), (.range, .double(let number)):
      Int(exactly: number).flatMap { admit(.int($0)) }
    case (.list(let values), _): values.first(where: value.equals)
    default: nil
    }
  }

  package var description: String {
    let name: String =
      switch base {
      case .range(let range): "\(range.lowerBound)...\(range.upperBound)"
      case .interval(let range): "\(range.lowerBound)...\(range.upperBound)"
      case .list(let values): "[\(values.map(\.description).joined(separator: ", "))]"
      default: kind.rawValue
      }
    return isOptional ? name + "?" : name
  }
}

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
}

extension ClosedRange<Int> {
  /// The distance between the ends, which `count` would overflow on.
  package var span: UInt { UInt(bitPattern: upperBound &- lowerBound) }
}
