// The steps that are made of several macrosteps: a wait, and events that are sent together.
extension Machine {
  /// What tells one way of waiting from another.
  private struct Outcome: Hashable {
    let configuration: Configuration
    let outputs: [Signal: Int]
    let calls: [Signal: Int]
    let isFinished: Bool
    /// The outputs again, where their order is kept.
    let order: [Signal]?
  }

  /// The most ways in which one wait may turn out.
  private static let mostWays: Int = 256
  /// With more than this, ways that differ only in the order of their outputs are taken as one.
  private static let mostOrders: Int = 24

  /// Every way in which a wait can turn out. Timers that are due together run out in any order.
  func steps(from configuration: Configuration, waiting time: Milliseconds) -> [Step] {
    steps(from: configuration, waiting: time, keepsOrders: true)
      ?? steps(from: configuration, waiting: time, keepsOrders: false)
      ?? [Step(configuration: configuration, fault: tooLong(time))]
  }

  /// There is no answer if there are too many ways, or too many deadlines.
  private func steps(
    from configuration: Configuration, waiting time: Milliseconds, keepsOrders: Bool
  ) -> [Step]? {
    let mostWays: Int = keepsOrders ? Self.mostOrders : Self.mostWays
    var ways: [(step: Step, timeLeft: Milliseconds)] = [
      (Step(configuration: configuration, isInevitable: true), time)
    ]
    var finished: [Step] = []
    var expiries = 0

    while var (step, timeLeft) = ways.popLast() {
      let next: Milliseconds = step.configuration.deadlines.next ?? .max
      let waited: Milliseconds = min(next, timeLeft)
      step.configuration.deadlines = step.configuration.deadlines.after(waited)
      timeLeft -= waited
      guard waited == next, step.isWhole else {
        finished.append(step)
        continue
      }

      expiries += 1
      guard expiries <= Limits.expiries, ways.count + finished.count < mostWays else { return nil }

      // The first outcome goes on in place, so that a long wait is not copied at every deadline.
      var outcomes: [Step] = stepsOfDueTimers(in: step.configuration, keepsOrders: keepsOrders)
      let first: Step = outcomes.removeFirst()
      ways += outcomes.reversed().map { (step.followed(by: $0), timeLeft) }
      step.append(first)
      ways.append((step, timeLeft))
    }
    guard finished.count <= mostWays else { return nil }
    return Self.merged(finished, keepsOrders: keepsOrders).map { $0.undone(to: configuration) }
  }

  /// Every way in which some order of the events can turn out.
  func steps(from configuration: Configuration, onAnyOrderOf events: [Signal]) -> [Step] {
    let beginning = Step(configuration: configuration, isInevitable: true)
    let all: [Step] = steps(after: beginning, onAnyOrderOf: events)

    // The implementation chooses the order, so none of them may be one that tests must not take.
    if let stopped = all.first(where: { !$0.isWhole }) {
      return [stopped.undone(to: configuration)]
    }
    return all
  }

  private func steps(after earlier: Step, onAnyOrderOf events: [Signal]) -> [Step] {
    guard !events.isEmpty, earlier.isWhole else { return [earlier] }

    return events.distinct.flatMap { event -> [Step] in
      var rest: [Signal] = events
      rest.remove(at: events.firstIndex(of: event) ?? 0)
      return steps(after: earlier, on: event).flatMap { steps(after: $0, onAnyOrderOf: rest) }
    }
  }

  private func steps(after earlier: Step, on event: Signal) -> [Step] {
    // An answer is for the call that was live when it was sent.
    if let call = answers[event.name]?.call, earlier.abandonedCalls.contains(call) {
      return [earlier]
    }

    let isExcluded: Bool = policy(for: event.name, in: earlier.configuration) == .unspecified
    return steps(from: earlier.configuration, onForeign: event).map { next in
      var step: Step = earlier.followed(by: next)
      if isExcluded, !next.isHandled { step.bound = .exclusion(event: event.name) }
      return step
    }
  }

  /// Every way in which the timers that are due can run out, one after another.
  private func stepsOfDueTimers(in configuration: Configuration, keepsOrders: Bool) -> [Step] {
    var ways: [Step] = [Step(configuration: configuration)]

    while ways.contains(where: \.hasDueTimer), ways.count < Self.mostWays {
      let further: [Step] = ways.flatMap { step -> [Step] in
        guard step.hasDueTimer else { return [step] }
        let deadlines: Deadlines = step.configuration.deadlines
        return deadlines.timers.filter { deadlines.timeLeft(of: $0) == 0 }
          .flatMap { steps(from: step.configuration, on: .expiry(of: $0)) }
          .map(step.followed(by:))
      }
      ways = Self.merged(further, keepsOrders: keepsOrders)
    }
    return ways
  }

  /// One step for each outcome.
  private static func merged(_ steps: [Step], keepsOrders: Bool) -> [Step] {
    var merged: [Step] = []
    var places: [Outcome: Int] = [:]

    for step in steps {
      let outcome = Outcome(
        configuration: step.configuration, outputs: step.outputs.counted,
        calls: step.calls.counted, isFinished: step.isWhole, order: keepsOrders ? step.outputs : nil
      )
      if let place = places[outcome] {
        merged[place].hasUnorderedStates = true
        if step.outputs != merged[place].outputs { merged[place].hasUnorderedOutputs = true }
      } else {
        places[outcome] = merged.count
        merged.append(step)
      }
    }
    return merged
  }

  private func tooLong(_ time: Milliseconds) -> Finding {
    let message = "timers run out too often in a wait of \(Spelling.time(time)) to follow them all"
    return Finding(.limit, message, at: name.position)
  }
}

extension Step {
  /// Whether it could be taken to its end.
  fileprivate var isWhole: Bool { fault == nil && bound == nil && !isImpossible }

  fileprivate var hasDueTimer: Bool { isWhole && configuration.deadlines.next == 0 }

  fileprivate func followed(by next: Step) -> Step {
    var whole: Step = self
    whole.append(next)
    return whole
  }

  /// A step that is not taken to its end changes nothing.
  fileprivate func undone(to source: Configuration) -> Step {
    guard !isWhole else { return self }
    return Step(configuration: source, fault: fault, bound: bound, isImpossible: isImpossible)
  }
}

extension [Signal] {
  fileprivate var counted: [Signal: Int] {
    Dictionary(map { ($0, 1) }, uniquingKeysWith: +)
  }
}
