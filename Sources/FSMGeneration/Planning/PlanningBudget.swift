import FSMModel

/// Keeps a machine whose regions multiply from taking for ever, or from giving more code than
/// anyone could compile.
struct PlanningBudget {
  private static let mostSteps: Int = 500_000
  private static let mostCombinations: Int = 1000

  private let machine: Machine
  private var steps: Int = 0
  private var combinations: Set<Leaves> = []

  init(for machine: Machine) {
    self.machine = machine
  }

  mutating func spend() throws(Finding) {
    steps += 1
    guard steps > Self.mostSteps else { return }

    let message = "\(machine.name.cited) can go too many ways to write each out; split it up"
    throw Finding(.unsupported, message, at: machine.name.position)
  }

  mutating func admit(_ leaves: Leaves) throws(Finding) {
    guard leaves.count > 1 else { return }
    combinations.insert(leaves)
    guard combinations.count > Self.mostCombinations else { return }

    let outermost: Int? = machine.activeStates(leaves).first {
      machine.states[$0].kind == .parallel
    }
    let name: Name = outermost.map { machine.states[$0].name } ?? machine.name
    let message = """
      the regions of \(name.cited) combine in more than \(Spelling.count(Self.mostCombinations, "way")), \
      and each would need a type; make them machines of their own
      """
    throw Finding(.unsupported, message, at: name.position)
  }
}
