extension Expr: CustomStringConvertible {
  /// The expression as a spec writes it.
  package var description: String {
    needsRoomyStack ? RoomyStack.run { spelling } : spelling
  }

  private var spelling: String {
    switch form {
    case .literal(let value):
      value.description
    case .name(let name), .variable(_, let name), .argument(let name):
      Spelling.operand(name)
    case .not:
      "!" + operands[0].spelled(atLeast: .prefix)
    case .negate:
      // Two minus signs are kept apart: `-(-n)`.
      "-" + operands[0].spelled(atLeast: .primary)
    case .binary(let symbol):
      spelledOperation(symbol)
    case .function(let function):
      "\(function.rawValue)(\(Self.list(operands)))"
    case .conditional:
      "\(operands[0].spelled(atLeast: .disjunction)) ? \(operands[1]) : \(operands[2])"
    case .list:
      "[\(Self.list(operands))]"
    case .member(let member) where member.isMethod:
      "\(spelledReceiver).\(member.rawValue)(\(Self.list(Array(operands.dropFirst()))))"
    case .member(let member):
      "\(spelledReceiver).\(member.rawValue)"
    case .matches(let pattern):
      "\(spelledReceiver).matches(\(Spelling.quoted(pattern.source)))"
    case .grade(let fact):
      "grade(\(Spelling.dottedName(fact)))"
    case .isIn(let state), .isActive(_, let state):
      "in(\(state))"
    case .call(let name, let labels):
      spelledCall(to: name, labels: labels)
    case .consult(let rules):
      spelledCall(to: rules.name.text, labels: rules.inputs.map(\.name))
    }
  }

  private static func list(_ expressions: [Expr]) -> String {
    expressions.map(\.description).joined(separator: ", ")
  }

  private var spelledReceiver: String { operands[0].spelled(atLeast: .primary) }

  private func spelledOperation(_ symbol: Operator) -> String {
    // Operators group to the left, except that comparisons cannot be chained, and that the
    // grouping of `&&` or `||` makes no difference.
    let same: Int = symbol.precedence
    let tighter: Int = same + 1
    let left: String = operands[0].spelled(atLeast: symbol.isComparison ? tighter : same)
    let right: String = operands[1].spelled(atLeast: symbol.isLogical ? same : tighter)
    return "\(left) \(symbol.rawValue) \(right)"
  }

  private func spelledCall(to name: String, labels: [Name]) -> String {
    Spelling.name(name) + SignalTemplate.spell(Array(zip(labels, operands)))
  }

  private func spelled(atLeast group: PrecedenceGroup) -> String {
    spelled(atLeast: group.rawValue)
  }

  /// The expression, in brackets if it binds less tightly than its place requires.
  private func spelled(atLeast required: Int) -> String {
    precedence < required ? "(\(description))" : description
  }

  private var precedence: Int {
    switch form {
    case .binary(let symbol): symbol.precedence
    case .conditional: PrecedenceGroup.ternary.rawValue
    case .not, .negate: PrecedenceGroup.prefix.rawValue
    default: PrecedenceGroup.primary.rawValue
    }
  }
}
