/// What a spec says that an implementation should do.
package enum SubjectModel: Sendable {
  case machine(Machine)
  case rules(RuleSet)

  package var name: Name {
    switch self {
    case .machine(let machine): machine.name
    case .rules(let rules): rules.name
    }
  }

  package var kind: SubjectKind {
    switch self {
    case .machine: .machine
    case .rules: .rules
    }
  }
}

/// A kind of subject. The raw value is the keyword that declares it.
package enum SubjectKind: String, Sendable {
  case machine, rules

  /// What a sentence calls it.
  package var noun: String {
    switch self {
    case .machine: "machine"
    case .rules: "rule set"
    }
  }
}
