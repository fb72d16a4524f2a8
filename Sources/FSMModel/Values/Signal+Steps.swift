// The steps of a path that are not plain events.
extension Signal {
  package enum Kind: Hashable, Sendable {
    /// It is what its name says. The answer to a live call is an event like any other.
    case named
    case wait(Milliseconds)
    /// A wait for as long as it takes a timer to run out, which only a search has.
    case expiry(timer: Int)
    /// The answer to a stale call. The oldest that the code still waits for has the place 1.
    case stale(place: Int)
    case together([Signal])
  }

  package static func wait(_ time: Milliseconds) -> Signal {
    Signal(.wait(time))
  }

  package static func expiry(of timer: Int) -> Signal {
    Signal(.expiry(timer: timer))
  }

  package static func stale(_ answer: String, place: Int = 1) -> Signal {
    Signal(.stale(place: place), name: answer)
  }

  package static func together(_ events: [Signal]) -> Signal {
    Signal(.together(events))
  }

  /// No event has the empty name, so a step with none is never taken for one.
  private init(_ kind: Kind, name: String = "") {
    self.init(name)
    self.kind = kind
  }

  /// How long it waits, if it is a wait.
  package var time: Milliseconds? {
    guard case .wait(let time) = kind else { return nil }
    return time
  }

  // Swift 6.3's optimizer crashes where it inlines this beside another use of the signal.
  @inline(never) package var expiringTimer: Int? {
    guard case .expiry(let timer) = kind else { return nil }
    return timer
  }

  package var isStale: Bool {
    guard case .stale = kind else { return false }
    return true
  }

  package var isTogether: Bool {
    guard case .together = kind else { return false }
    return true
  }

  /// The events that it sends.
  package var events: [Signal] {
    switch kind {
    case .named: [self]
    case .together(let events): events
    case .wait, .expiry, .stale: []
    }
  }

  /// What it has in common with those that differ from it only in their arguments or length.
  package var title: String {
    switch kind {
    case .named: name
    case .wait, .expiry: "wait"
    case .stale: "stale " + name
    case .together(let events): events.map(\.name).joined(separator: " & ")
    }
  }
}
