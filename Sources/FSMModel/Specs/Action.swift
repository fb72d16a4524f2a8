package enum Action: Sendable, CustomStringConvertible {
  /// The target is a name as written, and a variable once it is checked.
  case assign(Expr, Expr)
  case raise(SignalTemplate)
  case emit(SignalTemplate)

  package var keyword: String {
    switch self {
    case .assign: "do"
    case .raise: "raise"
    case .emit: "emit"
    }
  }

  package var description: String {
    switch self {
    case .assign(let target, let value):
      if case .binary(let symbol) = value.form, symbol.precedence > 4,
        ["\(target)", "self.\(target)"].contains(value.operands[0].description)
      {
        return "\(target) \(symbol.rawValue)= \(value.operands[1])"
      }
      return "\(target) = \(value)"
    case .raise(let signal), .emit(let signal): return signal.description
    }
  }
}

extension [Action] {
  /// The actions as `do`, `raise` and `emit` clauses, with neighbours of one kind sharing a clause.
  package var clauses: [String] {
    var result: [String] = []
    for (index, action) in enumerated() {
      if index > 0, self[index - 1].keyword == action.keyword {
        result[result.count - 1] += ", \(action)"
      } else {
        result.append("\(action.keyword) \(action)")
      }
    }
    return result
  }
}
