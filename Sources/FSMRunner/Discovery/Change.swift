import FSMModel

/// What an event did to one variable, in a way that may fit other edges too.
enum Change: Hashable {
  case set(Value)
  case setToArgument(String)
  case add(Int)
  case append([Value])
  case appendArgument(String)
  /// `dropFirst` or `dropLast`.
  case drop(Expr.Member)

  /// Every change that would take a variable from one value to another, the plainest first.
  ///
  /// - Parameter before: `nil` if the new value is not to be worked out from the old.
  static func all(from before: Value?, to after: Value, on event: Signal) -> [Change] {
    func labels(of value: Value?) -> [String] {
      event.arguments.inKeyOrder.filter { $0.value == value }.map(\.key)
    }

    var changes: [Change] = [.set(after)] + labels(of: after).map(Change.setToArgument)
    if case .int(let old) = before, case .int(let new) = after,
      let difference = Expr.Operator.subtract.combine(new, old), difference != 0, difference != .min
    {
      changes.append(.add(difference))
    }

    guard let old = before?.elements, let new = after.elements else { return changes }
    if new.count > old.count, new.starts(with: old) {
      changes.append(.append(Array(new.dropFirst(old.count))))
      if new.count == old.count + 1 { changes += labels(of: new.last).map(Change.appendArgument) }
    }
    if new == old.dropLast() { changes.append(.drop(.dropLast)) }
    if new == Array(old.dropFirst()) { changes.append(.drop(.dropFirst)) }
    return changes
  }

  /// - Parameter isHidden: Whether the event has a parameter of the variable's name.
  func assignment(to variable: String, isHidden: Bool, at position: SourcePosition) -> Action {
    func expression(_ form: Expr.Form, _ operands: Expr...) -> Expr {
      Expr(form, operands, at: position)
    }

    let old: Expr = expression(.name(isHidden ? "self." + variable : variable))
    let new: Expr =
      switch self {
      case .set(let value): expression(.literal(value))
      case .setToArgument(let label): expression(.name(label))
      case .add(let amount):
        expression(
          .binary(amount < 0 ? .subtract : .add), old, expression(.literal(.int(abs(amount)))))
      case .append(let elements):
        expression(.binary(.add), old, expression(.literal(.list(elements))))
      case .appendArgument(let label):
        expression(.binary(.add), old, expression(.list, expression(.name(label))))
      case .drop(let member): expression(.member(member), old)
      }
    return .assign(expression(.name(variable)), new)
  }
}
