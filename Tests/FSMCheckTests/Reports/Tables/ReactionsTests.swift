import FSMModel
import FSMReports
import Testing

struct ReactionsTests {
  /// Why a cell is wrong about a step, if it is.
  private func fault(of cell: [Reactions.Reaction], about step: Step, in machine: Machine)
    -> String?
  {
    let isAlone = !cell.contains { if case .region = $0 { true } else { false } }
    let listed = cell.compactMap(\.transition)
    guard isAlone, step.fault == nil, step.bound == nil else { return nil }

    if step.isDeferred { return cell.contains(.deferred) ? nil : "it is deferred" }
    if let taken = step.route.transitions.first {
      return listed.contains(taken) ? nil : "\(machine.describe(transition: taken)) is taken"
    }

    let isCertain =
      cell.contains(.deferred) || listed.contains { machine.transitions[$0].condition.alwaysHolds }
    return isCertain ? "nothing happens" : nil
  }

  @Test func aCellAgreesWithTheStepperOnRandomStatecharts() throws {
    var compared = 0

    for seed in 0..<40 {
      let machine = try machine(RandomMachine.statechart(named: "M", seed: seed))
      let reactions = Reactions(of: machine)
      let columns = machine.events.indices.filter {
        machine.events[$0].origin == .external && machine.events[$0].parameters.isEmpty
      }

      var random = SeededRandom(seed: seed)
      var configuration = machine.starts()[0].configuration

      for _ in 0..<30 {
        let steps = columns.map {
          machine.steps(from: configuration, on: Signal(reactions.headings[$0]))[0]
        }

        for leaf in configuration.leaves {
          let cells = reactions.all(in: leaf)
          for (column, step) in zip(columns, steps) {
            let fault = fault(of: cells[column] ?? [], about: step, in: machine)
            #expect(
              fault == nil,
              "seed \(seed), \(machine.states.name(of: leaf)) on \(reactions.headings[column])")
            compared += 1
          }
        }

        let sound = steps.filter { $0.fault == nil && $0.bound == nil }
        configuration = random.pick(sound)?.configuration ?? configuration
      }
    }
    #expect(compared > 2000)
  }
}
