import FSMAnalysis
import FSMModel
import Testing

/// A machine's configurations and steps, found by the definition of a step and nothing else.
private struct NaiveGraph {
  var starts: [Step]
  var steps: [Configuration: [Step]] = [:]
  var depths: [Configuration: Int] = [:]

  init(_ machine: Machine) {
    starts = machine.starts()
    var (level, depth) = (starts.filter { $0.fault == nil }.map(\.configuration), 0)
    let inputs = Alphabet(machine).inputs
    while !level.isEmpty {
      level = level.distinct.filter { depths[$0] == nil }
      for configuration in level {
        depths[configuration] = depth
        steps[configuration] = inputs.flatMap { machine.steps(from: configuration, on: $0) }.filter
        {
          $0.isHandled || $0.fault != nil
        }
      }
      (level, depth) = (
        level.flatMap { steps[$0]! }.filter { $0.fault == nil }.map(\.configuration), depth + 1
      )
    }
  }

  var allSteps: [Step] { starts + steps.values.joined() }

  func reaches(_ origin: Configuration, _ isWanted: (Step) -> Bool) -> Bool {
    var (stack, seen) = ([origin], Set([origin]))
    while let next = stack.popLast() {
      if steps[next]!.contains(where: isWanted) { return true }
      stack += steps[next]!.map(\.configuration).filter { seen.insert($0).inserted }
    }
    return false
  }

  /// The fewest events in a path that passes the test, trying every path of up to six.
  func shortestPath(where isWanted: ([Step]) -> Bool) -> Int? {
    var paths = starts.map { [$0] }
    for length in 0...6 {
      if paths.contains(where: isWanted) { return length }
      if length < 6 {
        paths = paths.flatMap { path in steps[path[length].configuration]!.map { path + [$0] } }
      }
    }
    return nil
  }
}

struct ExplorationTests {
  @Test(arguments: 0..<8)
  func theCompiledSearchAgreesWithTheDefinition(batch: Int) throws {
    for seed in batch * 20..<batch * 20 + 20 {
      var random = RandomMachine(seed: seed)
      let subject = try machine(random.text())
      let graph = subject.graph
      // The search gives up on a machine in which step after step never ends.
      if !graph.isComplete, graph.obstacles.contains(where: { $0.code == .autoLoop }) { continue }
      let naive = NaiveGraph(subject)
      try #require(
        Set((0..<graph.count).map { graph[$0] }) == Set(naive.steps.keys), "seed \(seed)")
      for node in 0..<graph.count {
        let wanted = naive.steps[graph[node]]!.filter { $0.fault == nil }
        #expect(
          graph.edges(from: node).map { graph[Int($0.target)] } == wanted.map(\.configuration),
          "seed \(seed)")
        #expect(
          graph.edges(from: node).map { graph.routes[Int($0.route)] } == wanted.map(\.route),
          "seed \(seed)")
        #expect(graph.path(to: node).count == naive.depths[graph[node]])
      }
      let codes = Set(graph.findings.map(\.code))
      #expect(
        codes.intersection([.outOfRange, .autoLoop])
          == Set(naive.allSteps.compactMap(\.fault?.code)), "seed \(seed)")
      #expect(codes.contains(.overlap) == naive.allSteps.contains { !$0.overlaps.isEmpty })
      #expect(
        graph.findings.count { $0.code == .deadTransition } == subject.transitions.count
          - Set(naive.allSteps.flatMap(\.route.transitions)).count)
      #expect(
        codes.contains(.unreachableState) == !Set(naive.allSteps.flatMap(\.route.entered))
          .isSuperset(
            of: subject.states.proper))
    }
  }

  @Test(arguments: 0..<6)
  func requirementsAgreeWithEveryShortPath(batch: Int) throws {
    for seed in batch * 15..<batch * 15 + 15 {
      var random = RandomMachine(seed: seed)
      (random.isNested, random.isWild, random.events) = (false, false, ["a", "b"])
      let subject = try machine(
        random.text {
          let (s, t) = ($0.states[1], $0.states[$0.states.count == 2 ? 0 : $0.states.count - 1])
          return
            "require can reach \(s)\nrequire can always reach \(s)\nrequire eventually \(s)\nrequire \(t) only after \(s)\nrequire never \(s) -> \(t) -> \(s)\nrequire always n < 2 || !in(\(s))"
        })
      let (findings, naive) = (subject.graph.findings, NaiveGraph(subject))
      let (s, t) = (subject.requirements[0].states[0], subject.requirements[3].states[0])
      func visited(_ path: [Step]) -> [Int] {
        path.flatMap(\.route.entered).filter { $0 != 0 }.reduce(into: []) {
          if $0.last != $1 { $0.append($1) }
        }
      }
      func end(_ path: [Step]) -> Configuration { path[path.count - 1].configuration }
      let tests: [([Step]) -> Bool] = [
        { end($0).leaves != [s] && !naive.reaches(end($0)) { $0.route.entered.contains(s) } },
        {
          !visited($0).contains(s)
            && (naive.steps[end($0)]!.isEmpty
              || $0.dropLast().map(\.configuration).contains(end($0)))
        },
        { visited($0).prefix { $0 != s }.contains(t) }, { visited($0).contains([s, t, s]) },
        { end($0).leaves == [s] && end($0).values[0].number! >= 2 },
      ]
      let failures = subject.requirements.map { requirement in
        findings.first { $0.code == .requirement && $0.position == requirement.position }
      }
      #expect((failures[0] == nil) == naive.allSteps.contains { $0.route.entered.contains(s) })
      for (index, test) in tests.enumerated() {
        #expect(
          failures[index + 1]?.path.flatMap { $0.count <= 6 ? $0.count : nil }
            == naive.shortestPath(where: test),
          "seed \(seed), requirement \(index + 1)")
      }
      let isFinal = { (configuration: Configuration) in
        subject.states[configuration.leaves[0]].kind == .final
      }
      let hasFinal = subject.states.contains { $0.kind == .final }
      let isStuck = naive.steps.contains {
        !isFinal($0) && ($1.isEmpty || hasFinal && !naive.reaches($0) { isFinal($0.configuration) })
      }
      #expect(findings.contains { $0.code == .deadEnd } == isStuck, "seed \(seed)")
    }
  }

  @Test(arguments: ["0...40", "0...4_000_000", "Int"])
  func everyWayOfStoringKeysCountsTheSame(type: String) throws {
    let subject = try machine(
      "machine M { state s; var a: \(type) = 0; var b: \(type) = 0; s -> self on x if a < 40 do a += 1; s -> self on y if b < 40 do b += 1 }"
    )
    #expect(subject.graph.count == 41 * 41)
  }

  @Test func aSearchThatIsCutShortStillReportsWhatItFound() throws {
    let subject = try machine(
      "machine M { initial s; state s; final z; var on: Bool = false; var n: Int = 0; s -> self on x do n += 1, on = !on; s -> z on y if n > 999; require always n != 5; require can reach z }"
    )
    let findings = StateGraph(exploring: subject, inputs: Alphabet(subject).inputs, limit: 100)
      .findings
    #expect(findings.map(\.code) == [.limit, .requirement])
    #expect(findings[0].message.contains("'n' keeps growing") && findings[1].path?.count == 5)
  }

  @Test func aRequirementOnAnUnreachableStateIsVacuous() throws {
    let findings = try machine(
      "machine M { initial a; state a, b; a -> a on x; require never a -> b; require b only after a }"
    ).graph.findings
    #expect(findings.map(\.code) == [.vacuous, .vacuous, .unreachableState])
  }

  @Test func aWideParameterIsTriedAtItsBoundaries() throws {
    let subject = try machine(
      "machine M { state a; event x(n: 0...9000); a -> self on x if n > 500; event y(n: 0...9000); a -> self on y if n * 3 >= 1000 }"
    )
    #expect(
      Alphabet(subject).inputs.filter { $0.name == "x" }.map { $0.arguments["n"]!.description } == [
        "499", "500", "501", "0", "9000",
      ])
    #expect(Alphabet(subject).inputs.contains(FSMSignal("y", arguments: ["n": .int(334)])))
    #expect(Alphabet(subject).sampled == ["y(n)"])
  }
}
