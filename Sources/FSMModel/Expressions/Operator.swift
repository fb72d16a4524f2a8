extension Expr {
  /// An operator with two operands.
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

    /// How tightly it binds, counting from 1 for the loosest.
    package var precedence: Int { group.rawValue }

    package var isComparison: Bool { group == .comparison }
    package var isLogical: Bool { group == .disjunction || group == .conjunction }
    package var isEquality: Bool { self == .equal || self == .unequal }
    package var isArithmetic: Bool { group == .addition || group == .multiplication }

    package var group: PrecedenceGroup {
      switch self {
      case .or: .disjunction
      case .and: .conjunction
      case .equal, .unequal, .less, .atMost, .greater, .atLeast: .comparison
      case .orElse: .nilCoalescing
      case .add, .subtract: .addition
      case .multiply, .divide, .remainder: .multiplication
      }
    }
  }

  /// Swift's order of binding, from the loosest to the tightest.
  package enum PrecedenceGroup: Int {
    case ternary
    case disjunction
    case conjunction
    case comparison
    case nilCoalescing
    case addition
    case multiplication
    /// `!` and `-` before an operand.
    case prefix
    /// Names, literals, calls and members, which never need brackets.
    case primary
  }
}
