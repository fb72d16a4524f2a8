extension Oracle {
  enum SearchResult {
    case found([Expectation])
    case unreachable
    /// The limit was reached first.
    case gaveUp
  }

  /// A shortest series of steps that ends with a wanted one, found breadth-first.
  ///
  /// - Parameters:
  ///   - limit: How many configurations to look at.
  ///   - avoided: Situations that the series must not pass through.
  func search(
    from origins: [ConfigurationID], limit: Int, avoiding avoided: Set<Situation> = [],
    for isWanted: (Expectation) -> Bool
  ) -> SearchResult {
    var queue: [ConfigurationID] = origins
    var seen: Set<ConfigurationID> = Set(origins)
    var arrivals: [ConfigurationID?: Expectation] = [:]

    var head = 0
    while head < min(queue.count, limit) {
      for step in takenSteps(from: queue[head]) where !avoided.contains(step.situation) {
        if isWanted(step) {
          return .found(sequence(first: step) { arrivals[$0.source] }.reversed())
        }
        guard seen.insert(step.target).inserted else { continue }
        arrivals[step.target] = step
        queue.append(step.target)
      }
      head += 1
    }
    return head < queue.count ? .gaveUp : .unreachable
  }

  /// Every step out of a configuration that takes a transition, in the order of the alphabet.
  func takenSteps(from source: ConfigurationID) -> [Expectation] {
    takenStimuli(in: source).flatMap { expectations(for: $0, in: source) }.filter(\.isTaken)
  }

  /// The configurations that a search from the start meets, if it looks at no more than `limit`.
  func nearestConfigurations(limit: Int) -> [ConfigurationID] {
    var reached: [ConfigurationID] = starts.map(\.target)
    _ = search(from: reached, limit: limit) { step in
      reached.append(step.target)
      return false
    }
    return reached.distinct
  }
}

extension Oracle {
  /// How many configurations are searched for the next use of a transition.
  private static let mostSearchedForATransition: Int = 2000

  /// The fewest steps that end by taking a transition.
  func way(from origins: [ConfigurationID], taking transition: Int) -> [Expectation]? {
    let result: SearchResult = search(from: origins, limit: Self.mostSearchedForATransition) {
      step in
      step.step.route.transitions.contains(transition)
    }
    guard case .found(let steps) = result else { return nil }
    return steps
  }
}
