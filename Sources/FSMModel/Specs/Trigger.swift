/// What sets a transition off.
package enum Trigger: Hashable, Sendable {
  /// Nothing: the transition is taken at once.
  case auto
  case event(String)
  /// `error.*`: the event of that name, and every dotted name under it.
  case family(String)
  /// `*`
  case anyEvent
  /// A timer, with its delay as a spec writes it.
  case after(String)

  /// Whether the event of this name sets it off. No event at all sets off only `auto`.
  package func matches(_ event: String?) -> Bool {
    guard let event else { return self == .auto }

    switch self {
    case .auto, .after: return false
    case .event(let name):
      return name == event
    case .family(let name):
      return name == event || event.unicodeScalars.starts(with: (name + ".").unicodeScalars)
    case .anyEvent:
      return true
    }
  }

  /// The name of its event, or of its family of events.
  package var name: String? {
    switch self {
    case .event(let name), .family(let name): name
    case .auto, .anyEvent, .after: nil
    }
  }

  /// Whether everything that sets `other` off sets this off too.
  func covers(_ other: Trigger) -> Bool {
    guard case .event(let name) = other else { return self == other }
    return matches(name)
  }

  /// What a transition has after its targets: `on back`, `auto` or `after 5s`.
  package var clause: String {
    switch self {
    case .auto, .after: description
    case .event, .family, .anyEvent: "on \(self)"
    }
  }

  /// The trigger as a label shows it.
  package var label: String {
    switch self {
    case .auto: "auto"
    case .event(let name): name
    case .family(let name): name + ".*"
    case .anyEvent: "*"
    case .after(let delay): "after " + delay
    }
  }
}

extension Trigger: CustomStringConvertible {
  /// The trigger as a spec writes it.
  package var description: String {
    switch self {
    case .auto, .anyEvent, .after: label
    case .event(let name): Spelling.dottedName(name)
    case .family(let name): Spelling.dottedName(name) + ".*"
    }
  }
}
