extension MachineBuilder {
  /// Adds a part's calls, and the timers of its `timer` lines. Returns the part with those timers.
  func addDeclaredTimersAndCalls(of part: MachinePart) -> MachinePart {
    for (state, written) in zip(part.placed, part.spec.states) {
      for call in written.calls {
        attempt { try add(call, to: state, in: part) }
      }
    }
    for line in part.spec.calls {
      attempt { try add(line.call, to: owner(line.state, in: part), in: part) }
    }

    var timed: MachinePart = part
    for line in part.spec.timers {
      attempt { timed.timersByEvent[line.event.text, default: []].append(try add(line, in: part)) }
    }
    return timed
  }

  private func owner(_ mention: StateReference?, in part: MachinePart) throws -> Int {
    try mention.map { try resolve($0, in: part) } ?? part.root
  }

  // MARK: Timers

  func resolve(_ delay: Delay, in part: MachinePart) throws -> Delay {
    guard let amount = delay.amount.constant, amount.number != nil else {
      return Delay(try part.checker.require(.int, delay.amount), delay.unit)
    }
    guard delay.constant != nil else {
      throw Finding.badTime(amount, delay.unit, code: .type, at: delay.amount.position)
    }
    return delay
  }

  /// The arrows that leave one state after the same delay share a timer, so `else` can choose.
  func timer(of state: Int, after delay: Delay) -> Int {
    let known: Int? = tree[state].timers.first { timers[$0].delay.isAsLong(as: delay) }
    return known ?? addTimer(to: state, after: delay)
  }

  /// The trigger of a transition whose event these timers stand for, if there are any.
  func trigger(of declared: [Int], from source: Int) -> Trigger? {
    let own: Int? = declared.first { tree.isAtOrInside(source, timers[$0].state) }
    return (own ?? declared.first).map { .after(timers[$0].delay.description) }
  }

  private func add(_ line: TimerSpec, in part: MachinePart) throws -> Int {
    let named: [String] = part.spec.transitions.flatMap(\.triggers).compactMap(\.trigger.name)
    guard named.contains(line.event.text) else {
      throw Finding.unknown("event", line.event, among: named)
    }
    return addTimer(to: try owner(line.state, in: part), after: try resolve(line.delay, in: part))
  }

  private func addTimer(to state: Int, after delay: Delay) -> Int {
    tree.nodes[state].timers.append(timers.count)
    timers.append(Machine.Timer(state: state, delay: delay))
    return timers.count - 1
  }

  // MARK: Calls

  private func add(_ call: SignalTemplate, to state: Int, in part: MachinePart) throws {
    let name: Name = call.name
    guard tree[state].kind.mayHoldStates else {
      let cause = "\(tree[state].name.cited) is a \(tree[state].kind.rawValue) state"
      throw Finding(.type, "\(cause), so it cannot wait for an answer", at: name.position)
    }

    let rival: Machine.Call? = calls.first { other in
      other.name == name.text && canBeActiveTogether(other.state, state)
    }
    if let rival {
      let message = """
        \(name.cited) may still be awaited by \(tree[rival.state].name.cited), so an answer could \
        be for either call; give one of them another name
        """
      throw Finding(.type, message, at: name.position)
    }

    try events.noteCall(name)
    tree.nodes[state].calls.append(calls.count)
    calls.append(Machine.Call(state: state, template: try part.checker.template(call)))
  }

  private func canBeActiveTogether(_ one: Int, _ other: Int) -> Bool {
    tree.isAtOrInside(one, other) || tree.isAtOrInside(other, one)
      || areInDifferentRegions(one, other)
  }
}

extension MachinePart {
  func timers(standingFor trigger: Trigger) -> [Int] {
    trigger.name.flatMap { timersByEvent[$0] } ?? []
  }
}
