/// An expression. Readers write names; the type checker replaces them with what they stand for.
package struct Expr: Sendable {
  /// What an expression does with its operands.
  package enum Form: Sendable {
    case literal(Value)
    case not, negate
    case binary(Operator)
    /// Its operands are the receiver and the argument, if any.
    case member(Member)
    case grade(String)
    case function(Function)
    /// `c ? a : b`
    case conditional
    /// A list whose elements are not all written out.
    case list

    // Only before type checking:

    case name(String)
    case isIn(StateReference)
    /// A rule set, with a label for each operand.
    case call(String, labels: [Name])

    // Only after type checking:

    case variable(Int, name: String)
    case argument(String)
    case isActive(Int, StateReference)
    case matches(TextPattern)
    /// The outcomes of a rule set, with the operands in the order of its inputs.
    case consult(RuleSet)
  }

  package enum Function: String, Sendable, CaseIterable {
    case min, max, abs

    /// The comparison by which `min` or `max` prefers one value to another.
    package var preference: Operator { self == .min ? .less : .greater }
  }

  package let form: Form
  package let operands: [Expr]
  package let position: SourcePosition
  /// The height of the tree. Readers bound it, so that recursion over an expression is safe.
  package let depth: Int

  package init(_ form: Form, _ operands: [Expr] = [], at position: SourcePosition) {
    self.form = form
    self.operands = operands
    self.position = position

    let deepestOperand: Int = operands.map(\.depth).max() ?? 0
    depth = deepestOperand + 1
  }

  /// Joins terms with `&&` or `||` in a balanced tree, so that a long chain is not a deep one.
  package static func joining(_ terms: ArraySlice<Expr>, with joint: Operator) -> Expr? {
    let half: Int = (terms.count + 1) / 2
    guard
      terms.count > 1,
      let left = joining(terms.prefix(half), with: joint),
      let right = joining(terms.dropFirst(half), with: joint)
    else { return terms.first }

    return Expr(.binary(joint), [left, right], at: left.position)
  }

  /// The value of a literal.
  package var constant: Value? {
    guard case .literal(let value) = form else { return nil }
    return value
  }

  /// Which of the machine's variables it is, if it is one.
  package var variableIndex: Int? {
    guard case .variable(let index, _) = form else { return nil }
    return index
  }

  /// This expression and all inside it.
  package var parts: [Expr] { [self] + operands.flatMap(\.parts) }

  package var isGrade: Bool {
    guard case .grade = form else { return false }
    return true
  }

  /// The expression inside a sentence.
  package var cited: String { Spelling.cited(description) }
}
