import FSMModel

/// Seeded walks that mostly follow transitions, for faults that need an odd history.
///
/// In a walk over all events, those that undo something keep anything from building up. So every
/// other walk prefers a random half of them (Groce and others, "Swarm testing", 2012), and now and
/// then one is very long. Half the time, an event with many possible arguments gets random ones.
struct RandomWalks {
  private static let eventsForEachTransition: Int = 50
  private static let eventsInAll: ClosedRange<Int> = 5000...100_000
  /// At least one event in this many of the budget is kept from the walks.
  private static let budgetShare: Int = 4
  private static let lengthForEachState: Int = 4
  private static let lengths: ClosedRange<Int> = 50...1000
  /// The length of each walk in turn, as a multiple of the ordinary one.
  private static let lengthFactors: [Int] = [1, 4, 1, 4, 1, 4, 1, 4, 40, 4, 1, 4, 1, 20]
  /// The events that are planned at a time, so that a large budget needs no large memory.
  private static let eventsInAPlan: Int = 100_000
  /// One event in this many is picked from all, whether or not a transition takes it.
  private static let strayOdds: Int = 8
  /// One step in this many is a wait that ends before any deadline, and one a stale answer.
  private static let interludeOdds: Int = 6
  /// Where no transition takes anything, a walk ends at one event in this many.
  private static let endingOdds: Int = 3
  /// Among more stimuli than this, an event's name is picked first and then one of its samples.
  private static let mostPickedEvenly: Int = 16
  /// How often a walk picks again to get an event that it prefers.
  private static let mostPicks: Int = 8
  /// Each event with new arguments is remembered, so there may be only so many.
  private static let mostRandomEvents: Int = 50_000

  /// The events that the walks may still send.
  var eventsLeft: Int
  private let ordinaryLength: Int
  private let oracle: Oracle
  private let isAsynchronous: Bool
  private var random: SeededRandom
  private var count: Int = 0
  private var randomEventsLeft: Int = Self.mostRandomEvents
  /// By the name of each event that can be given random arguments, its parameters.
  private let openParameters: [String: [TypedName]]
  /// A bit for each name of an event that this walk prefers.
  private var preferred: UInt64 = .max

  init(_ oracle: Oracle, options: CheckOptions) {
    let machine: Machine = oracle.machine
    let usual: Int = Self.eventsInAll.clamp(
      Self.eventsForEachTransition * machine.transitions.count)

    self.oracle = oracle
    isAsynchronous = machine.isAsynchronous
    openParameters = Dictionary(
      uniqueKeysWithValues: oracle.openEvents.map { ($0.name.text, $0.parameters) })
    random = SeededRandom(seed: options.seed)
    eventsLeft = min(options.walkEvents ?? usual, options.budget / Self.budgetShare)
    ordinaryLength = Self.lengths.clamp(Self.lengthForEachState * machine.states.count)
  }

  /// Begins another walk and returns its length, unless they are over.
  mutating func begin() -> Int? {
    guard eventsLeft > 0, !oracle.alphabet.isEmpty else { return nil }
    defer { count += 1 }

    preferred = count.isMultiple(of: 2) ? .max : random.next()
    return min(eventsLeft, ordinaryLength * Self.lengthFactors[count % Self.lengthFactors.count])
  }

  /// The next stimulus, or `nil` to end the walk.
  mutating func next(in configuration: ConfigurationID) -> Stimulus? {
    if isAsynchronous, let interlude = waitOrStaleAnswer(in: configuration) { return interlude }

    let taken: [Stimulus] = oracle.takenStimuli(in: configuration)
    if taken.isEmpty {
      return random.below(Self.endingOdds) == 0 ? nil : pick(from: oracle.alphabet)
    }

    let candidates: [Stimulus] = random.below(Self.strayOdds) == 0 ? oracle.alphabet : taken
    var stimulus: Stimulus = pick(from: candidates)
    for _ in 1..<Self.mostPicks where !isPreferred(stimulus) {
      stimulus = pick(from: candidates)
    }
    return withRandomArguments(stimulus) ?? stimulus
  }

  /// Some more walks, for a machine whose spec leaves no choices. There are none once they are over.
  mutating func plan() -> [Path] {
    var walks: [Path] = []
    let last: Int = eventsLeft - Self.eventsInAPlan
    while eventsLeft > last, let length = begin() {
      let walk: Path = walk(ofAtMost: length)
      walks.append(walk)
      // A walk with no events is counted as one, so that they still come to an end.
      eventsLeft -= max(1, walk.count - 1)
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

  private mutating func waitOrStaleAnswer(in configuration: ConfigurationID) -> Stimulus? {
    let machine: Machine = oracle.machine

    switch random.below(Self.interludeOdds) {
    case 0 where !machine.timers.isEmpty && randomEventsLeft > 0:
      let timeLeft: Milliseconds = oracle[configuration].deadlines.next ?? TimeUnit.s.length
      randomEventsLeft -= 1
      return random.pick([1, timeLeft / 2, timeLeft - 1].filter { $0 > 0 }).map {
        oracle.sending(.wait($0))
      }
    case 1:
      let answer: Answer? = random.pick(machine.calls).flatMap {
        random.pick(Answer.all(to: $0.name))
      }
      return answer.map { oracle.sending(.stale($0.event, place: 1 + random.below(2))) }
    default:
      return nil
    }
  }

  /// An event with many samples is to be no likelier than one with few.
  private mutating func pick(from stimuli: [Stimulus]) -> Stimulus {
    guard stimuli.count > Self.mostPickedEvenly else { return stimuli[random.below(stimuli.count)] }

    let name: Int? = random.pick(stimuli.compactMap(\.nameNumber).distinct)
    return random.pick(stimuli.filter { $0.nameNumber == name }) ?? stimuli[0]
  }

  private mutating func withRandomArguments(_ stimulus: Stimulus) -> Stimulus? {
    guard !openParameters.isEmpty, randomEventsLeft > 0, case .send(let event) = stimulus,
      let parameters = openParameters[event.signal.name], random.below(2) == 0
    else { return nil }

    var signal: Signal = event.signal
    for parameter in parameters where parameters.count == 1 || random.below(2) == 0 {
      let usual: Value = signal.arguments[parameter.name.text] ?? .null
      signal.arguments[parameter.name.text] = parameter.type.randomValue(for: usual, using: &random)
    }
    randomEventsLeft -= 1
    return oracle.sending(signal)
  }

  private func isPreferred(_ stimulus: Stimulus) -> Bool {
    preferred &>> UInt64(stimulus.nameNumber ?? 0) & 1 == 1
  }
}

extension Stimulus {
  fileprivate var nameNumber: Int? {
    guard case .send(let event) = self else { return nil }
    return event.nameNumber
  }
}

extension ClosedRange {
  fileprivate func clamp(_ value: Bound) -> Bound {
    Swift.min(upperBound, Swift.max(lowerBound, value))
  }
}
