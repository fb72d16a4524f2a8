import FSMModel

/// Replays and shrinks one failure of a machine.
struct Investigator {
  let tester: Tester
  /// The faults that are known already.
  let log: FaultLog

  func investigate(_ failure: Failure) async throws(Finding) -> Investigation<Fault> {
    try await Investigation(of: fault(shownBy: failure), restart: tester.restart) {
      () throws(Finding) -> Fault in
      log.isDeterministic ? try await examine(failure) : fault(shownBy: failure)
    }
  }

  /// The fault behind a failure that did not happen again, where `replay` did.
  func inconsistency(between failure: Failure, and replay: Failure?) -> Fault {
    // The two runs part at whichever failure comes first. The other run agreed with the spec there.
    let isReplayShorter: Bool = replay.map { $0.length < failure.length } ?? false
    let earliest: Failure = isReplayShorter ? replay ?? failure : failure

    var fault: Fault = fault(shownBy: earliest)
    if let replay, replay.length == failure.length {
      fault.otherResult = replay.observation
    } else {
      fault.otherResult = .machine(tester.monitor.agreedReply(to: earliest.expected) ?? .init())
    }
    return fault
  }

  private func examine(_ failure: Failure) async throws(Finding) -> Fault {
    let key: FaultKey = log.key(of: failure)
    var shrinker = Shrinker(failure, tester: tester, avoiding: log.broken) {
      log.key(of: $0) == key
    }

    if try await !shrinker.tryShortestWay() {
      try tester.restart()
      let replay: Failure? = try await tester.play(failure.path)
      guard failure.isRepeated(by: replay) else {
        return try await explain(failure, whoseReplayGave: replay)
      }

      // Every try at a hang costs the whole timeout.
      if failure.breakdown?.kind != .hung {
        try await shrinker.removeDetours()
        if key != .hidden { try await shrinker.tryEveryShorterWay() }
      }
    }

    if failure.breakdown?.kind != .hung { try await shrinker.shortenWaits() }
    if key == .hidden {
      while try await shrinker.tryAny(of: diagnosis(of: shrinker.best).exposingPaths) {}
    }
    return try await confirm(shrinker.best)
  }

  /// Replays a shrunk failure, to see that it repeats. Each replay is on a fresh process, since the
  /// order of a Set stays the same within one.
  private func confirm(_ failure: Failure) async throws(Finding) -> Fault {
    for _ in 0..<Self.replayCount(for: failure.breakdown?.kind) {
      try tester.restart()
      let replay: Failure? = try await tester.play(failure.path)
      guard failure.isRepeated(by: replay) else {
        try tester.restart()
        return inconsistency(between: failure, and: replay)
      }
    }

    var fault: Fault = fault(shownBy: failure)
    if fault.key == .hidden {
      fault.suspects = diagnosis(of: failure).suspects
    }
    return fault
  }

  private func explain(
    _ failure: Failure, whoseReplayGave replay: Failure?
  ) async throws(Finding) -> Fault {
    try tester.restart()

    // A reply that never comes leaves later ones, which were asked for ahead, to take its place.
    // That looks like a mismatch until the events are sent one at a time.
    if let replay, replay.breakdown?.kind == .hung, failure.breakdown == nil {
      return try await examine(replay)
    }
    return inconsistency(between: failure, and: replay)
  }

  /// How often a shrunk failure is replayed. A crash costs a restart, and a hang a whole timeout.
  static func replayCount(for breakdown: Breakdown.Kind?) -> Int {
    switch breakdown {
    case nil: 8
    case .died, .threw: 2
    case .hung: 0
    }
  }

  private func fault(shownBy failure: Failure) -> Fault {
    let key: FaultKey = log.key(of: failure)
    return Fault(
      key: key, failure: failure, suspects: key == .hidden ? [failure.expected.situation] : [])
  }

  private func diagnosis(of failure: Failure) -> Diagnosis {
    Diagnosis(failure, monitor: tester.monitor)
  }
}
