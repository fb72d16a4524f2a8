import FSMModel

/// The events that a machine is tried with, each with every sample of its arguments.
package struct Alphabet: Sendable {
  /// The most combinations of arguments that one event is tried with.
  private static let mostSamples: Int = 4096

  package private(set) var inputs: [FSMSignal] = []
  /// The parameters, as `event(parameter)`, whose samples may miss some behaviour.
  package private(set) var sampled: [String] = []

  package init(inputs: [FSMSignal]) {
    self.inputs = inputs
  }

  /// The machine's own events, with those that an adapter offers and that scenarios spell out.
  package init(_ machine: Machine, offered: [FSMSignal]? = nil, spelled: [FSMSignal] = []) {
    let extras: [FSMSignal] = (offered ?? []) + spelled
    let extrasByName = Dictionary(grouping: extras, by: \.name)
    let transitionsByTrigger = Dictionary(grouping: machine.transitions, by: \.trigger)

    for event in machine.events {
      let name: String = event.name.text
      let given: [FSMSignal] = extrasByName[name] ?? []
      guard !given.isEmpty || event.isSentUnasked(hasOffer: offered != nil) else { continue }

      if event.parameters.isEmpty {
        // The spec ignores the arguments, but the implementation may not.
        let withArguments: [FSMSignal] = given.filter { !$0.arguments.isEmpty }
        inputs += withArguments.count > 1 ? withArguments : [FSMSignal(name)]
      } else {
        let uses = ParameterUses(in: transitionsByTrigger[.event(name)] ?? [], of: machine)
        addSamples(of: event, from: uses.choices(for: event.parameters))
        inputs += given.compactMap(event.admitted)
      }
    }

    inputs += extras.filter { machine.event(named: $0.name) == nil }
    inputs = inputs.distinct
  }

  private mutating func addSamples(of event: Machine.Event, from choices: [Sampler.Choice]) {
    let name: String = event.name.text
    let combinations = Combinations(
      names: event.parameters.map(\.name.text), values: choices.map(\.values))
    inputs += combinations.upTo(Self.mostSamples).map { FSMSignal(name, arguments: $0) }

    let triesAll: Bool = combinations.count <= Self.mostSamples
    for (parameter, choice) in zip(combinations.names, choices) {
      if triesAll, choice.isExhaustive { continue }
      sampled.append("\(name)(\(parameter))")
    }
  }
}

extension Machine.Event {
  /// Whether tests send it even if no adapter offers it and no scenario spells it out.
  fileprivate func isSentUnasked(hasOffer: Bool) -> Bool {
    switch origin {
    case .external: true
    case .raised: false
    case .implied: !hasOffer
    }
  }

  /// The signal with just this event's parameters, unless one is missing or does not fit.
  fileprivate func admitted(_ signal: FSMSignal) -> FSMSignal? {
    var arguments: [String: FSMValue] = [:]
    for parameter in parameters {
      let name: String = parameter.name.text
      guard let value = signal.arguments[name].flatMap(parameter.type.admit) else { return nil }
      arguments[name] = value
    }
    return FSMSignal(signal.name, arguments: arguments)
  }
}
