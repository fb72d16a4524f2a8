// Which events wait, and when their turn comes.
extension Macrostep {
  /// Whether an active state keeps an event for later.
  ///
  /// As in UML, that wins over the transitions of its ancestors, and of `*`. It gives way to the
  /// state's own, to those inside it and to those of other regions.
  func isDeferred(_ event: Signal, despite selected: [Int]) -> Bool {
    guard machine.defers else { return false }

    return evaluator.active.contains { state in
      states[state].deferred.contains(event.name)
        && selected.allSatisfy { index in
          let transition: Machine.Transition = machine.transitions[index]
          return transition.wildcard != nil || states.contains(state, in: transition.source)
        }
    }
  }

  /// The transitions of the oldest event that is no longer deferred and sets any off. One that sets
  /// none off is dropped.
  mutating func selectForDeferredEvent() throws(Finding) -> [Int] {
    var place = 0
    while place < deferred.count {
      argumentOwner = .deferred
      let selected: [Int] = try select(on: deferred[place])
      guard !isDeferred(deferred[place], despite: selected) else {
        place += 1
        continue
      }

      deferred.remove(at: place)
      if !selected.isEmpty { return selected }
    }
    return []
  }
}
