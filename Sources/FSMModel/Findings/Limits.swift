/// The bounds on input. Each is far above real use; `docs/limits.md` lists them for users.
package enum Limits {
  package static let megabyte: Int = 1 << 20

  package static let fileBytes: Int = 64 * megabyte
  package static let lineBytes: Int = megabyte
  /// One line from an adapter.
  package static let replyBytes: Int = 4 * megabyte

  /// Brackets, blocks, elements and states inside each other, and operators applied to each other.
  package static let nesting: Int = 100
  /// A value that an adapter shows: its parts inside each other, and in all.
  package static let valueNesting: Int = 50
  package static let valueParts: Int = 100_000
  /// The elements of a list in a spec.
  package static let listLength: Int = 1000
  /// The events that may wait at one time, where tests and searches stop.
  package static let deferredEvents: Int = 3
  /// Errors that are reported before reading stops.
  package static let errors: Int = 200

  /// States or transitions of one machine, after lists, `*` and `runs` are expanded.
  package static let elements: Int = 1_000_000
  /// The size of a decision table.
  package static let tableRows: Int = 10_000
  package static let tableColumns: Int = 100
  /// The gaps that are looked for in one rule set.
  package static let gaps: Int = 10

  /// The machines that one runs, at any depth.
  package static let runs: Int = 500
  /// The steps of a subject's scenarios, with `run` written out.
  package static let scenarioSteps: Int = 1_000_000
  /// The states in one `never`.
  package static let neverLength: Int = 64
  /// The size of a regular expression, with its counts written out.
  package static let patternInstructions: Int = 10_000

  /// Transitions taken without a new event, before it counts as an `auto-loop`.
  package static let microsteps: Int = 10_000
  /// A delay, a wait or a deadline: 100,000 hours, which is over eleven years.
  package static let longestTime: Milliseconds = 360_000_000_000
  /// The timers that may run out in one wait.
  package static let expiries: Int = 100_000
  /// The timers that may run at one time.
  package static let runningTimers: Int = 32
  /// The events that one step of a scenario may send together.
  package static let eventsTogether: Int = 4
  /// Ways in which one event may turn out.
  package static let alternatives: Int = 10_000
}

extension Finding {
  package static func tooDeep(at position: SourcePosition?) -> Finding {
    Finding(.tooLarge, "this is nested more than \(Limits.nesting) levels deep", at: position)
  }
}
