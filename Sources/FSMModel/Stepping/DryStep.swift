/// One microstep that was taken without data, for writing it out as code. An oracle decided its
/// guards, and its work was noted instead of done.
package struct DryStep {
  package enum Cause: Hashable, Sendable {
    case start
    /// No event, which sets off the `auto` transitions.
    case auto
    case event(String)
    case expiry(timer: Int)
  }

  package struct Work {
    package enum Kind {
      case action(Action)
      /// A state is done, which raises this event.
      case complete(event: String)
      case remember(history: Int, states: [Int])
      /// The machine that a state runs goes back to how it starts.
      case reset(state: Int)
      /// A state's timers and calls begin, or end.
      case start(state: Int)
      case stop(state: Int)
    }

    package let kind: Kind
    /// The states that were active then.
    package let active: [Int]
  }

  package let transitions: [Int]
  package let work: [Work]
  /// The innermost states that are active afterwards.
  package let leaves: [Int]
  package let isDeferred: Bool
}

/// Says what only data could.
package protocol DryRunOracle: AnyObject {
  func holds(_ test: Expr) throws(Finding) -> Bool
  /// What a history remembers from earlier steps, which may be nothing.
  func memory(of history: Int) -> [Int]
}

/// What a `Macrostep` keeps in place of data, while it takes a `DryStep`.
final class DryRun {
  let oracle: any DryRunOracle
  var work: [DryStep.Work] = []
  /// The histories that have been asked about or changed in this step.
  var memories: [Int: [Int]] = [:]

  init(asking oracle: any DryRunOracle) {
    self.oracle = oracle
  }

  func memory(of history: Int) -> [Int] {
    let memory: [Int] = memories[history] ?? oracle.memory(of: history)
    memories[history] = memory
    return memory
  }
}

extension Machine {
  /// The first microstep of a cause. Of a state's enabled transitions, it takes the first.
  package func dryStep(
    from leaves: [Int], on cause: DryStep.Cause, asking oracle: any DryRunOracle
  ) throws(Finding) -> DryStep {
    var configuration: Configuration = configurationBeforeStart
    configuration.leaves = leaves

    let dryRun = DryRun(asking: oracle)
    var macrostep = Macrostep(self, from: configuration, choices: Choices())
    macrostep.dryRun = dryRun

    switch cause {
    case .start: _ = try macrostep.begin(with: .start)
    case .auto: try macrostep.take(macrostep.select(on: nil))
    case .event(let name): _ = try macrostep.begin(with: .event(Signal(name)))
    case .expiry(let timer): _ = try macrostep.begin(with: .expiry(timer: timer))
    }

    return DryStep(
      transitions: macrostep.step.route.transitions,
      work: dryRun.work,
      leaves: macrostep.leaves,
      isDeferred: macrostep.step.isDeferred
    )
  }
}

extension Macrostep {
  /// Notes some work if this is a dry run, and returns whether it is.
  func notes(_ work: @autoclosure () -> DryStep.Work.Kind) -> Bool {
    guard let dryRun else { return false }
    dryRun.work.append(DryStep.Work(kind: work(), active: evaluator.active))
    return true
  }
}
