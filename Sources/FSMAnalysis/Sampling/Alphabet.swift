import FSMModel

/// The events that a machine is tried with everywhere, each with every sample of its arguments.
package struct Alphabet: Sendable {
  /// An event whose samples may miss some behaviour, so that its guards have to be solved.
  struct OpenEvent: Sendable {
    let event: Machine.Event
    /// The parameters that are to blame, as `event(parameter)`.
    let sampled: [String]
    /// The event with all its arguments, where it stores them and there are few enough. They are
    /// for the search of the model; tests make do with the samples and what is solved.
    let everyInput: [Signal]?
  }

  /// The most combinations of arguments that one event is tried with.
  private static let mostSamples: Int = 4096
  /// An event is tried with all its arguments only if that cannot come to more steps than this.
  private static let mostSteps: Double = 50_000_000

  package private(set) var inputs: [Signal] = []
  private(set) var openEvents: [OpenEvent] = []

  /// The parameters, as `event(parameter)`, whose samples may miss some behaviour.
  package var sampled: [String] { openEvents.flatMap(\.sampled) }

  package init(inputs: [Signal]) {
    self.inputs = inputs
  }

  /// The machine's own events, with those that an adapter offers and that scenarios spell out.
  package init(_ machine: Machine, offered: [Signal]? = nil, spelled: [Signal] = []) {
    let extras: [Signal] = (offered ?? []) + spelled
    let extrasByName = Dictionary(grouping: extras, by: \.name)
    let transitionsByTrigger = Dictionary(grouping: machine.transitions, by: \.trigger)

    for event in machine.events {
      let name: String = event.name.text
      let given: [Signal] = extrasByName[name] ?? []
      guard !given.isEmpty || event.isSentUnasked(hasOffer: offered != nil) else { continue }

      if event.parameters.isEmpty {
        // The spec ignores the arguments, but the implementation may not.
        let withArguments: [Signal] = given.filter { !$0.arguments.isEmpty }
        let isNumbered: Bool = given.contains { $0.arguments[Signal.sampleLabel] != nil }
        if isNumbered {
          inputs += given
        } else {
          inputs += withArguments.count > 1 ? withArguments : [Signal(name)]
        }
      } else {
        addSamples(
          of: event,
          uses: ParameterUses(in: transitionsByTrigger[.event(name)] ?? [], of: name, in: machine),
          in: machine)
        inputs += event.admitted(given)
      }
    }

    inputs += extras.filter { machine.event(named: $0.name) == nil }
    inputs = inputs.distinct
  }

  private mutating func addSamples(
    of event: Machine.Event, uses: ParameterUses, in machine: Machine
  ) {
    let name: String = event.name.text
    let choices: [Sampler.Choice] = uses.choices(for: event.parameters)
    let combinations = Combinations(
      names: event.parameters.map(\.name.text), values: choices.map(\.values))
    inputs += combinations.upTo(Self.mostSamples).map { Signal(name, arguments: $0) }

    let triesAll: Bool = combinations.count <= Self.mostSamples
    let sampled: [String] = zip(combinations.names, choices)
      .filter { _, choice in !triesAll || !choice.isExhaustive }
      .map { parameter, _ in "\(name)(\(parameter))" }
    guard !sampled.isEmpty else { return }

    let everyInput: [Signal]? =
      uses.keepsArguments ? Self.everyInput(of: event, in: machine) : nil
    openEvents.append(OpenEvent(event: event, sampled: sampled, everyInput: everyInput))
  }

  private static func everyInput(of event: Machine.Event, in machine: Machine) -> [Signal]? {
    let configurations: Double = machine.variables.map(\.declaration.type.valueCount)
      .reduce(Double(machine.states.count), *)
    let affordable = Int(min(Double(mostSamples), mostSteps / configurations))
    return event.everyInput(atMost: affordable)
  }
}

extension Machine.Event {
  /// The event with each combination of arguments, unless there are too many.
  package func everyInput(atMost limit: Int) -> [Signal]? {
    parameters.everyCombination(atMost: limit)?.map { Signal(name.text, arguments: $0) }
  }

  /// Whether tests send it even if no adapter offers it and no scenario spells it out.
  fileprivate func isSentUnasked(hasOffer: Bool) -> Bool {
    switch origin {
    case .external, .answer: true
    case .raised: false
    case .implied: !hasOffer
    }
  }

  /// The signals that fit, with just this event's parameters. Those that would then look alike keep
  /// their other arguments, so that each is sent.
  fileprivate func admitted(_ signals: [Signal]) -> [Signal] {
    let pairs: [(whole: Signal, cut: Signal)] = signals.distinct.compactMap { signal in
      admitted(signal).map { (signal, $0) }
    }
    let alike: [Signal: Int] = Dictionary(pairs.map { ($0.cut, 1) }, uniquingKeysWith: +)

    return pairs.map { whole, cut in
      guard alike[cut] != 1 else { return cut }
      return Signal(cut.name, arguments: whole.arguments.merging(cut.arguments) { $1 })
    }
  }

  /// The signal with just this event's parameters, unless one is missing or does not fit.
  private func admitted(_ signal: Signal) -> Signal? {
    var arguments: [String: Value] = [:]
    for parameter in parameters {
      let name: String = parameter.name.text
      let text: Value? = signal.fields.texts[name].map(Value.string)
      let given: Value? = signal.arguments[name] ?? (Signal.isPart(name) ? .null : nil)
      guard let value = text.flatMap(parameter.type.admit) ?? given.flatMap(parameter.type.admit)
      else { return nil }
      arguments[name] = value
    }
    return Signal(signal.name, arguments: arguments)
  }
}
