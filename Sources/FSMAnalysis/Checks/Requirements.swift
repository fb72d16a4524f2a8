import FSMModel

extension StateGraph {
  /// What there is to say about a requirement: that it fails, with a shortest counterexample, or that it is vacuous.
  func check(_ requirement: Requirement<Int>) -> Finding? {
    let text: String = requirement.spelled(machine.states.spelling)
    let title: String = requirement.name.map { "\(Spelling.quoted($0)) (\(text))" } ?? "'\(text)'"
    func failure(_ cause: String, _ hops: [Hop]? = nil, remark: String = "") -> Finding {
      let finding = Finding(
        .requirement, "\(machine.name.text) breaks \(title): \(cause)", at: requirement.position)
      return hops.map {
        explain(finding, by: $0, remark: remark, scenario: "breaks: \(requirement.name ?? text)")
      }
        ?? finding
    }
    var named: [Int] = requirement.states
    switch requirement.form {
    case .canReach:
      return isComplete && firstEntered[named[0]] == nil
        ? failure("no path leads to \(cited(named[0]))") : nil
    case .canAlwaysReach:
      return canReach(named).firstIndex(of: false).map {
        failure(
          "there is no way to \(cited(named[0])) from \(Spelling.cited(machine.describe(self[$0])))",
          hops(to: $0))
      }
    case .eventually:
      return Avoidance(self, of: named[0]).shortest().map { hops, loop in
        guard let loop else {
          return failure(
            "this path ends without reaching \(cited(named[0]))", hops, remark: "no way on")
        }
        let length: String = loop == 1 ? "the last event" : "the last \(loop) events"
        return failure(
          "a loop can avoid \(cited(named[0])) for ever", hops, remark: "\(length) can repeat")
      }
    case .onlyAfter:
      if let hops = search({ Self.passing(named[0], before: named[1], $1) }) {
        return failure("\(cited(named[0])) is reached without passing \(cited(named[1]))", hops)
      }
      named.removeLast()
    case .never:
      if let hops = search({ advance($0, along: named, $1) }) {
        return failure("this path does just that", hops)
      }
    case .always(let test):
      if let node = firstConfiguration(breaking: test) {
        do {
          _ = try machine.holds(test, in: self[node])
          return failure(
            "it is false in \(Spelling.cited(machine.describe(self[node])))", hops(to: node))
        } catch { return explain(error, by: hops(to: node), scenario: error.code.rawValue) }
      }
      named = test.parts.compactMap {
        if case .isActive(let state, _) = $0.form { state } else { nil }
      }
    }
    guard isComplete, let absent = named.first(where: { firstEntered[$0] == nil }) else {
      return nil
    }
    return Finding(
      .vacuous,
      "\(title) holds, but \(cited(absent)) is never reached, so it checks nothing about it",
      at: requirement.position)
  }

  private func firstConfiguration(breaking test: Expr) -> Int? {
    var expressions = CompiledExpressions()
    let compiled: [Int?] = packing.controls.values.map {
      expressions.compile(
        test, in: CompiledExpressions.Context(active: machine.activeStates($0.leaves)), packing)
    }
    let controlField: Packing.Field = packing.controlField
    return (0..<count).first { node in
      let value: Int? = keys.withKey(node) { key in
        compiled[controlField.read(key)].flatMap { expressions.value($0, key) }
      }
      return value.map { $0 == 0 } ?? ((try? machine.holds(test, in: self[node])) != true)
    }
  }

  /// What a monitor makes of a route.
  private enum Watch {
    case broken
    /// Nothing that follows can break the requirement.
    case safe
    case watching(UInt64)
  }

  private static func passing(_ later: Int, before earlier: Int, _ route: Route) -> Watch {
    for stage in route.stages {
      if earlier != later, stage.entered.contains(earlier) { return .safe }
      if stage.entered.contains(later) { return .broken }
    }
    return .watching(0)
  }

  /// Bit `i` is set while the machine has been through the sequence as far as its state `i`, and is still there.
  private func advance(_ matched: UInt64, along sequence: [Int], _ route: Route) -> Watch {
    var (bits, exited): (UInt64, [Int]) = (matched, [])
    for stage in route.stages {
      exited += stage.exited
      if stage.entered.contains(where: { machine.states[$0].kind == .choice }) { continue }
      var next: UInt64 = 0
      for (index, state) in sequence.enumerated() {
        let isEntered: Bool = stage.entered.contains(state)
        let stays: Bool = bits >> index & 1 == 1 && (isEntered || !exited.contains(state))
        if stays || isEntered && (index == 0 || bits >> (index - 1) & 1 == 1) { next |= 1 << index }
      }
      if next >> (sequence.count - 1) != 0 { return .broken }
      (bits, exited) = (next, [])
    }
    return .watching(bits)
  }

  /// A shortest path that breaks a monitor, by breadth-first search of the graph and the monitor together.
  private func search(_ monitor: (UInt64, Route) -> Watch) -> [Hop]? {
    let states: Numbering<UInt64> = Numbering([0])
    var verdicts: [[Int?]] = []
    var seen: [[Bool]] = []
    var queue: [(node: Int32, state: Int32, parent: Int32, edge: Int32)] = []
    // A verdict is the monitor's next state, -1 if it is safe, or -2 if it is broken. This returns whether it is broken.
    func visit(_ target: Int, route: Int, state: Int, parent: Int, edge: Int) -> Bool {
      while verdicts.count <= state { verdicts.append(Array(repeating: nil, count: routes.count)) }
      if verdicts[state][route] == nil {
        verdicts[state][route] =
          switch monitor(states[state], routes[route]) {
          case .broken: -2
          case .safe: -1
          case .watching(let bits): states.number(bits)
          }
      }
      guard let next = verdicts[state][route], next != -1 else { return false }
      while seen.count <= next { seen.append(Array(repeating: false, count: count)) }
      if next < 0 || !seen[next][target] {
        queue.append((Int32(target), Int32(next), Int32(parent), Int32(edge)))
      }
      if next >= 0 { seen[next][target] = true }
      return next < 0
    }
    var isBroken: Bool = starts.indices.contains {
      visit(starts[$0].to, route: starts[$0].route, state: 0, parent: -1, edge: $0)
    }
    var head = 0
    while !isBroken, head < queue.count {
      let state = Int(queue[head].state)
      isBroken = edges(from: Int(queue[head].node)).indices.contains {
        visit(
          Int(edges[$0].target), route: Int(edges[$0].route), state: state, parent: head, edge: $0)
      }
      head += 1
    }
    guard isBroken else { return nil }
    return sequence(first: queue.count - 1) { queue[$0].parent < 0 ? nil : Int(queue[$0].parent) }
      .reversed().map {
        queue[$0].parent < 0
          ? starts[Int(queue[$0].edge)]
          : hop(edges[Int(queue[$0].edge)], from: Int(queue[Int(queue[$0].parent)].node))
      }
  }
}
