import FSMModel

/// The events that a machine is tried with, each with every sample of its arguments.
package struct Alphabet: Sendable {
  private static let mostSamples: Int = 4096

  package private(set) var inputs: [FSMSignal] = []
  /// The parameters, as `event(parameter)`, whose samples may miss some behaviour.
  package private(set) var sampled: [String] = []

  package init(inputs: [FSMSignal]) { self.inputs = inputs }

  /// The machine's own events, with those that an adapter offers and that scenarios spell out.
  package init(_ machine: Machine, offered: [FSMSignal]? = nil, spelled: [FSMSignal] = []) {
    let extras: [String: [FSMSignal]] = Dictionary(grouping: (offered ?? []) + spelled, by: \.name)
    let byTrigger: [Trigger: [Machine.Transition]] = Dictionary(
      grouping: machine.transitions, by: \.trigger)
    for event in machine.events {
      let given: [FSMSignal] = extras[event.name.text] ?? []
      guard
        event.origin == .external || !given.isEmpty || event.origin == .implied && offered == nil
      else { continue }
      if event.parameters.isEmpty {
        // The spec ignores the arguments, but the implementation may not.
        let samples: [FSMSignal] = given.filter { !$0.arguments.isEmpty }
        inputs += samples.count > 1 ? samples : [FSMSignal(event.name.text)]
      } else {
        add(event, of: machine, transitions: byTrigger[.event(event.name.text)] ?? [], given: given)
      }
    }
    inputs =
      (inputs + ((offered ?? []) + spelled).filter { machine.event(named: $0.name) == nil })
      .distinct
  }

  private mutating func add(
    _ event: Machine.Event, of machine: Machine, transitions: [Machine.Transition],
    given: [FSMSignal]
  ) {
    var kept: [Expr] = []
    var stored: [(parameter: Expr, variable: Int)] = []
    for action in transitions.flatMap(\.actions) {
      switch action {
      case .assign(let target, let value):
        kept.append(value)
        stored += target.variables.map { (value, $0) }
      case .raise(let raised): kept += raised.arguments.map(\.value)
      case .emit: break
      }
    }
    let sampler = Sampler(
      tests: transitions.compactMap(\.condition.test) + kept.filter(\.isTest),
      kept: kept.filter { !$0.isTest },
      declared: event.parameters,
      variables: machine.variables)
    let choices: [Sampler.Choice] = event.parameters.map { parameter in
      let holders: Set<Int> = Set(
        stored.filter { $0.parameter.mentions(parameter.name.text) }.map(\.variable))
      return sampler.choose(parameter, hints: Self.constants(comparedWith: holders, in: machine))
    }
    let combinations = Combinations(
      names: event.parameters.map(\.name.text), values: choices.map(\.values))
    for (name, choice) in zip(combinations.names, choices)
    where !choice.isExhaustive || combinations.count > Self.mostSamples {
      sampled.append("\(event.name.text)(\(name))")
    }
    inputs += combinations.upTo(Self.mostSamples).map { FSMSignal(event.name.text, arguments: $0) }
    for sample in given {
      let admitted: [(String, FSMValue)] = event.parameters.compactMap { parameter in
        sample.arguments[parameter.name.text].flatMap(parameter.type.admit).map {
          (parameter.name.text, $0)
        }
      }
      if admitted.count == event.parameters.count {
        inputs.append(FSMSignal(sample.name, arguments: Dictionary(admitted) { $1 }))
      }
    }
  }

  /// A parameter that is stored meets the guards on its variable later.
  private static func constants(comparedWith variables: Set<Int>, in machine: Machine) -> [FSMValue]
  {
    guard !variables.isEmpty else { return [] }
    let invariants: [Expr] = machine.requirements.compactMap {
      if case .always(let test) = $0.form { test } else { nil }
    }
    return (machine.transitions.compactMap(\.condition.test) + invariants).flatMap(\.atoms)
      .filter { !variables.isDisjoint(with: $0.variables) }.flatMap(\.parts).flatMap { part in
        guard case .consult(let rules) = part.form else { return [part] }
        return rules.rules.compactMap(\.test).flatMap(\.parts)
      }.compactMap(\.constant)
  }
}
