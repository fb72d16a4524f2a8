import FSMModel

extension StateGraph {
  /// Everything that is wrong with the machine itself, whatever its implementation does.
  package var findings: [Finding] {
    let all: [Finding] =
      obstacles + machine.requirements.compactMap(check) + deadEnds
      + (isComplete ? unusedParts : [])
    return all.map { finding in
      var named: Finding = finding
      named.subject = machine.name.text
      return named
    }
  }

  /// What keeps the graph from being the whole, unambiguous truth about the machine.
  package var obstacles: [Finding] {
    troubles.map {
      explain($0.finding, by: hops(through: $0.hop), scenario: $0.finding.code.rawValue)
    } + limitFinding
  }

  private var unusedParts: [Finding] {
    var found: [Finding] = []
    var incoming: [Int: [Int]] = [:]
    for (index, transition) in machine.transitions.enumerated() {
      for target in transition.targets {
        for state in [target] + machine.states.ancestors(of: target) {
          incoming[state, default: []].append(index)
        }
      }
    }
    // What lies inside an unreachable state goes without saying.
    for state in machine.states.proper
    where firstEntered[state] == nil && firstEntered[machine.states[state].parent ?? 0] != nil {
      let reason: String =
        incoming[state].map {
          "the transition\($0.count == 1 ? "" : "s") to it, as on line \(machine.transitions[$0[0]].position.line), can never be taken"
        }
        ?? "no transition leads to it"
      found.append(
        Finding(
          .unreachableState, "\(cited(state)) can never be reached: \(reason)",
          at: machine.states[state].name.position)
      )
    }
    let usefulWildcards: Set<Int> = Set(
      machine.transitions.indices.filter { firstTaken[$0] != nil }.compactMap {
        machine.transitions[$0].wildcard
      })
    for (index, transition) in machine.transitions.enumerated() where firstTaken[index] == nil {
      if let wildcard = transition.wildcard, usefulWildcards.contains(wildcard) { continue }
      found.append(
        Finding(
          .deadTransition,
          "'\(machine.spelling(ofTransition: index))' can never be taken: \(whyDead(transition))",
          at: transition.position))
    }
    return found
  }

  private func whyDead(_ transition: Machine.Transition) -> String {
    if firstEntered[transition.source] == nil {
      return "\(cited(transition.source)) is never reached"
    }
    if transition.condition.isElse { return "another transition is always enabled" }
    let rivals: Bool =
      machine.outgoing[transition.source].count {
        machine.transitions[$0].trigger == transition.trigger
      } > 1
    let mayLose: Bool = transition.isOrdered && rivals || !machine.states[transition.source].isLeaf
    if transition.condition.test != nil {
      return "its guard is never true there"
        + (mayLose ? ", or another transition comes first" : "")
    }
    if !packing.controls.values.contains(where: {
      machine.activeStates($0.leaves).contains(transition.source)
    }) {
      return "\(cited(transition.source)) is always left at once"
    }
    return "another transition always comes first, or its event never happens there"
  }

  private var deadEnds: [Finding] {
    var found: [(node: Int, cause: String)] = stuck.filter { node in
      !self[node].leaves.allSatisfy { machine.states[$0].kind == .final }
    }
    .map { ($0, "no event is taken there, and it is not final") }
    let finals: [Int] = machine.states[0].children.filter { machine.states[$0].kind == .final }
    if !finals.isEmpty {
      let canFinish: [Bool] = canReach(finals)
      // Only the first step into a trap is reported.
      found += (0..<count).filter {
        !canFinish[$0] && (arrivals[$0].parent < 0 || canFinish[Int(arrivals[$0].parent)])
      }
      .map { ($0, "no final state can be reached from there") }
    }
    var seen: Set<Int> = []
    return found.filter { seen.insert(control(of: $0.node)).inserted }.prefix(50).map {
      node, cause in
      let leaves: [Int] = self[node].leaves
      let finding = Finding(
        .deadEnd, "\(Spelling.cited(machine.describe(self[node]))) is a dead end: \(cause)",
        at: machine.states[leaves[0]].name.position)
      return explain(finding, by: hops(to: node), scenario: "stuck in \(machine.describe(leaves))")
    }
  }

  private var limitFinding: [Finding] {
    guard hitLimit else { return [] }
    let samples: [Configuration] = stride(from: 0, to: count, by: max(1, count / 4001) | 1).map {
      self[$0]
    }
    let variety: [Int] = machine.variables.indices.map { variable in
      Set(samples.map { $0.values[variable] }).count
    }
    let stopped =
      "the search of \(machine.name.cited) stopped at \(Spelling.count(count - 1, "configuration"))"
    guard let widest = variety.indices.max(by: { variety[$0] < variety[$1] }), variety[widest] > 1
    else {
      return [Finding(.limit, "\(stopped); raise --max-configurations", at: machine.name.position)]
    }
    let name: Name = machine.variables[widest].declaration.name
    let message: String =
      "\(stopped): \(name.cited) keeps growing, and had reached \(Spelling.clipped(self[count - 1].values[widest].description, to: 40)); "
      + "bound it with a range and a guard, or raise --max-configurations"
    return [Finding(.limit, message, at: name.position)]
  }

  func cited(_ state: Int) -> String { Spelling.cited(machine.states.name(of: state)) }

  /// For each configuration, whether one of these states is active or can be entered later.
  /// What was not explored is given the benefit of the doubt, so that a limit never makes up a fault.
  func canReach(_ states: [Int]) -> [Bool] {
    let enters: [Bool] = routes.values.map {
      $0.stages.contains { $0.entered.contains(where: states.contains) }
    }
    let holds: [Bool] = packing.controls.values.map {
      machine.activeStates($0.leaves).contains(where: states.contains)
    }
    var result: [Bool] = (0..<count).map { node in
      node >= mapped || holds[control(of: node)] || faulty.contains(node)
        || edges(from: node).contains { enters[Int($0.route)] }
    }
    var ends: [Int32] = Array(repeating: 0, count: count + 1)
    for edge in edges { ends[Int(edge.target)] += 1 }
    for node in 0..<count { ends[node + 1] += ends[node] }
    var sources: [Int32] = Array(repeating: 0, count: edges.count)
    for node in 0..<mapped {
      for edge in edges(from: node) {
        ends[Int(edge.target)] -= 1
        sources[Int(ends[Int(edge.target)])] = Int32(node)
      }
    }
    var stack: [Int32] = (0..<Int32(count)).filter { result[Int($0)] }
    while let node = stack.popLast().map(Int.init) {
      for source in sources[Int(ends[node])..<Int(ends[node + 1])] where !result[Int(source)] {
        result[Int(source)] = true
        stack.append(source)
      }
    }
    return result
  }
}
