/// The type of a variable, parameter or rule input.
package struct ValueType: Hashable, Sendable {
  /// The values other than `nil`.
  package enum Base: Hashable, Sendable {
    case bool, int, double, string, any
    case range(ClosedRange<Int>)
    case interval(ClosedRange<Double>)
    case choice([Value])
    /// Tests and searches stop at the length `max`. A longer list is not wrong.
    indirect case list(of: ValueType, max: Int?)
  }

  /// Types with more values than this are sampled.
  package static let enumerationLimit: Int = 256

  package var base: Base
  package var isOptional: Bool
  /// Values that the spec asks to have tried.
  package var samples: [Value]

  package init(_ base: Base, isOptional: Bool = false, samples: [Value] = []) {
    self.base = base
    self.isOptional = isOptional
    self.samples = samples
  }

  /// The narrowest type that holds these values.
  package init(holding values: [Value]) {
    let present: [Value] = values.filter { $0 != .null }.distinct
    let lists: [[Value]] = present.compactMap(\.elements)
    let base: Base =
      switch present {
      case []: .string
      case [.bool(false), .bool(true)], [.bool(true), .bool(false)]: .bool
      case [.list([])]: .list(of: ValueType(.any), max: nil)
      case _ where lists.count == present.count:
        .list(of: ValueType(holding: Array(lists.joined())), max: nil)
      case _ where ValueKind.shared(by: present.map(ValueKind.init)) == nil: .any
      default: .choice(present)
      }
    self.init(base, isOptional: values.contains(.null))
  }

  /// The type of a list's elements.
  package var element: ValueType? {
    guard case .list(let element, _) = base else { return nil }
    return element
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
    case .any:
      return .any
    case .choice(let values):
      let hasDouble: Bool = values.contains { ValueKind($0) == .double }
      return hasDouble ? .double : ValueKind(values.first ?? .null)
    case .list(let element, _):
      return .list(of: element.kind)
    }
  }

  /// Every value, where there are few enough to try them all.
  package var allValues: [Value]? {
    let absent: [Value] = isOptional ? [.null] : []
    switch base {
    case .bool:
      return [.bool(false), .bool(true)] + absent
    case .choice(let values):
      return values + absent
    case .range(let range) where range.span < Self.enumerationLimit:
      return range.map(Value.int) + absent
    case .list(let element, let longest?):
      return Self.allLists(of: element, upTo: longest).map { $0 + absent }
    case .range, .interval, .int, .double, .string, .any, .list:
      return nil
    }
  }

  /// Whether a value is a list that is longer than tests and searches go.
  package func isBeyondMax(_ value: Value) -> Bool {
    guard case .list(let element, let longest) = base, let elements = value.elements else {
      return false
    }
    return elements.count > longest ?? .max || elements.contains(where: element.isBeyondMax)
  }

  private static func allLists(of element: ValueType, upTo longest: Int) -> [Value]? {
    guard let choices = element.allValues else { return nil }

    var all: [[Value]] = [[]]
    var level: [[Value]] = [[]]
    for _ in 0..<longest {
      guard all.count + level.count * choices.count <= enumerationLimit else { return nil }
      level = level.flatMap { list in choices.map { list + [$0] } }
      all += level
    }
    return all.map(Value.list)
  }

  /// The value as this type holds it, or `nil` if it is not of this type.
  package func admit(_ value: Value) -> Value? {
    switch (base, value) {
    case (_, .null):
      isOptional ? value : nil
    case (.bool, .bool), (.int, .int), (.double, .double), (.string, .string):
      value
    case (.any, _):
      value.isWithinLimits ? value : nil
    case (.range(let range), .int(let number)):
      range.contains(number) ? value : nil
    case (.interval(let range), .double(let number)):
      range.contains(number) ? value : nil
    case (.double, .int(let number)), (.interval, .int(let number)):
      admit(.double(Double(number)))
    case (.int, .double(let number)), (.range, .double(let number)):
      Int(exactly: number).flatMap { admit(.int($0)) }
    case (.choice(let values), _):
      values.first(where: value.equals)
    case (.list(let element, _), .list(let elements)):
      element.admit(eachOf: elements)
    default:
      nil
    }
  }

  private func admit(eachOf elements: [Value]) -> Value? {
    let admitted: [Value] = elements.compactMap(admit)
    return admitted.count == elements.count ? .list(admitted) : nil
  }
}

extension ValueType: CustomStringConvertible {
  /// The type as a spec writes it, without its samples.
  package var description: String {
    let name: String =
      switch base {
      case .bool, .int, .double, .string, .any: kind.description
      case .range(let range): "\(range.lowerBound)...\(range.upperBound)"
      case .interval(let range): range.spelled
      case .choice(let values): Value.list(values).description
      case .list(let element, _): "[\(element)]"
      }
    let whole: String = isOptional ? name + "?" : name

    guard case .list(_, let longest?) = base else { return whole }
    return "\(whole) max \(longest)"
  }
}

extension Value {
  /// Whether it is no deeper and no larger than a value that an adapter may show.
  fileprivate var isWithinLimits: Bool {
    var level: [Value] = [self]
    var parts = 1
    for _ in 0...Limits.valueNesting {
      let lists: [[Value]] = level.compactMap(\.elements)
      parts += lists.map(\.count).reduce(0, +)
      guard parts <= Limits.valueParts else { return false }

      level = Array(lists.joined())
      if level.isEmpty { return true }
    }
    return false
  }
}

extension ClosedRange<Int> {
  /// The distance between the ends, which `count` would overflow on.
  package var span: UInt { UInt(bitPattern: upperBound &- lowerBound) }
}

extension ClosedRange<Double> {
  /// The numbers between two ends, of which either may be missing.
  package init?(from low: Double?, to high: Double?) {
    let first: Double = low ?? -.greatestFiniteMagnitude
    let last: Double = high ?? .greatestFiniteMagnitude
    guard first < last else { return nil }
    self = first...last
  }

  package var lowEnd: Double? { lowerBound == -.greatestFiniteMagnitude ? nil : lowerBound }
  package var highEnd: Double? { upperBound == .greatestFiniteMagnitude ? nil : upperBound }

  fileprivate var spelled: String {
    guard let end = lowEnd ?? highEnd else { return "\(lowerBound)...\(upperBound)" }
    return lowEnd == nil ? "...\(end)" : "\(end)...\(highEnd?.description ?? "")"
  }
}
