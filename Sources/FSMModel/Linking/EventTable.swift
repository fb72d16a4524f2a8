/// Gathers a machine's events, from their declarations and their uses, in the order in which they
/// appear.
struct EventTable {
  private var events: [Machine.Event] = []
  private var indices: [String: Int] = [:]
  private var declared: Set<String> = []
  private var raised: Set<String> = []
  private var calls: Set<String> = []

  var names: [String] { events.map(\.name.text) }

  func contains(_ name: String) -> Bool {
    indices[name] != nil
  }

  /// Whether an `event` line names it.
  func isDeclared(_ name: String) -> Bool {
    declared.contains(name)
  }

  func parameters(of name: String) -> [TypedName] {
    guard let index = indices[name] else { return [] }
    return events[index].parameters
  }

  /// Adds a declared event. A machine and those that it runs may each declare it, if they agree.
  mutating func declare(_ event: EventSpec) throws {
    let isNew: Bool = declared.insert(event.name.text).inserted
    if isNew {
      addIfNew(event.name, parameters: event.parameters, origin: .external)
      return
    }

    let agrees: Bool = parameters(of: event.name.text).elementsEqual(event.parameters) {
      $0.name.text == $1.name.text && $0.type == $1.type
    }
    guard agrees else {
      let message = "\(event.name.cited) is declared elsewhere with other parameters"
      throw Finding(.type, message, at: event.name.position)
    }
  }

  /// Adds the event that a transition's trigger names.
  mutating func noteUse(of trigger: Trigger, at position: SourcePosition) {
    switch trigger {
    case .event(let name):
      // It may be known already as the name of a family, which only implied it.
      let index: Int = addIfNew(Name(name, at: position), origin: .external)
      if events[index].origin == .implied { events[index].origin = .external }
    case .family(let name) where calls.contains(name):
      break
    case .family(let name):
      addIfNew(Name(name, at: position), origin: .implied)
    case .auto, .anyEvent, .after:
      break
    }
  }

  /// Adds the two events that answer a call.
  mutating func noteCall(_ call: Name) throws(Finding) {
    calls.insert(call.text)

    for answer in Answer.all(to: call.text) {
      let index: Int = addIfNew(Name(answer.event, at: call.position), origin: .answer)
      guard events[index].parameters.isEmpty else {
        let name: Name = events[index].name
        let message = "\(name.cited) answers a call, so it cannot have parameters"
        throw Finding(.unsupported, message, at: name.position)
      }
      events[index].origin = .answer
    }
  }

  /// Notes that the machine raises an event, which makes it internal unless it is declared.
  mutating func noteRaised(_ name: String) {
    raised.insert(name)
  }

  /// The events, with one more to stand for the rest where `on *` would take them.
  func finished(transitions: [Machine.Transition]) -> [Machine.Event] {
    var finished: [Machine.Event] = events
    for (index, name) in names.enumerated() where raised.contains(name) && !isDeclared(name) {
      if finished[index].origin != .answer { finished[index].origin = .raised }
    }

    if let wildcard = transitions.first(where: { $0.trigger == .anyEvent }) {
      let name = Name(nameForOtherEvents(), at: wildcard.position)
      finished.append(Machine.Event(name: name, parameters: [], origin: .implied))
    }
    return finished
  }

  private func nameForOtherEvents() -> String {
    var name = "other"
    while contains(name) {
      name += "_"
    }
    return name
  }

  /// Returns the index of the event, whether it is new or not.
  @discardableResult
  private mutating func addIfNew(
    _ name: Name,
    parameters: [TypedName] = [],
    origin: Machine.Event.Origin
  ) -> Int {
    if let known = indices[name.text] { return known }

    let index: Int = events.count
    indices[name.text] = index
    events.append(Machine.Event(name: name, parameters: parameters, origin: origin))
    return index
  }
}
