/// How long a timer runs: what follows `after`.
package struct Delay: Sendable {
  /// It is worked out when the timer's state is entered.
  package var amount: Expr
  package var unit: TimeUnit

  package init(_ amount: Expr, _ unit: TimeUnit) {
    self.amount = amount
    self.unit = unit
  }

  /// A constant, in the largest unit that it is a whole number of.
  package init(_ time: Milliseconds, at position: SourcePosition) {
    unit = TimeUnit.allCases.last { time >= $0.length && time.isMultiple(of: $0.length) } ?? .ms
    amount = Expr(.literal(Value(time / unit.length)), at: position)
  }

  /// Whether it is always as long as another.
  func isAsLong(as other: Delay) -> Bool {
    constant.map { $0 == other.constant } ?? (description == other.description)
  }

  /// Its length, if that is the same every time.
  package var constant: Milliseconds? { amount.constant.flatMap(unit.time) }
}

extension Delay: CustomStringConvertible {
  /// The delay as it was written.
  package var description: String {
    amount.constant == nil ? "\(amount) \(unit.rawValue)" : "\(amount)\(unit.rawValue)"
  }
}

/// `timer x in a after 5s`: what another format has as an event is a timer of that state.
package struct TimerSpec: Sendable {
  package var event: Name
  /// None means the whole machine.
  package var state: StateReference?
  package var delay: Delay

  package init(event: Name, state: StateReference?, delay: Delay) {
    self.event = event
    self.state = state
    self.delay = delay
  }
}

/// A delay of another format, which is a timer only where there is a clock.
package struct DelayedEvent: Sendable {
  /// What the source does with it when its state is left.
  package enum Ending: Equatable, Sendable {
    case withItsState
    case cancelled(at: SourcePosition)
    case neverCancelled
  }

  package var timer: TimerSpec
  package var ending: Ending

  package init(_ timer: TimerSpec, ending: Ending) {
    self.timer = timer
    self.ending = ending
  }
}
