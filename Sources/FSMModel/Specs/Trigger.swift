/// What sets a transition off.
package enum Trigger: Hashable, Sendable, CustomStringConvertible {
  case auto
  case event(String)
  /// `error.*`: the event of that name, and every dotted name under it.
  case family(String)
  case anyEvent

  package func matches(_ event: String?) -> Bool {
    switch (self, event) {
    case (.auto, _): event == nil
    case (_, nil): false
    case (.event(let name), let event?): name == event
    case (.family(let name), let event?):
      name == event || event.unicodeScalars.starts(with: (name + ".").unicodeScalars)
    case (.anyEvent, _): true
    }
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

  package var description: String {
    switch self {
    case .auto, .anyEvent: label
    case .event(let name): Spelling.dottedName(name)
    case .family(let name): Spelling.dottedName(name) + ".*"
    }
  }
}
