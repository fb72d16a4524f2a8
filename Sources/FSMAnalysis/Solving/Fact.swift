import FSMModel

/// The ways in which one value may stand to another.
struct Orderings: OptionSet, Hashable {
  static let less: Orderings = .init(rawValue: 1)
  static let equal: Orderings = .init(rawValue: 2)
  static let greater: Orderings = .init(rawValue: 4)
  static let all: Orderings = [.less, .equal, .greater]

  let rawValue: UInt8

  /// The same, seen from the other value.
  var mirrored: Orderings {
    contains(.less) == contains(.greater) ? self : symmetricDifference([.less, .greater])
  }
}

extension Orderings {
  /// Those under which a comparison is true.
  init(satisfying comparison: Expr.Operator) {
    self =
      switch comparison {
      case .less: .less
      case .atMost: [.less, .equal]
      case .greater: .greater
      case .atLeast: [.greater, .equal]
      case .unequal: [.less, .greater]
      default: .equal
      }
  }

  /// The one way in which two values stand.
  init(of left: Value, to right: Value) {
    if left.equals(right) {
      self = .equal
    } else {
      self = Expr.Operator.less.result(of: left, and: right) == .bool(true) ? .less : .greater
    }
  }
}

/// A test of a text, other than a comparison.
enum TextTest: Hashable {
  /// `contains`, `hasPrefix` or `hasSuffix`.
  case has(Expr.Member, Term)
  case matches(TextPattern)
}

/// The answer to one question that a step or a rule asks about the parameters.
enum Fact: Hashable {
  case order(Term, Term, Orderings)
  /// Whether the outermost operation of a term overflows.
  case overflows(Term, Bool)
  case text(Term, TextTest, Bool)
  /// Whether a parameter has one value, which is how `nil`, truths and lists are asked about.
  case choice(parameter: Int, Value, Bool)

  /// The other answer to the same question.
  var negated: Fact {
    switch self {
    case .order(let left, let right, let allowed):
      .order(left, right, Orderings.all.subtracting(allowed))
    case .overflows(let term, let answer): .overflows(term, !answer)
    case .text(let term, let test, let answer): .text(term, test, !answer)
    case .choice(let parameter, let value, let answer):
      .choice(parameter: parameter, value, !answer)
    }
  }

  var terms: [Term] {
    switch self {
    case .order(let left, let right, _), .text(let left, .has(_, let right), _): [left, right]
    case .overflows(let term, _), .text(let term, .matches, _): [term]
    case .choice(let parameter, _, _): [.parameter(parameter)]
    }
  }

  var parameters: [Int] { terms.flatMap(\.parameters) }

  var isChoice: Bool {
    guard case .choice = self else { return false }
    return true
  }

  /// Where a term that it needs cannot be worked out, neither it nor its negation holds.
  func holds(at point: Point) -> Bool {
    switch self {
    case .order(let left, let right, let allowed):
      guard let first = left.value(at: point), let second = right.value(at: point) else {
        return false
      }
      return allowed.contains(Orderings(of: first, to: second))

    case .overflows(let term, let answer):
      guard case .binary(_, let left, let right) = term,
        left.value(at: point) != nil, right.value(at: point) != nil
      else { return false }
      return (term.value(at: point) == nil) == answer

    case .text(let term, let test, let answer):
      guard let text = term.value(at: point)?.text else { return false }
      return test.result(for: text, at: point) == answer

    case .choice(let parameter, let value, let answer):
      return (point[parameter] == value) == answer
    }
  }
}

extension TextTest {
  func result(for text: String, at point: Point) -> Bool? {
    switch self {
    case .has(let member, let term):
      term.value(at: point)?.text.map { member.finds($0, in: text) }
    case .matches(let pattern):
      pattern.matches(text)
    }
  }
}
