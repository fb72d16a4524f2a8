import FSMModel

/// Groups the failures of one machine by the faults that cause them.
struct FaultLog {
  /// Past these, more tests would tell nobody anything, or would take too long.
  static let mostFaults: Int = 25
  private static let mostCrashes: Int = 200
  private static let mostHangs: Int = 3
  /// How many of a fault's other failures are kept, to say where else it shows.
  private static let mostElsewhere: Int = 500

  private(set) var faults: [Fault] = []
  /// Situations that are known to fail, which later tests go round or stop at.
  private(set) var broken: Set<Situation> = []
  /// Whether the spec leaves no choices. Only then can a failure be replayed and traced back.
  let isDeterministic: Bool
  private let machine: Machine
  private var breakdowns: [Breakdown.Kind: Int] = [:]

  init(for machine: Machine, isDeterministic: Bool) {
    self.machine = machine
    self.isDeterministic = isDeterministic
  }

  var hasHungOften: Bool { breakdowns[.hung, default: 0] >= Self.mostHangs }

  /// Whether testing should stop.
  var isFull: Bool {
    faults.count >= Self.mostFaults
      || breakdowns[.died, default: 0] >= Self.mostCrashes
      || hasHungOften
      || faults.contains { $0.failure.expected.stimulus.isStart }
  }

  func key(of failure: Failure) -> FaultKey {
    if isDeterministic, failure.callDifference == nil, let reply = failure.reply,
      reply.states == nil
    {
      return .hidden
    }
    return FaultKey(failure, of: machine)
  }

  /// Adds a failure to the known fault that explains it, and returns that fault's index.
  mutating func attribute(_ failure: Failure) -> Int? {
    let key: FaultKey = key(of: failure)
    let situations: Set<Situation> = Set(
      (failure.earlierSteps + [failure.expected]).map(\.situation))
    guard let index = indexOfFault(key, among: situations) else { return nil }

    if key == .hidden {
      faults[index].suspects.formIntersection(situations)
    }

    let isNewPlace: Bool = key != .hidden && !broken.contains(failure.expected.situation)
    if failure.length < faults[index].failure.length, faults[index].otherResult == nil {
      faults[index].elsewhere.append(faults[index].failure)
      faults[index].failure = failure
    } else if isNewPlace, faults[index].elsewhere.count < Self.mostElsewhere {
      faults[index].elsewhere.append(failure)
    }

    count(failure, as: failure.breakdown)
    return index
  }

  /// Adds the fault that the investigation of a failure found, and returns its index.
  mutating func add(_ fault: Fault, foundAs failure: Failure) -> Int {
    count(failure, as: failure.breakdown ?? fault.failure.breakdown)

    // Shrinking may have led to a fault that is already known.
    if let known = indexOfFault(fault.key, among: fault.suspects) { return known }
    faults.append(fault)
    return faults.count - 1
  }

  /// Adds a race, unless it is known, and returns its index. Other schedules may still go well there.
  mutating func add(race: Fault) -> Int {
    if let known = faults.firstIndex(where: { $0.key == race.key }) { return known }
    faults.append(race)
    return faults.count - 1
  }

  mutating func note(_ scenario: Name?, failedBy index: Int) {
    guard let scenario else { return }
    faults[index].scenarios.append(scenario.text)
  }

  private func indexOfFault(_ key: FaultKey, among situations: Set<Situation>) -> Int? {
    faults.firstIndex { fault in
      key == .hidden ? !fault.suspects.isDisjoint(with: situations) : fault.key == key
    }
  }

  private mutating func count(_ failure: Failure, as breakdown: Breakdown?) {
    if let breakdown {
      breakdowns[breakdown.kind, default: 0] += 1
    }
    // Whether time or a stale answer does harm depends on what came before.
    let dependsOnHistory: Bool =
      failure.expected.stimulus.isWait || failure.expected.stimulus.event?.isStale == true
    if key(of: failure) != .hidden, !dependsOnHistory {
      broken.insert(failure.expected.situation)
    }
  }
}
