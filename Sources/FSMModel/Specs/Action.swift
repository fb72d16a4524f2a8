/// Something that a transition does, or a state on entry or exit.
package enum Action: Sendable {
  /// A target and its value. The target is a name as written, and a variable once it is checked.
  case assign(Expr, Expr)
  case raise(SignalTemplate)
  case emit(SignalTemplate)
  /// Actions that depend on a test, or on a `maybe`, at the moment when their turn comes.
  case branch(Condition, then: [Action], otherwise: [Action])

  /// The word that starts its clause in a spec.
  package var keyword: String {
    switch self {
    case .assign: "do"
    case .raise: "raise"
    case .emit: "emit"
    case .branch: "when"
    }
  }

  package var branchCondition: Condition? {
    guard case .branch(let condition, _, _) = self else { return nil }
    return condition
  }

  package var isAssignment: Bool {
    guard case .assign = self else { return false }
    return true
  }

  var isRaise: Bool {
    guard case .raise = self else { return false }
    return true
  }

  var isEmit: Bool {
    guard case .emit = self else { return false }
    return true
  }
}

extension Action: CustomStringConvertible {
  /// The action as a spec writes it, without its keyword.
  package var description: String {
    switch self {
    case .assign(let target, let value): Self.spell(assigning: value, to: target)
    case .raise(let signal), .emit(let signal): signal.description
    case .branch(let condition, let then, let otherwise):
      condition.description.trimmingPrefix("if ") + Self.block(then)
        + (otherwise.isEmpty ? "" : " else" + Self.block(otherwise))
    }
  }

  private static func block(_ actions: [Action]) -> String {
    " " + (["{"] + actions.clauses + ["}"]).joined(separator: " ")
  }

  /// Writes `n = n + 1` as `n += 1`.
  private static func spell(assigning value: Expr, to target: Expr) -> String {
    if case .binary(let symbol) = value.form, symbol.isArithmetic {
      let left: String = value.operands[0].description
      if left == "\(target)" || left == "self.\(target)" {
        return "\(target) \(symbol.rawValue)= \(value.operands[1])"
      }
    }
    return "\(target) = \(value)"
  }
}

extension [Action] {
  /// The actions as `do`, `raise` and `emit` clauses. Neighbours of one kind share a clause.
  package var clauses: [String] {
    var clauses: [String] = []
    var previousKeyword: String?
    for action in self {
      if action.keyword == previousKeyword, action.branchCondition == nil {
        clauses[clauses.count - 1] += ", \(action)"
      } else {
        clauses.append("\(action.keyword) \(action)")
      }
      previousKeyword = action.keyword
    }
    return clauses
  }

  /// The actions, and all that are in their branches.
  package var withBranches: [Action] {
    flatMap { action -> [Action] in
      guard case .branch(_, let then, let otherwise) = action else { return [action] }
      return [action] + (then + otherwise).withBranches
    }
  }
}

extension Action {
  /// The expressions that it works out.
  package var expressions: [Expr] {
    switch self {
    case .assign(_, let value): [value]
    case .raise(let signal), .emit(let signal): signal.arguments.map(\.value)
    case .branch(let condition, let then, let otherwise):
      [condition.test].compactMap(\.self) + (then + otherwise).flatMap(\.expressions)
    }
  }
}
