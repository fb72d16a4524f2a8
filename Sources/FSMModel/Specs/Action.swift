/// Something that a transition does, or a state on entry or exit.
package enum Action: Sendable {
  /// A target and its value. The target is a name as written, and a variable once it is checked.
  case assign(Expr, Expr)
  case raise(SignalTemplate)
  case emit(SignalTemplate)

  /// The word that starts its clause in a spec.
  package var keyword: String {
    switch self {
    case .assign: "do"
    case .raise: "raise"
    case .emit: "emit"
    }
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
    }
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
      if action.keyword == previousKeyword {
        clauses[clauses.count - 1] += ", \(action)"
      } else {
        clauses.append("\(action.keyword) \(action)")
      }
      previousKeyword = action.keyword
    }
    return clauses
  }
}

extension Action {
  /// The expressions that it works out.
  package var expressions: [Expr] {
    switch self {
    case .assign(_, let value): [value]
    case .raise(let signal), .emit(let signal): signal.arguments.map(\.value)
    }
  }
}
