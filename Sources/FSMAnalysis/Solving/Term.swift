import FSMModel

/// A value for each parameter or input, by its number.
typealias Point = [Value]

/// A number or a text as a function of the parameters, with the variables' values put in.
indirect enum Term: Hashable {
  case constant(Value)
  case parameter(Int)
  case binary(Expr.Operator, Term, Term)
  /// The length of a text.
  case count(Term)
  /// A text in the letter case that a member stands for.
  case cased(Term, Expr.Member)
  /// A list with an element that is not a constant. No fact is ever about one.
  case list([Term])

  init(listOf elements: [Term]) {
    let constants: [Value] = elements.compactMap(\.constant)
    self = constants.count == elements.count ? .constant(.list(constants)) : .list(elements)
  }

  /// The elements of a list.
  var elements: [Term]? {
    guard case .list(let elements) = self else { return constant?.elements?.map(Term.constant) }
    return elements
  }

  /// The numbers and texts in it that depend on the parameters.
  var openValues: [Term] {
    if case .list(let elements) = self { return elements.flatMap(\.openValues) }
    return constant == nil ? [self] : []
  }

  var constant: Value? {
    guard case .constant(let value) = self else { return nil }
    return value
  }

  /// This term and all inside it.
  var parts: [Term] {
    switch self {
    case .constant, .parameter: [self]
    case .binary(_, let left, let right): [self] + left.parts + right.parts
    case .count(let text), .cased(let text, _): [self] + text.parts
    case .list(let elements): [self] + elements.flatMap(\.parts)
    }
  }

  /// The parameters in it, as often as they come.
  var parameters: [Int] {
    switch self {
    case .constant: []
    case .parameter(let parameter): [parameter]
    case .binary(_, let left, let right): left.parameters + right.parameters
    case .count(let text), .cased(let text, _): text.parameters
    case .list(let elements): elements.flatMap(\.parameters)
    }
  }

  /// Its value at a point, or `nil` where that cannot be worked out.
  func value(at point: Point) -> Value? {
    switch self {
    case .constant(let value):
      return value
    case .parameter(let parameter):
      return point[parameter] == .null ? nil : point[parameter]
    case .binary(let symbol, let left, let right):
      guard let first = left.value(at: point), let second = right.value(at: point) else {
        return nil
      }
      return symbol.result(of: first, and: second)
    case .count(let text):
      return text.value(at: point)?.text.map { .int($0.count) }
    case .cased(let text, let member):
      return text.value(at: point)?.text.map { .string(member.changingCase(of: $0)) }
    case .list(let elements):
      return .list(elements.map { $0.value(at: point) ?? .null })
    }
  }
}
