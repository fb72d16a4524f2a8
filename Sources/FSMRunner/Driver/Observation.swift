import FSMModel

/// What an implementation did with a stimulus. Each case is one reference, so that a copy is cheap.
enum Observation {
  case machine(MachineReply)
  indirect case rules(RuleReply)
  indirect case breakdown(Breakdown)

  var machineReply: MachineReply? {
    guard case .machine(let reply) = self else { return nil }
    return reply
  }

  var ruleReply: RuleReply? {
    guard case .rules(let reply) = self else { return nil }
    return reply
  }

  var isBreakdown: Bool {
    guard case .breakdown = self else { return false }
    return true
  }

  var breakdown: Breakdown? {
    guard case .breakdown(let breakdown) = self else { return nil }
    return breakdown
  }
}

/// A stimulus with what came of it.
struct Exchange {
  var stimulus: Stimulus
  var observation: Observation
}
