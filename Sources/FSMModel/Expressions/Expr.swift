/// An expression. Readers write names; the type checker replaces them with what they stand for.
package struct Expr: Sendable {
  package enum Operator: String, Sendable, CaseIterable {
    case or = "||"
    case and = "&&"
    case equal = "=="
    case unequal = "!="
    case less = "<"
    case atMost = "<="
    case greater = ">"
    case atLeast = ">="
    case orElse = "??"
    case add = "+"
    case subtract = "-"
    case multiply = "*"
    case divide = "/"
    case remainder = "%"

    package var precedence: Int {
      switch self {
      case .or: 1
      case .and: 2
      case .equal, .unequal, .less, .atMost, .greater, .atLeast: 3
      case .orElse: 4
      case .add, .subtract: 5
      case .multiply, .divide, .remainder: 6
      }
    }

    package var isComparison: Bool { precedence == 3 }
    package var isLogical: Bool { precedence < 3 }
  }

  package enum Member: String, Sendable, CaseIterable {
    case count, isEmpty, contains, hasPrefix, hasSuffix, matches

    package var takesArgument: Bool { self != .count && self != .isEmpty }
  }

  package enum Form: Sendable {
    case literal(FSMValue)
    case not, negate
    case binary(Operator)
    /// Its operands are the receiver and the argument, if any.
    case member(Member)
    case grade(String)

    case name(String)
    case isIn(StateReference)
    /// A rule set, with a label for each operand.
    case call(String, labels: [Name])

    case variable(Int, name: String)
    case argument(String)
    case isActive(Int, StateReference)
    case matches(TextPattern)
    /// The outcomes of a rule set, with the operands in the order of its inputs.
    case consult(RuleSet)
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
    depth = 1 + (operands.map(\.depth).max() ?? 0)
  }

  /// Joins terms with `&&` or `||` in a balanced tree, so that a long chain is not a deep one.
  package static func joining(_ terms: ArraySlice<Expr>, with joint: Operator) -> Expr? {
    let half: Int = (terms.count + 1) / 2
    guard terms.count > 1, let left = joining(terms.prefix(half), with: joint),
      let right = joining(terms.dropFirst(half), with: joint)
    else { return terms.first }
    return Expr(.binary(joint), [left, right], at: left.position)
  }

  package var constant: FSMValue? {
    if case .literal(let value) = form { value } else { nil }
  }

  /// This expression and all inside it.
  package var parts: [Expr] { [self] + operands.flatMap(\.parts) }
}

extension Expr: CustomStringConvertible {
  /// The expression as a spec writes it.
  package var description: String {
    switch form {
    case .literal(let value): value.description
    case .name(let name), .variable(_, let name), .argument(let name): name
    case .not: "!" + operands[0].spelled(within: 7)
    case .negate: "-" + operands[0].spelled(within: 8)
    case .binary(let symbol):
      operands[0].spelled(within: symbol.precedence + (symbol.isComparison ? 1 : 0))
        + " \(symbol.rawValue) "
        + operands[1].spelled(within: symbol.precedence + (symbol.isLogical ? 0 : 1))
    case .member(let member):
      operands[0].spelled(within: 8) + ".\(member.rawValue)"
        + (member.takesArgument ? "(\(operands[1]))" : "")
    case .matches(let pattern):
      operands[0].spelled(within: 8) + ".matches(\(Spelling.quoted(pattern.source)))"
    case .grade(let fact): "grade(\(Spelling.dottedName(fact)))"
    case .isIn(let state), .isActive(_, let state): "in(\(state))"
    case .call(let name, let labels): spelledCall(name, labels.map(\.text))
    case .consult(let rules): spelledCall(rules.name.text, rules.inputs.map(\.name.text))
    }
  }

  private func spelledCall(_ name: String, _ labels: [String]) -> String {
    "\(Spelling.name(name))("
      + zip(labels, operands).map { "\(Spelling.name($0)): \($1)" }.joined(separator: ", ")
      + ")"
  }

  private func spelled(within precedence: Int) -> String {
    switch form {
    case .binary(let symbol) where symbol.precedence < precedence: "(\(self))"
    case .not where precedence > 7, .negate where precedence > 7: "(\(self))"
    default: description
    }
  }
}
