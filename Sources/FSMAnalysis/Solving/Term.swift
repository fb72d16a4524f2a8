import FSMModel

/// A value for each parameter or input, by its number.
typealias Point = [FSMValue]

/// A number or a text as a function of the parameters, with the variables' values put in.
indirect enum Term: Hashable {
  case constant(FSMValue)
  case parameter(Int)
  case binary(Expr.Operator, Term, Term)
  /// The length of a text.
  case count(Term)

  var constant: FSMValue? {
    guard case .constant(let value) = self else { return nil }
    return value
  }

  /// This term and all inside it.
  var parts: [Term] {
    switch self {
    case .constant, .parameter: [self]
    case .binary(_, let left, let right): [self] + left.parts + right.parts
    case .count(let text): [self] + text.parts
    }
  }

  /// The parameters in it, as often as they come.
  var parameters: [Int] {
    switch self {
    case .constant: []
    case .parameter(let parameter): [parameter]
    case .binary(_, let left, let right): left.parameters + right.parameters
    case .count(let text): text.parameters
    }
  }

  /// Its value at a point, or `nil` where that cannot be worked out.
  func value(at point: Point) -> FSMValue? {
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
    }
  }
}
