extension RuleSet {
  /// What the result is made of. The raw value is how a spec writes it.
  ///
  /// All but `all` and `chain` are the hit policies of DMN (Decision Model and Notation,
  /// 10.3.2.10).
  package enum Policy: String, Sendable, CaseIterable {
    /// The outcomes of the first rule that matches.
    case first
    /// The outcomes of the only rule that matches.
    case unique
    /// The outcomes on which all that match agree.
    case any
    /// The outcomes of the matching rule whose outputs rank highest.
    case priority
    /// The outcomes of all that match, as a set.
    case all
    /// The outcomes of all that match, with repeats, in any order.
    case collect
    /// The same, in the order of the rules.
    case ruleOrder = "rule order"
    /// The same, with the outputs that rank highest first.
    case outputOrder = "output order"
    /// One outcome that is worked out from those of all that match.
    case sum = "collect sum"
    case min = "collect min"
    case max = "collect max"
    case count = "collect count"
    /// The facts that end up graded above 0.
    case chain

    package var stopsAtFirstMatch: Bool { self == .first || self == .priority }

    /// Whether two rules that match one input can be an error.
    package var limitsOverlaps: Bool { self == .unique || self == .any }

    /// Whether one rule decides, so that inputs which none matches are a gap.
    package var isSingleHit: Bool { stopsAtFirstMatch || limitsOverlaps }

    package var ranksOutputs: Bool { self == .priority || self == .outputOrder }

    package var aggregates: Bool { [.sum, .min, .max, .count].contains(self) }

    var shape: RuleResult.Shape {
      switch self {
      case .ruleOrder, .outputOrder: .list
      case .collect: .bag
      default: .set
      }
    }
  }
}
