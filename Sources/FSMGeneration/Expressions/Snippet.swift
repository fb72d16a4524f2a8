import FSMModel

/// The text of a Swift expression, which knows when it needs brackets.
struct Snippet: CustomStringConvertible {
  typealias Binding = Expr.PrecedenceGroup

  let description: String
  private let binding: Binding

  init(_ text: String, binding: Binding = .primary) {
    description = text
    self.binding = binding
  }

  init(_ left: Snippet, _ symbol: Expr.Operator, _ right: Snippet) {
    let group: Binding = symbol.group
    let leansLeft: Bool = group != .comparison && group != .nilCoalescing
    let leansRight: Bool = group == .nilCoalescing || symbol.isLogical
    let first: String = left.operand(of: group, mayBeLevel: leansLeft)
    let second: String = right.operand(of: group, mayBeLevel: leansRight)
    self.init("\(first) \(symbol.rawValue) \(second)", binding: group)
  }

  init(if test: Snippet, then first: Snippet, else second: Snippet) {
    let parts: [String] = [test, first, second].map { $0.operand(of: .ternary, mayBeLevel: false) }
    self.init("\(parts[0]) ? \(parts[1]) : \(parts[2])", binding: .ternary)
  }

  /// The tests joined by `&&`, unless there are none.
  init?(allOf tests: [Snippet]) {
    guard let first = tests.first else { return nil }
    self = tests.dropFirst().reduce(first) { Snippet($0, .and, $1) }
  }

  static func list(_ elements: [Snippet]) -> Snippet {
    Snippet("[\(elements.map(\.description).joined(separator: ", "))]")
  }

  func prefixed(by symbol: String) -> Snippet {
    Snippet(symbol + operand(of: .primary, mayBeLevel: true), binding: .prefix)
  }

  /// The expression with a member, or a `!`, after it.
  func followed(by suffix: String) -> Snippet {
    Snippet(operand(of: .primary, mayBeLevel: true) + suffix)
  }

  private func operand(of group: Binding, mayBeLevel: Bool) -> String {
    let holdsTogether: Bool = binding.rawValue > group.rawValue || mayBeLevel && binding == group
    return holdsTogether ? description : "(\(description))"
  }
}

extension Snippet {
  /// A value written out as one of this type, unless it is not one.
  init?(_ value: Value, as type: SwiftType) {
    switch (value, type.unwrapped) {
    case (.null, _) where type.isOptional:
      self.init("nil")
    case (.string(let text), .choice(let choice)):
      guard let name = choice.name(of: text) else { return nil }
      self.init(".\(name.bare)")
    case (.list(let elements), .list(let element)):
      let written: [Snippet] = elements.compactMap { Snippet($0, as: element) }
      guard written.count == elements.count else { return nil }
      self = .list(written)
    case (.int(let number), .double):
      self.init(.double(Double(number)), as: .double)
    case (.bool, .bool), (.int, .int), (.double, .double), (.string, .string):
      let text: String = value.description
      self.init(text, binding: text.hasPrefix("-") ? .prefix : .primary)
    default:
      return nil
    }
  }

  /// The expression as one of another type. It traps where the spec would be `out-of-range`.
  func converted(from type: SwiftType, to wanted: SwiftType) -> Snippet? {
    switch (type, wanted) {
    case (_, type):
      return self
    case (.optional(let own), .optional(let other)), (.list(let own), .list(let other)):
      return Snippet("$0").converted(from: own, to: other).map { followed(by: ".map({ \($0) })") }
    case (.optional(let wrapped), _):
      return followed(by: "!").converted(from: wrapped, to: wanted)
    case (_, .optional(let wrapped)):
      return converted(from: type, to: wrapped)
    case (.int, .double):
      return Snippet("Double(\(self))")
    case (.choice, _):
      return followed(by: ".rawValue").converted(from: .string, to: wanted)
    case (.string, .choice(let choice)):
      return Snippet("\(choice.name)(rawValue: \(self))!")
    default:
      return nil
    }
  }

  /// The test that a value is within a type, where its Swift type does not see to that.
  func isWithin(_ type: ValueType) -> Snippet? {
    if type.isOptional {
      let test: Snippet? = Snippet("$0").isWithin(ValueType(type.base))
      return test.map { Snippet(followed(by: ".map({ \($0) })"), .orElse, Snippet("true")) }
    }

    switch type.base {
    case .range(let range):
      return isBetween(.int(range.lowerBound), and: .int(range.upperBound))
    case .interval(let range):
      return isBetween(.double(range.lowerBound), and: .double(range.upperBound))
    case .choice(let values) where type.texts == nil:
      return Snippet("\(Value.list(values)).contains(\(self))")
    case .list(let element, _):
      return Snippet("$0").isWithin(element).map { followed(by: ".allSatisfy({ \($0) })") }
    case .bool, .int, .double, .string, .any, .choice:
      return nil
    }
  }

  private func isBetween(_ least: Value, and most: Value) -> Snippet {
    // Without spaces, `...-` would be one operator.
    let dots: String = most.description.hasPrefix("-") ? " ... " : "..."
    return Snippet("(\(least)\(dots)\(most)).contains(\(self))")
  }
}
