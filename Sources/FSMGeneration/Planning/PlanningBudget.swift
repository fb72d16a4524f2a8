import FSMModel

/// Keeps a machine whose regions multiply from taking for ever, or from giving more code than
/// anyone could compile.
struct PlanningBudget {
  private static let mostSteps: Int = 500_000
  private static let mostCombinations: Int = 1000
  private static let mostBranchesOfRegions: Int = 256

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

  /// Guards in several regions give a branch for each way in which they can answer together.
  func admit(_ branches: [Branch], in leaves: Leaves) throws(Finding) {
    guard leaves.count > 1, branches.count > Self.mostBranchesOfRegions else { return }

    let first: Int? = branches.flatMap(\.step.transitions).first
    let message = """
      this and the guards of other regions can answer in more than \
      \(Spelling.count(Self.mostBranchesOfRegions, "way")) together; make the regions machines of their own
      """
    let position: SourcePosition? = first.map { machine.transitions[$0].position }
    throw Finding(.unsupported, message, at: position ?? machine.name.position)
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
