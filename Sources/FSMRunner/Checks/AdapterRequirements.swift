import FSMAnalysis
import FSMModel

/// Something that a spec speaks of and an adapter may leave out.
enum Unseen {
  case state
  case outputs
  case variable(String)
  case grades
}

/// What an adapter has to offer and show, for a pass to mean something.
struct AdapterRequirements {
  let machine: Machine
  let visibility: Visibility

  /// An adapter that lists its events must list all that tests would send.
  static func requireEvents(of machine: Machine, in offer: SubjectOffer) throws(Finding) {
    guard let events = offer.events else { return }

    let offered: Set<String> = Set(events.map(\.name))
    let lacking: [Name] = machine.events.filter { machine.needs($0, beyond: offered) }.map(\.name)
    guard !lacking.isEmpty else { return }

    let unknown: Set<String> = offered.filter { machine.event(named: $0) == nil }
    throw Wording.lacksEvents(lacking, of: machine.name, thoughItHas: unknown)
  }

  /// An adapter must have a clock if anything waits, and take events together if a scenario sends some.
  static func requireClockAndPairs(
    for machine: Machine, and scenarios: [Scenario], in offer: SubjectOffer
  ) throws(Finding) {
    if let timer = machine.timers.first, !offer.hasClock {
      throw Wording.hasNoClock(for: machine.name, at: timer.delay.amount.position)
    }

    for case (.send(let signal, _, _), let position) in scenarios.flatMap(\.steps) {
      if signal.time != nil, !offer.hasClock {
        throw Wording.hasNoClock(for: machine.name, at: position)
      }
      if signal.isTogether, !offer.takesEventsTogether {
        throw Wording.takesNoEventsTogether(for: machine.name, at: position)
      }
    }

    for case (.schedule, let position) in scenarios.flatMap(\.steps) where !offer.takesSchedules {
      throw Wording.takesNoSchedules(for: machine.name, at: position)
    }
  }

  func requireStateAlwaysOrNever() throws(Finding) {
    guard let step = visibility.firstWithoutState, visibility.afterEvents.contains(.state) else {
      return
    }
    throw Wording.stateShownOnlySometimes(of: machine.name, missingAfter: step)
  }

  func requireComparison(at moment: KeyPath<Visibility, Aspects>) throws(Finding) {
    guard visibility[keyPath: moment].isEmpty else { return }
    throw Wording.nothingCompared(of: machine.name, showing: visibility.variables)
  }

  /// What the spec speaks of and the adapter never showed, where it showed something else.
  func unseen(given scenarios: [Scenario]) -> [Unseen] {
    guard !visibility.afterEvents.isEmpty else { return [] }

    var unseen: [Unseen] = []
    if !visibility.afterEvents.contains(.state) {
      unseen.append(.state)
    }
    if !visibility.showsOutputs, machine.hasOutputs || scenarios.contains(where: \.expectsOutputs) {
      unseen.append(.outputs)
    }
    let variables: [String] = machine.variables.map(\.name)
    return unseen + variables.filter { !visibility.variables.contains($0) }.map(Unseen.variable)
  }

  /// Warnings of what the tests were meant to compare, and could not.
  func warnings(given scenarios: [Scenario]) -> [Finding] {
    guard !visibility.afterEvents.isEmpty else { return [] }

    var warnings: [Finding] = misnamedVariables
    if visibility.showsRecord, visibility.afterEvents.isDisjoint(with: [.state, .data]) {
      warnings.append(Wording.statesOfRecordNotCompared(of: machine.name))
    }
    if !visibility.showsOutputs, visibility.missedOutputs {
      warnings.append(Wording.outputsNotCompared(of: machine.name))
    }

    var reported: Set<String> = []
    for scenario in scenarios {
      for line in scenario.steps {
        let missed: [String] = unseen(expectedBy: line.step).map(Wording.name(of:))
        warnings += missed.filter { reported.insert($0).inserted }.map { name in
          Wording.notCompared(name, expectedBy: scenario, at: line.position)
        }
      }
    }
    return warnings
  }

  /// A spec may keep variables that the code hides. These look meant for something that it shows.
  private var misnamedVariables: [Finding] {
    let shown: Set<String> = visibility.variables
    let spare: [String] = shown.subtracting(machine.variables.map(\.name)).sorted()

    return machine.variables.filter { !shown.contains($0.name) }.compactMap { variable in
      let name: String = variable.name
      let meant: String? =
        spare.first { $0.hasSuffix("." + name) } ?? NearestName.find(name, among: spare)
      let isPartOfShown: Bool = shown.contains { name.hasPrefix($0 + ".") }
      guard meant != nil || isPartOfShown else { return nil }
      return Wording.variableNotCompared(variable.declaration.name, perhaps: meant)
    }
  }

  private func unseen(expectedBy step: Scenario.Step) -> [Unseen] {
    switch step {
    case .send(_, _, .some) where !visibility.showsOutputs && !visibility.missedOutputs:
      return [.outputs]
    case .expect(let claim):
      return claim.parts.compactMap(\.variableIndex).compactMap { index in
        let name: String = machine.variables[index].name
        return visibility.variables.contains(name) ? nil : .variable(name)
      }
    default:
      return []
    }
  }
}

extension Machine {
  /// Whether tests would send an event that an adapter with these events does not have.
  fileprivate func needs(_ event: Event, beyond offered: Set<String>) -> Bool {
    let name: String = event.name.text
    switch event.origin {
    case .raised, .answer: return false
    case .external:
      return !offered.contains(name) && !neverSends(name)
    case .implied:
      let family: Trigger = .family(name)
      return transitions.contains { $0.trigger == family }
        && !offered.contains(where: family.matches)
    }
  }

  /// Whether an event is excluded everywhere, and no transition takes it.
  private func neverSends(_ event: String) -> Bool {
    let isExcluded: Bool = exceptions.contains { exception in
      exception.event == event && exception.state == StateTree.root
        && exception.policy == .unspecified
    }
    return isExcluded && !transitions.contains { $0.trigger.matches(event) }
  }
}

extension Scenario {
  fileprivate var expectsOutputs: Bool {
    steps.contains { line in
      guard case .send(_, _, let outputs) = line.step else { return false }
      return outputs != nil
    }
  }
}
