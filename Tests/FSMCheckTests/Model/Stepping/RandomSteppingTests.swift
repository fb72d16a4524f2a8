import FSMModel
import Testing

struct RandomSteppingTests {
  @Test(arguments: 0..<10)
  func aFlatMachineAgreesWithItsTable(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let table = Mealy(states: 6, events: 3, gaps: true, &random)
    let events = (0..<40).map { _ in random.below(3) }

    let steps = try machine(table.text()).play(events.map { Signal("e\($0)") })
    let outputs = steps.dropFirst().map { $0.outputs.first?.name }

    #expect(outputs == table.outputs(events).map { output in output.map { "o\($0)" } })
  }

  /// The rule is that of section 3.11 of the W3C's SCXML recommendation.
  @Test(arguments: 0..<25)
  func everyStepEndsInALegalConfiguration(seed: Int) throws {
    var generator = RandomMachine(seed: seed)
    let subject = try machine(generator.text())
    var random = SeededRandom(seed: seed)

    var steps = subject.starts()
    for _ in 0..<30 {
      let finished = steps.filter { $0.fault == nil }.map(\.configuration)
      for configuration in finished {
        #expect(illegalStates(of: subject, in: configuration) == [])
      }

      let source = random.pick(finished) ?? subject.starts()[0].configuration
      let event = Signal(generator.events[random.below(generator.events.count)])
      steps = subject.steps(from: source, on: event)
    }
  }

  /// The active states that do not have all their regions active, or exactly one child.
  private func illegalStates(of subject: Machine, in configuration: Configuration) -> [String] {
    let active = subject.activeStates(configuration.leaves)
    let illegal = active.filter { state in
      let node = subject.states[state]
      let wanted = node.kind == .parallel || node.isLeaf ? node.children.count : 1
      return node.children.count(where: active.contains) != wanted
    }
    return illegal.map(subject.states.name)
  }
}
