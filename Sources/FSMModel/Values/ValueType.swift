/// The type of a variable, parameter or rule input.
package struct ValueType: Hashable, Sendable {
  /// The values other than `nil`.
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
  /// Values that the spec asks to have tried.
  package var samples: [FSMValue]

  package init(_ base: Base, isOptional: Bool = false, samples: [FSMValue] = []) {
    self.base = base
    self.isOptional = isOptional
    self.samples = samples
  }

  /// The narrowest list type that holds these values.
  package init(holding values: [FSMValue]) {
    let present: [FSMValue] = values.filter { $0 != .null }.distinct
    let base: Base =
      switch present {
      case []: .string
      case [.bool(false), .bool(true)], [.bool(true), .bool(false)]: .bool
      default: .list(present)
      }
    self.init(base, isOptional: values.contains(.null))
  }

  package var kind: ValueKind {
    switch base {
    case .bool:
      return .bool
    case .int, .range:
      return .int
    case .double, .interval:
      return .double
    case .string:
      return .string
    case .list(let values):
      let hasDouble: Bool = values.contains { ValueKind($0) == .double }
      return hasDouble ? .double : ValueKind(values.first ?? .null)
    }
  }

  /// Every value, where there are few enough to try them all.
  package var allValues: [FSMValue]? {
    let absent: [FSMValue] = isOptional ? [.null] : []
    switch base {
    case .bool:
      return [.bool(false), .bool(true)] + absent
    case .list(let values):
      return values + absent
    case .range(let range) where range.span < Self.enumerationLimit:
      return range.map(FSMValue.int) + absent
    case .range, .interval, .int, .double, .string:
      return nil
    }
  }

  /// The value as this type holds it, or `nil` if it is not of this type.
  package func admit(_ value: FSMValue) -> FSMValue? {
    switch (base, value) {
    case (_, .null):
      isOptional ? value : nil
    case (.bool, .bool), (.int, .int), (.double, .double), (.string, .string):
      value
    case (.range(let range), .int(let number)):
      range.contains(number) ? value : nil
    case (.interval(let range), .double(let number)):
      range.contains(number) ? value : nil
    case (.double, .int(let number)), (.interval, .int(let number)):
      admit(.double(Double(number)))
    case (.int, .double(let number)), (.range, .double(let number)):
      Int(exactly: number).flatMap { admit(.int($0)) }
    case (.list(let values), _):
      values.first(where: value.equals)
    default:
      nil
    }
  }
}

extension ValueType: CustomStringConvertible {
  /// The type as a spec writes it, without its samples.
  package var description: String {
    let name: String =
      switch base {
      case .bool, .int, .double, .string: kind.rawValue
      case .range(let range): "\(range.lowerBound)...\(range.upperBound)"
      case .interval(let range): "\(range.lowerBound)...\(range.upperBound)"
      case .list(let values): "[\(values.map(\.description).joined(separator: ", "))]"
      }
    return isOptional ? name + "?" : name
  }
}

extension ClosedRange<Int> {
  /// The distance between the ends, which `count` would overflow on.
  package var span: UInt { UInt(bitPattern: upperBound &- lowerBound) }
}
