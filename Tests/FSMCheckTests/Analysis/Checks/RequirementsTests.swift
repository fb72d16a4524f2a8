import FSMAnalysis
import FSMModel
import Testing

struct RequirementsTests {
  @Test(arguments: 0..<6)
  func requirementsAgreeWithEveryShortPath(batch: Int) throws {
    for seed in batch * 15..<batch * 15 + 15 {
      let subject = try machineWithEveryRequirement(seed: seed)
      let findings = subject.graph.findings
      let naive = NaiveStateGraph(subject)
      let s = subject.requirements[0].states[0]
      let t = subject.requirements[3].states[0]
      let failures = subject.requirements.map { requirement in
        findings.first { $0.code == .requirement && $0.position == requirement.position }
      }

      let canReach = naive.allSteps.contains { $0.route.entered.contains(s) }
      #expect((failures[0] == nil) == canReach, "seed \(seed)")

      for (index, isCounterexample) in counterexampleTests(s: s, t: t, in: naive).enumerated() {
        let length = failures[index + 1]?.path?.count
        let shortLength = length.flatMap { $0 <= NaiveStateGraph.longestPath ? $0 : nil }
        #expect(
          shortLength == naive.shortestPath(where: isCounterexample),
          "seed \(seed), requirement \(index + 1)")
      }

      let reportsDeadEnd = findings.contains { $0.code == .deadEnd }
      #expect(reportsDeadEnd == hasDeadEnd(subject, naive), "seed \(seed)")
    }
  }

  @Test func canReachFailsWithNoPath() throws {
    #expect(
      try failure(of: "can reach lost") == """
        spec.fsm:2:3: M breaks 'can reach lost': no path leads to 'lost' [requirement]
        """)
  }

  @Test func canAlwaysReachShowsTheWayPastTheLastChance() throws {
    expect(
      try failure(of: #""way home" can always reach a"#),
      is: """
        spec.fsm:2:3: M breaks "way home" (can always reach a): there is no way to 'a' from 'c' [requirement]
          a
          go      -> b
        ✗ finish  -> c

        To keep this as a test, add:

          scenario "way home" for M {
            go -> b; finish; reach a
          }
        """)
  }

  @Test func eventuallyShowsALoopThatAvoidsTheState() throws {
    expect(
      try failure(of: "eventually c"),
      is: """
        spec.fsm:2:3: M breaks 'eventually c': a loop through 'a', 'b' can avoid 'c' for ever [requirement]
          a
          go    -> b
        ✗ back  -> a    the last 2 events can repeat

        To keep this as a test, add:

          scenario "eventually c" for M {
            go -> b; back; expect in(c)
          }
        """)
  }

  @Test func eventuallyShowsALoopOfOneEvent() throws {
    expect(
      try failure(of: "eventually c", adding: "a -> self on wait"),
      is: """
        spec.fsm:2:3: M breaks 'eventually c': a loop through 'a' can avoid 'c' for ever [requirement]
          a
        ✗ wait  -> a    the last event can repeat

        To keep this as a test, add:

          scenario "eventually c" for M {
            wait; expect in(c)
          }
        """)
  }

  @Test func eventuallyShowsAPathThatEnds() throws {
    expect(
      try failure(of: "eventually b", adding: "a -> c on skip"),
      is: """
        spec.fsm:2:3: M breaks 'eventually b': this path ends in 'c' without reaching 'b' [requirement]
          a
        ✗ skip  -> c    no way on

        To keep this as a test, add:

          scenario "eventually b" for M {
            skip; reach b
          }
        """)
  }

  @Test func onlyAfterShowsThePathThatMissesTheEarlierState() throws {
    expect(
      try failure(of: "b only after c"),
      is: """
        spec.fsm:2:3: M breaks 'b only after c': 'b' is reached without passing 'c' [requirement]
          a
        ✗ go  -> b

        To keep this as a test, add:

          scenario "b only after c" for M {
            go; expect !in(b)
          }
        """)
  }

  @Test func neverShowsThePathThatDoes() throws {
    expect(
      try failure(of: "never b -> a -> b"),
      is: """
        spec.fsm:2:3: M breaks 'never b -> a -> b': this path does just that [requirement]
          a
          go    -> b
          back  -> a
        ✗ go    -> b

        To keep this as a test, add:

          scenario "never b -> a -> b" for M {
            go -> b; back -> a; go; expect !in(b)
          }
        """)
  }

  @Test func alwaysShowsWhereItIsFalse() throws {
    expect(
      try failure(of: "always !in(c)"),
      is: """
        spec.fsm:2:3: M breaks 'always !in(c)': it is false in 'c' [requirement]
          a
          go      -> b
        ✗ finish  -> c

        To keep this as a test, add:

          scenario "always !in(c)" for M {
            go -> b; finish; expect !in(c)
          }
        """)
  }

  @Test func anInvariantThatCannotBeWorkedOutIsReportedAsThatFault() throws {
    #expect(
      try failure(of: "always 1 / n > 0", adding: "var n: 0...1 = 0") == """
        spec.fsm:2:18: '1 / n' divides by zero [out-of-range]
        ✗ a (n: 0)
        """)
  }

  @Test func aRequirementOnAnUnreachableStateIsVacuous() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b
        a -> a on x
        require never a -> b
        require b only after a
        require always !in(b)
        require a only after b
      }
      """)

    expect(
      subject.graph.findings.analysisText,
      is: """
        spec.fsm:4:3: 'never a -> b' holds, but 'b' is never reached, so it checks nothing about it [vacuous]
        spec.fsm:5:3: 'b only after a' holds, but 'b' is never reached, so it checks nothing about it [vacuous]
        spec.fsm:6:3: 'always !in(b)' holds, but 'b' is never reached, so it checks nothing about it [vacuous]
        spec.fsm:7:3: M breaks 'a only after b': 'a' is reached without passing 'b' [requirement]
        ✗ a

        To keep this as a test, add:

          scenario "a only after b" for M {
            expect !in(a)
          }
        spec.fsm:2:23: 'b' can never be reached: no transition leads to it [unreachable-state]
        """)
  }

  @Test func aLongCounterexampleIsFolded() throws {
    let subject = try machine(
      """
      machine M {
        state s
        var n: 0...300 = 0
        s -> self on x do n = (n + 1) % 300
        require always n < 250
      }
      """)

    #expect(subject.graph.findings.map(\.path?.count) == [250])
    expect(
      subject.graph.findings.analysisText,
      is: """
        spec.fsm:5:3: M breaks 'always n < 250': it is false in 's (n: 250)' [requirement]
          s (n: 0)
          x × 249  -> s (n: 249)
        ✗ x        -> s (n: 250)
        """)
  }

  /// What is said of a requirement on a machine that goes between `a` and `b`, and ends in `c`.
  private func failure(of requirement: String, adding extra: String = "") throws -> String {
    let subject = try machine(
      """
      machine M {
        require \(requirement)
        initial a; state a, b, lost; final c
        a -> b on go
        b -> a on back
        b -> c on finish
        \(extra)
      }
      """)
    return subject.graph.findings.filter(\.isError).analysisText
  }

  private func machineWithEveryRequirement(seed: Int) throws -> Machine {
    var random = RandomMachine(seed: seed)
    random.isNested = false
    random.isWild = false
    random.events = ["a", "b"]

    let text = random.text { random in
      let s = random.states[1]
      let t = random.states[random.states.count == 2 ? 0 : random.states.count - 1]
      return """
        require can reach \(s)
        require can always reach \(s)
        require eventually \(s)
        require \(t) only after \(s)
        require never \(s) -> \(t) -> \(s)
        require always n < 2 || !in(\(s))
        """
    }
    return try machine(text)
  }

  /// For each of those requirements but the first, whether a path breaks it.
  private func counterexampleTests(
    s: Int, t: Int, in naive: NaiveStateGraph
  ) -> [([Step]) -> Bool] {
    func end(_ path: [Step]) -> Configuration { path[path.count - 1].configuration }

    func visited(_ path: [Step]) -> [Int] {
      var states: [Int] = []
      for state in path.flatMap(\.route.entered) where state != 0 && state != states.last {
        states.append(state)
      }
      return states
    }

    func endsOrLoops(_ path: [Step]) -> Bool {
      naive.steps[end(path)]!.isEmpty || path.dropLast().map(\.configuration).contains(end(path))
    }

    return [
      { end($0).leaves != [s] && !naive.reaches(end($0)) { $0.route.entered.contains(s) } },
      { !visited($0).contains(s) && endsOrLoops($0) },
      { visited($0).prefix { $0 != s }.contains(t) },
      { visited($0).contains([s, t, s]) },
      { end($0).leaves == [s] && end($0).values[0].number! >= 2 },
    ]
  }

  private func hasDeadEnd(_ subject: Machine, _ naive: NaiveStateGraph) -> Bool {
    func isFinal(_ configuration: Configuration) -> Bool {
      subject.states[configuration.leaves[0]].kind == .final
    }

    let hasFinal = subject.states.contains { $0.kind == .final }
    return naive.steps.contains { configuration, steps in
      if isFinal(configuration) { return false }
      if steps.isEmpty { return true }
      return hasFinal && !naive.reaches(configuration) { isFinal($0.configuration) }
    }
  }
}
