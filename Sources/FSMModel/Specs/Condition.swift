/// When a transition is enabled.
package struct Condition: Sendable {
  /// `if …`
  package var test: Expr?
  /// `else`: only when no other transition of that state and event is enabled.
  package var isElse: Bool
  /// `maybe "…"`: a guard that the model cannot evaluate, so that it may or may not hold.
  package var assumption: String?

  package init(_ test: Expr? = nil, isElse: Bool = false, assumption: String? = nil) {
    self.test = test
    self.isElse = isElse
    self.assumption = assumption
  }

  /// Whether it has no guard. A bare `else` has none: if it is not enabled, another transition is.
  package var alwaysHolds: Bool { test == nil && assumption == nil }

  /// The guard as a diagram shows it between brackets.
  package var label: String? {
    let parts: [String?] = [isElse ? "else" : nil, test?.description, assumption]
    let present: [String] = parts.compactMap { $0 }
    return present.isEmpty ? nil : present.joined(separator: ", ")
  }
}

extension Condition: CustomStringConvertible {
  /// The condition as a spec writes it.
  package var description: String {
    var clauses: [String] = []
    if isElse {
      clauses.append("else")
    }
    if let test {
      clauses.append("if \(test)")
    }
    if let assumption {
      clauses.append("maybe \(Spelling.quoted(assumption))")
    }
    return clauses.joined(separator: " ")
  }
}
