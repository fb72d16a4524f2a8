import FSMModel

/// Seeded walks that mostly follow transitions, for faults that show only the second time round.
struct RandomWalks {
  private static let eventsForEachTransition: Int = 50
  private static let eventsInAll: ClosedRange<Int> = 4000...100_000
  /// Walks get at most one event in this many of the budget.
  private static let budgetShare: Int = 4
  private static let lengthForEachState: Int = 4
  private static let lengths: ClosedRange<Int> = 50...1000
  /// One event in this many is picked from all, whether or not a transition takes it.
  private static let strayOdds: Int = 8
  /// Where no transition takes anything, a walk ends at one event in this many.
  private static let endingOdds: Int = 3
  /// Among more stimuli than this, an event's name is picked first and then one of its samples.
  private static let mostPickedEvenly: Int = 16

  /// The events that all the walks may send.
  let eventCount: Int
  /// The events of one walk.
  let length: Int
  private let oracle: Oracle
  private var random: SeededRandom

  init(_ oracle: Oracle, options: CheckOptions) {
    let machine: Machine = oracle.machine
    let usual: Int = Self.eventsInAll.clamp(
      Self.eventsForEachTransition * machine.transitions.count)
    let allowed: Int = min(options.walkEvents ?? usual, options.budget / Self.budgetShare)

    self.oracle = oracle
    random = SeededRandom(seed: options.seed)
    eventCount = oracle.alphabet.isEmpty ? 0 : allowed
    length = Self.lengths.clamp(Self.lengthForEachState * machine.states.count)
  }

  /// The next stimulus, or `nil` to end the walk.
  mutating func next(in configuration: ConfigurationID) -> Stimulus? {
    let taken: [Stimulus] = oracle.takenStimuli(in: configuration)
    if taken.isEmpty {
      return random.below(Self.endingOdds) == 0 ? nil : random.pick(oracle.alphabet)
    }
    if random.below(Self.strayOdds) == 0 {
      return oracle.alphabet[random.below(oracle.alphabet.count)]
    }
    if taken.count <= Self.mostPickedEvenly {
      return taken[random.below(taken.count)]
    }

    // An event with many samples is to be no likelier than one with few.
    let name: String? = random.pick(taken.events.map(\.name).distinct)
    return random.pick(taken.filter { $0.event?.name == name })
  }

  /// All the walks, for a machine whose spec leaves no choices.
  mutating func plan() -> [Path] {
    var walks: [Path] = []
    var left: Int = eventCount
    while left > 0 {
      let walk: Path = walk(ofAtMost: min(length, left))
      let events: Int = walk.count - 1
      if events > 0 { walks.append(walk) }
      left -= max(1, events)
    }
    return walks
  }

  private mutating func walk(ofAtMost events: Int) -> Path {
    var path: Path = [.start]
    path.reserveCapacity(events + 1)

    var configuration: ConfigurationID = oracle.initial
    for _ in 0..<events {
      guard let stimulus = next(in: configuration) else { break }
      guard let step = oracle.soleExpectation(for: stimulus, in: configuration) else { continue }
      path.append(stimulus)
      configuration = step.target
    }
    return path
  }
}

extension ClosedRange {
  fileprivate func clamp(_ value: Bound) -> Bound {
    Swift.min(upperBound, Swift.max(lowerBound, value))
  }
}
