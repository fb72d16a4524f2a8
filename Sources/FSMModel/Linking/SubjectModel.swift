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
    if case .machine = self { .machine } else { .rules }
  }
}

package enum SubjectKind: String, Sendable {
  case machine, rules

  package var noun: String { self == .machine ? "machine" : "rule set" }
}
