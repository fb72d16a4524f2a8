import FSMAnalysis
import FSMModel
import Testing

@testable import FSMGeneration

/// A typed method traps if the machine ends in a state that its result has no case for.
struct PlannerTests {
  @Test func aPlanHasEveryEndingThatARealStepHas() throws {
    var stepCount = 0
    for seed in 100..<160 {
      let machine = try machine(RandomMachine.statechart(named: "M", seed: seed))
      let graph = StateGraph(exploring: machine, alphabet: Alphabet(machine), limit: 200)
      // A delay of 0 ends within a real step, but in generated code the app ends it.
      let hasZeroDelay = machine.timers.contains { $0.delay.constant == 0 }
      guard graph.obstacles.isEmpty, !hasZeroDelay else { continue }

      let plan = try Planner.plan(machine)
      #expect(plan.start.endings.contains(machine.starts()[0].configuration.leaves))

      for source in graph.restingNodes.map({ graph[$0] }) {
        for (cause, signal) in stimuli(of: machine, in: source) {
          let move = plan.moves[source.leaves]?.first { $0.cause == cause }
          for step in machine.steps(from: source, on: signal)
          where step.bound == nil && !step.isImpossible {
            stepCount += 1
            if step.isDeferred || !step.route.transitions.isEmpty {
              #expect(move?.endings.contains(step.configuration.leaves) == true, "seed \(seed)")
            } else {
              #expect(move?.mayBeRejected != false, "seed \(seed), \(cause)")
            }
          }
        }
      }
    }
    #expect(stepCount > 10_000)
  }

  private func stimuli(of machine: Machine, in source: Configuration) -> [(DryStep.Cause, Signal)] {
    let events = machine.events.filter { $0.origin != .raised && $0.parameters.isEmpty }
    return events.map { (.event($0.name.text), Signal($0.name.text)) }
      + [(.event("set"), Signal("set", arguments: ["k": .int(1)]))]
      + source.deadlines.timers.map { (.expiry(timer: $0), .expiry(of: $0)) }
  }
}
