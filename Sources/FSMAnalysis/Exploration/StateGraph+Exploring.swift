import FSMModel

extension StateGraph {
  package static let defaultLimit: Int = 10_000_000

  /// Nodes and edges are numbered in 32 bits, with room left for the step that passes a limit.
  private static let mostNumbered: Int = .init(Int32.max / 2)
  /// Lists are far slower than numbers, so one that keeps growing is given up on early.
  private static let mostWithOpenList: Int = 50_000
  /// The same goes for the ways in which several timers can overlap.
  static let mostTimings: Int = 250_000
  private static let mostEdgesUnlessNeeded: Int = 1 << 20

  /// Explores a machine until nothing new turns up, or `limit` configurations have.
  ///
  /// Edges cost more memory than configurations do, so only the first million are kept unless a
  /// check needs them all.
  package init(
    exploring machine: Machine,
    alphabet: Alphabet,
    limit: Int = defaultLimit,
    keepsAllEdges: Bool = false,
    compiles: Bool = true,
    progress: (Int) -> Void = { _ in }
  ) {
    let needsAllEdges: Bool = keepsAllEdges || machine.hasCheckOnEdges
    var explorer = Explorer(
      graph: StateGraph(machine: machine, alphabet: alphabet),
      mostEdges: needsAllEdges ? Self.mostNumbered : Self.mostEdgesUnlessNeeded,
      compiles: compiles)

    let most: Int = machine.mayHoldListWithoutMax ? Self.mostWithOpenList : Self.mostNumbered
    explorer.run(limit: min(limit, most), progress: progress)
    self = explorer.graph
  }

  /// Explores a machine with just these inputs.
  package init(exploring machine: Machine, inputs: [Signal], limit: Int = defaultLimit) {
    self.init(exploring: machine, alphabet: Alphabet(inputs: inputs), limit: limit)
  }
}

extension Machine {
  /// The final states that end the whole machine.
  var outermostFinalStates: [Int] {
    states[0].children.filter { states[$0].kind == .final }
  }

  fileprivate var mayHoldListWithoutMax: Bool {
    variables.contains { variable in
      switch variable.declaration.type.base {
      case .list(_, max: nil), .any: true
      default: false
      }
    }
  }

  /// Whether some check follows paths, so that the configurations alone are not enough for it.
  fileprivate var hasCheckOnEdges: Bool {
    guard outermostFinalStates.isEmpty, timers.isEmpty else { return true }
    return requirements.contains { requirement in
      switch requirement.form {
      case .always: false
      case .canReach(let goal): goal.onlyState == nil || requirement.allowance != nil
      case .canAlwaysReach, .eventually, .leadsTo, .onlyAfter, .never: true
      }
    }
  }
}
