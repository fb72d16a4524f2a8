// What goes on between steps: timers and calls.
extension Macrostep {
  /// Uses up the timer or the call that a cause ends. Returns whether the cause can happen at all.
  mutating func admit(_ cause: Cause) -> Bool {
    switch cause {
    case .start:
      return true

    case .event(let event):
      guard machine.isAsynchronous else { return true }
      guard let possible = deadlines.whileNoneIsDue else { return false }
      deadlines = possible
      return machine.answers[event.name].map { endCall(named: $0.call) } ?? true

    case .expiry(let timer):
      guard let possible = deadlines.whenDue(timer) else { return false }
      deadlines = possible.stopping { $0 == timer }
      step.isInevitable = true
      return true
    }
  }

  /// The transitions that a timer sets off.
  mutating func select(onExpiryOf timer: Int) throws(Finding) -> [Int] {
    expiringTimer = timer
    defer { expiringTimer = nil }
    return try select(on: nil)
  }

  mutating func startTimersAndCalls(of state: Int) throws(Finding) {
    if notes(.start(state: state)) { return }

    for timer in states[state].timers {
      try start(timer)
    }

    for call in states[state].calls {
      let template: SignalTemplate = machine.calls[call].template
      for argument in template.arguments {
        record(.compute, argument.value)
      }
      step.calls.append(try evaluator.signal(template))
      liveCalls = (liveCalls + [call]).sorted()
    }
  }

  mutating func stopTimersAndCalls(of state: Int) {
    if notes(.stop(state: state)) { return }

    let timers: [Int] = states[state].timers
    deadlines = deadlines.stopping(where: timers.contains)
    dueTimers.removeAll(where: timers.contains)

    let calls: [Int] = states[state].calls
    step.abandonedCalls += liveCalls.filter(calls.contains).map { machine.calls[$0].name }
    liveCalls.removeAll(where: calls.contains)
  }

  /// Returns whether there was such a call to end.
  private mutating func endCall(named name: String) -> Bool {
    guard let place = liveCalls.firstIndex(where: { machine.calls[$0].name == name }) else {
      return false
    }
    liveCalls.remove(at: place)
    step.isInevitable = true
    return true
  }

  private mutating func start(_ timer: Int) throws(Finding) {
    let delay: Delay = machine.timers[timer].delay
    let time: Milliseconds = try length(of: delay)
    guard time > 0 else { return dueTimers.append(timer) }

    guard deadlines.timers.count < Limits.runningTimers else {
      let message = "more than \(Limits.runningTimers) timers would be running together"
      throw Finding(.limit, message, at: delay.amount.position)
    }
    deadlines = deadlines.starting(timer, for: time)
    step.route.timerStarts.append(Route.TimerStart(timer, for: time))
  }

  private mutating func length(of delay: Delay) throws(Finding) -> Milliseconds {
    if let constant = delay.constant { return constant }

    record(.keep, delay.amount)
    let amount: Value = try evaluator.value(delay.amount)
    guard let time = delay.unit.time(amount) else {
      throw .badTime(amount, delay.unit, code: .outOfRange, at: delay.amount.position)
    }
    return time
  }
}
