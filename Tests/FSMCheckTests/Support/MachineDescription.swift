import FSMModel

/// All that a machine says, apart from where it was written and in what order.
func description(of machine: Machine) -> [String] {
  let states = machine.states.indices.dropFirst().map(machine.describe(state:))
  let transitions = machine.transitions.indices.map(machine.describe(transition:))
  let variables = machine.variables.map { "\($0.name): \($0.declaration.type) = \($0.initial)" }
  return (states + transitions + variables + ["\(machine.unhandled)"]).sorted()
}
