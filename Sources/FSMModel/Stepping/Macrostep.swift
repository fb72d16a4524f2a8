/// The one definition of a step: it takes an event, then runs until the machine is at rest.
///
/// This follows the algorithm in appendix D of the W3C's SCXML recommendation, where each set of
/// simultaneous transitions is a microstep. Its parts are in `Macrostep+Selection` (which
/// transitions), `Macrostep+Entry` (which states), `Macrostep+Actions` (what they do),
/// `Macrostep+Deferral` (what waits) and `Macrostep+Background` (timers and calls).
struct Macrostep {
  /// What a step begins with.
  enum Cause {
    case start
    case event(Signal)
    case expiry(timer: Int)
  }

  /// How the microsteps that need no new event ended.
  private enum Ending {
    case atRest
    /// Free choices led back to an earlier moment. Other choices may yet lead out.
    case backAtEarlierMoment
  }

  /// Everything that decides how a step goes on, apart from free choices.
  private struct Moment: Hashable {
    let configuration: Configuration
    let queue: ArraySlice<Signal>
    let dueTimers: [Int]

    /// Whether the two might be equal if the variables had other values.
    func resembles(_ other: Moment) -> Bool {
      configuration.leaves == other.configuration.leaves && queue == other.queue
    }
  }

  /// A queue this long is one that keeps growing, which the count of microsteps catches. Moments
  /// with such a queue are not worth remembering.
  private static let longQueue: Int = 16
  /// How many of the last transitions are taken to show where an endless loop is.
  private static let loopSample: Int = 8

  let machine: Machine
  /// Holds the variables and the active states.
  var evaluator: Evaluator
  /// What each history state remembers.
  var history: [[Int]]
  /// The events that have been raised, and not yet taken. Each one's index is its number.
  var queue: ArraySlice<Signal> = []
  /// The event that is being taken.
  var argumentOwner: StepTrace.ArgumentOwner = .sent
  /// The events that are kept for later, oldest first.
  var deferred: [Signal]
  var deadlines: Deadlines
  /// The timers that were started with no time to run. They run out in this step.
  var dueTimers: [Int] = []
  /// The timer whose transitions are being looked for, in place of an event's.
  var expiringTimer: Int?
  var liveCalls: [Int]
  /// The step so far. Until the machine is at rest, it has the configuration that it started from.
  var step: Step
  var choices: Choices
  /// The looks and the data work so far, if those are wanted.
  var trace: StepTrace?
  /// With one, guards are not evaluated and actions are not performed.
  var dryRun: DryRun?

  init(_ machine: Machine, from configuration: Configuration, choices: Choices) {
    self.machine = machine
    self.choices = choices
    evaluator = machine.evaluator(in: configuration)
    history = configuration.history
    deferred = configuration.deferred
    deadlines = configuration.deadlines
    liveCalls = configuration.liveCalls
    step = Step(configuration: configuration)
  }

  var states: StateTree { machine.states }

  /// The innermost active states.
  var leaves: [Int] { evaluator.active.filter { machine.states[$0].isLeaf } }

  private var configuration: Configuration {
    var configuration = Configuration(
      leaves: leaves, history: history, values: evaluator.values, deferred: deferred)
    if !machine.isFinished(configuration.leaves) {
      configuration.deadlines = deadlines
      configuration.liveCalls = liveCalls
    }
    return configuration
  }

  /// Runs the whole step. There is none where the choices made went round in a circle.
  mutating func run(on cause: Cause) -> Step? {
    guard admit(cause) else { return Step(configuration: step.configuration, isImpossible: true) }

    do {
      if case .event(let event) = cause, try isExcluded(event) {
        return stopped(at: .exclusion(event: event.name))
      }
      if try begin(with: cause) {
        guard try settle() == .atRest else { return nil }
        if !cause.isStart, let bound = boundPassed { return stopped(at: bound) }
        step.configuration = configuration
      }
    } catch {
      return failed(with: error)
    }

    step.route.rules = evaluator.consulted
    return step
  }

  /// The step so far, ended by a fault.
  func failed(with fault: Finding) -> Step {
    var failed: Step = step
    failed.fault = fault
    failed.route.rules = evaluator.consulted
    return failed
  }

  private mutating func isExcluded(_ event: Signal) throws(Finding) -> Bool {
    look(.reactions(to: event.name))
    for exclusion in machine.exclusions
    where exclusion.event == event.name && evaluator.active.contains(exclusion.state) {
      evaluator.arguments = event.arguments
      if try holds(exclusion.condition) { return true }
    }
    return false
  }

  /// The bound that the step has gone beyond, if any.
  private var boundPassed: Bound? {
    if deferred.count > Limits.deferredEvents { return .deferredEvents }

    let tooLong: Int? = machine.lists.first { variable in
      machine.variables[variable].declaration.type.isBeyondMax(evaluator.values[variable])
    }
    return tooLong.map(Bound.length)
  }

  /// A step that changes nothing, in place of one that tests and searches do not take.
  private func stopped(at bound: Bound) -> Step {
    Step(configuration: step.configuration, bound: bound)
  }

  /// The finding for a step that does not come to rest.
  var endlessLoop: Finding {
    let recent: [Int] = step.route.transitions.suffix(Self.loopSample).distinct
    let loop: [Machine.Transition] = recent.map { machine.transitions[$0] }
    let sources: [String] = loop.map { Spelling.cited(states.name(of: $0.source)) }
    let names: String = sources.distinct.joined(separator: ", ")

    let message = "transitions that need no new event go on for ever, through \(names)"
    return Finding(.autoLoop, message, at: loop.last?.position ?? machine.name.position)
  }

  /// Takes the first microstep, and returns whether there was one to take.
  mutating func begin(with cause: Cause) throws(Finding) -> Bool {
    switch cause {
    case .start:
      try enterInitialStates()
    case .event(let event):
      let selected: [Int] = try select(on: event)
      if isDeferred(event, despite: selected) {
        deferred.append(event)
        step.isDeferred = true
        return true
      }
      guard !selected.isEmpty else { return step.isInevitable }
      try take(selected)
    case .expiry(let timer):
      try take(select(onExpiryOf: timer))
    }
    return true
  }

  /// Takes microsteps for as long as there are any that need no new event.
  private mutating func settle() throws(Finding) -> Ending {
    guard machine.passesThrough, !step.isDeferred else { return .atRest }

    var choicesMade: [Moment: Int] = [:]
    var hasIdled = false
    for _ in 0..<Limits.microsteps {
      guard queue.count < Limits.microsteps else { break }

      let selected: [Int] = try selectWithoutNewEvent(triesAuto: !hasIdled)
      guard !selected.isEmpty else { return .atRest }
      try take(selected)

      hasIdled = selected.allSatisfy { machine.transitions[$0].isTakenOnce }
      guard queue.count < Self.longQueue, !hasIdled else { continue }
      let moment = Moment(configuration: configuration, queue: queue, dueTimers: dueTimers)
      if trace?.isComplete == true, choices.made > 0,
        choicesMade.keys.contains(where: moment.resembles)
      {
        trace?.isComplete = false
      }
      if let madeByLastVisit = choicesMade.updateValue(choices.made, forKey: moment) {
        // With no free choice on the way round, there is no way out.
        guard choices.made > madeByLastVisit else { break }
        return .backAtEarlierMoment
      }
    }
    throw endlessLoop
  }

  /// The `auto` transitions, or else those of the first raised event, deferred event or due timer
  /// that sets any off.
  private mutating func selectWithoutNewEvent(triesAuto: Bool) throws(Finding) -> [Int] {
    var selected: [Int] = triesAuto ? try select(on: nil) : []
    while selected.isEmpty, let raised = queue.popFirst() {
      argumentOwner = .raised(number: queue.startIndex - 1)
      selected = try select(on: raised)
      if isDeferred(raised, despite: selected) {
        deferred.append(raised)
        selected = []
      }
    }
    if selected.isEmpty { selected = try selectForDeferredEvent() }

    while selected.isEmpty, !dueTimers.isEmpty {
      selected = try select(onExpiryOf: dueTimers.removeFirst())
    }
    return selected
  }
}

extension Macrostep.Cause {
  init(_ input: Signal) {
    self = input.expiringTimer.map(Self.expiry) ?? .event(input)
  }

  fileprivate var isStart: Bool {
    guard case .start = self else { return false }
    return true
  }
}
