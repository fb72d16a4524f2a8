import FSMAnalysis
import FSMModel

/// Says what a machine should do. It remembers, so that a step that tests repeat is worked out once.
final class Oracle {
  /// What is known of one configuration.
  private struct Entry {
    let stateNames: [String]
    var takenStimuli: [Stimulus]?
  }

  /// The first configurations and events have a table, which is several times as fast as hashing.
  private static let mostTableRows: Int = 16_384
  private static let mostTableColumns: Int = 64
  private static let mostReachable: Int = 20_000

  let machine: Machine
  /// The stimuli that generated tests draw on, in the order of the inputs. Scenarios may add more.
  let alphabet: [Stimulus]
  /// Every way in which the machine can start.
  private(set) var starts: [Expectation] = []
  /// The configurations that the spec can reach, or the nearest of them.
  private(set) lazy var reachableConfigurations: [ConfigurationID] =
    nearestConfigurations(limit: Self.mostReachable)

  private let solvedEvents: (Configuration) -> [Signal]
  let offer: SubjectOffer?
  /// The events that tests were kept from sending, as the adapter cannot make them.
  private(set) var withheld: [Signal] = []
  private var events: EventCatalog
  /// The places in the alphabet of each event's samples.
  private let samples: [String: [Int]]
  private let configurations: Numbering<Configuration> = .init()
  private var entries: [Entry] = []
  private var expectationCount: Int = 0
  private let tableColumns: Int
  private var table: [[Expectation]?] = []
  private var beyondTable: [Situation: [Expectation]] = [:]

  /// - Parameters:
  ///   - solvedEvents: Gives the events, beside the inputs, to try in a configuration.
  ///   - offer: Says which of those the adapter can make. Any other counts as excluded.
  init(
    _ machine: Machine, inputs: [Signal],
    solvedEvents: @escaping (Configuration) -> [Signal] = { _ in [] },
    offer: SubjectOffer? = nil
  ) {
    var events = EventCatalog()
    self.solvedEvents = solvedEvents
    self.offer = offer
    self.machine = machine
    alphabet = inputs.map { events.sending($0) }
    self.events = events
    samples = Dictionary(grouping: inputs.indices) { inputs[$0].name }
    tableColumns = min(inputs.count, Self.mostTableColumns)

    let start = Situation(configuration: nil, stimulus: .start)
    starts = machine.starts().map { step in
      expectation(of: step, in: start, standing: step.fault == nil ? .taken : .faulty)
    }
  }

  /// Where a machine with no choices starts.
  var initial: ConfigurationID { starts[0].target }

  /// The events of which tests may send any arguments, and the alphabet has only some.
  var openEvents: [Machine.Event] {
    machine.events.filter { event in
      samples[event.name.text] != nil
        && event.parameters.contains { $0.type.allValues == nil }
        && offer?.limitedToSamples.contains(event.name.text) != true
    }
  }

  subscript(id: ConfigurationID) -> Configuration { configurations[id.number] }

  func id(of configuration: Configuration) -> ConfigurationID {
    let id = ConfigurationID(number: configurations.number(configuration))
    if id.number == entries.count {
      entries.append(Entry(stateNames: configuration.leaves.map(machine.states.name)))
    }
    return id
  }

  /// The stimuli that were solved for a configuration, which tests try there beside the alphabet.
  func solvedStimuli(in source: ConfigurationID) -> [Stimulus] {
    solvedEvents(self[source]).map(sending)
  }

  /// The first of the configurations that have turned up so far.
  func knownConfigurations(limit: Int) -> [ConfigurationID] {
    (0..<min(limit, configurations.count)).map(ConfigurationID.init)
  }

  /// The stimulus that sends an event.
  func sending(_ event: Signal) -> Stimulus {
    events.sending(event)
  }

  /// Every way in which a stimulus may turn out.
  func expectations(for stimulus: Stimulus, in source: ConfigurationID) -> [Expectation] {
    switch stimulus {
    case .start: starts
    case .send(let event): expectations(sending: event, in: source)
    case .evaluate: []
    }
  }

  /// The one way in which a stimulus must turn out, where the spec leaves no choice and no doubt.
  func soleExpectation(for stimulus: Stimulus, in source: ConfigurationID) -> Expectation? {
    let all: [Expectation] = expectations(for: stimulus, in: source)
    return all.count == 1 && all[0].isSpecified ? all[0] : nil
  }

  /// The stimuli of the alphabet, and those that were solved for, that some transition takes; the
  /// answers to live calls; and the wait for the next deadline.
  func takenStimuli(in source: ConfigurationID) -> [Stimulus] {
    if let known = entries[source.number].takenStimuli { return known }

    let answers: [Answer] = self[source].liveCalls.flatMap {
      Answer.all(to: machine.calls[$0].name)
    }
    let waits: [Stimulus] = self[source].deadlines.next.map { [sending(.wait($0))] } ?? []
    let triggers: [Trigger] =
      machine.triggers(in: self[source].leaves) + answers.map { .event($0.event) }
    let candidates: [Int] = triggers.distinct.flatMap(samples(matching:)).distinct.sorted()
    let taken: [Stimulus] = (candidates.map { alphabet[$0] } + solvedStimuli(in: source) + waits)
      .distinct
      .filter { expectations(for: $0, in: source).contains(where: \.isTaken) }

    entries[source.number].takenStimuli = taken
    return taken
  }

  /// The first way in which a stimulus may turn out, if tests may send it.
  func firstExpectation(for stimulus: Stimulus, in source: ConfigurationID) -> Expectation? {
    let all: [Expectation] = expectations(for: stimulus, in: source)
    return all.allSatisfy(\.isSpecified) ? all.first : nil
  }

  /// A step that the spec does not cover, taken to have led to a configuration.
  func unspecifiedStep(_ original: Expectation, to target: ConfigurationID) -> Expectation {
    var step: Step = original.step
    step.configuration = self[target]
    step.route = Route()
    step.outputs = []
    step.fault = nil
    return expectation(of: step, in: original.situation, standing: .excluded)
  }

  private func samples(matching trigger: Trigger) -> [Int] {
    if case .event(let name) = trigger { return samples[name] ?? [] }
    return samples.filter { trigger.matches($0.key) }.flatMap(\.value)
  }

  private func expectations(
    sending event: NumberedEvent, in source: ConfigurationID
  ) -> [Expectation] {
    guard event.number < tableColumns, source.number < Self.mostTableRows else {
      let situation = Situation(configuration: source, stimulus: .send(event))
      let all: [Expectation] = beyondTable[situation] ?? workOut(event, in: source)
      beyondTable[situation] = all
      return all
    }

    let cell: Int = source.number * tableColumns + event.number
    if cell < table.count, let known = table[cell] { return known }

    let all: [Expectation] = workOut(event, in: source)
    table.grow(toInclude: cell, with: nil)
    table[cell] = all
    return all
  }

  private func workOut(_ event: NumberedEvent, in source: ConfigurationID) -> [Expectation] {
    let configuration: Configuration = self[source]
    let situation = Situation(configuration: source, stimulus: .send(event))
    let policy: UnhandledPolicy = machine.policy(for: event.signal.name, in: configuration)

    // The spec answers for its own samples, but cannot say which parts go together.
    let hasParts: Bool = event.signal.arguments.contains { label, value in
      Signal.isPart(label) || value.elements != nil
    }
    let isMadeUp: Bool = event.number >= alphabet.count || hasParts
    let isWithheld: Bool =
      isMadeUp && event.signal.kind == .named && offer?.canMake(event.signal) == false
    if isWithheld { withheld.append(event.signal) }

    return machine.steps(from: configuration, onForeign: event.signal).map { step in
      let standing: Expectation.Standing = Self.standing(of: step, under: policy)
      return expectation(of: step, in: situation, standing: isWithheld ? .excluded : standing)
    }
  }

  private static func standing(
    of step: Step, under policy: UnhandledPolicy
  ) -> Expectation.Standing {
    if step.fault != nil { return .faulty }
    if step.bound != nil || step.isImpossible { return .excluded }
    if step.isHandled { return .taken }
    return switch policy {
    case .rejected: .rejected
    case .ignored: .ignored
    case .unspecified: .excluded
    }
  }

  private func expectation(
    of step: Step, in situation: Situation, standing: Expectation.Standing
  ) -> Expectation {
    let target: ConfigurationID = id(of: step.configuration)
    defer { expectationCount += 1 }
    return Expectation(
      number: expectationCount, situation: situation, target: target, step: step,
      standing: standing, stateNames: entries[target.number].stateNames)
  }
}
