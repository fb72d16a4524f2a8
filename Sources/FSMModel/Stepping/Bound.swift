/// Where tests and searches stop, though the machine could go on.
package enum Bound: Hashable, Sendable {
  /// The condition of an `exclude` holds.
  case exclusion(event: String)
  /// A list would be longer than its `max`.
  case length(variable: Int)
  /// Too many events would be waiting.
  case deferredEvents

  /// Whether it leaves out steps that the spec allows. What is excluded is not meant to happen.
  package var hidesBehaviour: Bool {
    switch self {
    case .exclusion: false
    case .length, .deferredEvents: true
    }
  }
}

extension Machine {
  /// "where 'path' has its 'max', and where 3 events are deferred"
  package func clause(on bounds: [Bound]) -> String {
    bounds.map { "where " + condition(of: $0) }.joined(separator: ", and ")
  }

  private func condition(of bound: Bound) -> String {
    switch bound {
    case .exclusion(let event): "\(Spelling.cited(event)) is excluded"
    case .length(let variable): "\(Spelling.cited(variables[variable].name)) has its 'max'"
    case .deferredEvents: "\(Limits.deferredEvents) events are deferred"
    }
  }
}
