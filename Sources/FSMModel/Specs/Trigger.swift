/// What sets a transition off.
package enum Trigger: Hashable, Sendable {
  /// Nothing: the transition is taken at once.
  case auto
  case event(String)
  /// `error.*`: the event of that name, and every dotted name under it.
  case family(String)
  /// `*`
  case anyEvent

  /// Whether the event of this name sets it off. No event at all sets off only `auto`.
  package func matches(_ event: String?) -> Bool {
    guard let event else { return self == .auto }

    switch self {
    case .auto:
      return false
    case .event(let name):
      return name == event
    case .family(let name):
      return name == event || event.unicodeScalars.starts(with: (name + ".").unicodeScalars)
    case .anyEvent:
      return true
    }
  }

  /// Whether everything that sets `other` off sets this off too.
  func covers(_ other: Trigger) -> Bool {
    guard case .event(let name) = other else { return self == other }
    return matches(name)
  }

  /// The trigger as a label shows it.
  package var label: String {
    switch self {
    case .auto: "auto"
    case .event(let name): name
    case .family(let name): name + ".*"
    case .anyEvent: "*"
    }
  }
}

extension Trigger: CustomStringConvertible {
  /// The trigger as a spec writes it.
  package var description: String {
    switch self {
    case .auto, .anyEvent: label
    case .event(let name): Spelling.dottedName(name)
    case .family(let name): Spelling.dottedName(name) + ".*"
    }
  }
}
