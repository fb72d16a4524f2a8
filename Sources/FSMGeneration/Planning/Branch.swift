import FSMModel

/// The innermost states that are active together, in document order.
typealias Leaves = [Int]

/// One way in which a microstep can go. Of several, the first whose tests all hold is the one.
struct Branch {
  enum Test {
    case holds(Expr)
    case remembers(history: Int, states: [Int])
  }

  let tests: [Test]
  let step: DryStep

  var isTaken: Bool { !step.transitions.isEmpty }
  var isRejected: Bool { !isTaken && !step.isDeferred }

  /// The names of the events that it raises, in order.
  var raised: [String] {
    step.work.compactMap { work in
      switch work.kind {
      case .action(.raise(let event)): event.name.text
      case .complete(let event): event
      default: nil
      }
    }
  }
}
