import FSMCheck
import FSMModel
import FSMRunner
import Testing

/// What was not proved, or not compared, is said to be so.
struct CertaintyWordingTests {
  /// No text passes this, which a search for one cannot show.
  static let never = #"s.matches("a+") && s.contains("b")"#

  func spec(with lines: String) -> String {
    "machine M { initial a; state a; final b, c; event go(s: String)\n\(lines)\n}"
  }

  func transcript(of lines: String) async throws -> String {
    try await load(spec(with: lines)).check().transcript
  }

  @Test func aClaimThatHeldOnASample() async throws {
    let lines = """
      a -> b on go if s.matches("a+")
      a -> c on go if s.contains("b")
      require b only after a
      require can reach c
      """
    expect(
      try await transcript(of: lines),
      is: """
        spec.fsm:4:1: warning: 'b only after a' holds at the values tried, but not every value of go(s) was tried [sampled]

        spec.fsm:2:1: warning: no two transitions of 'M' are enabled together at the values tried, but not every value of go(s) was tried [sampled]

        ✓ M (model only: no implementation was checked): no scenarios
            0 of 2 transitions by scenarios (0%), 0 by any test
            3 configurations
            model sampled: not every value of go(s) was tried

        Passed: 1 subject, 2 warnings; no implementation was checked
        """)
  }

  @Test func aWayThatWasNotFoundIsNotSaidNotToExist() async throws {
    let lines = """
      a -> b on go if \(Self.never)
      a -> c on quit
      require can reach b
      """
    expect(
      try await transcript(of: lines),
      is: """
        spec.fsm:4:1: error: 'can reach b' is not settled: no path to 'b' was found, but not every value of go(s) was tried; narrow its type, or add 'samples' that get there [limit]

        spec.fsm:2:1: error: no way to take 'a -> b on go if s.matches("a+") && s.contains("b")' was found, but not every value of go(s) was tried; narrow its type, or add 'samples' that get there [limit]

        ? M (model only: no implementation was checked): no scenarios
            0 of 2 transitions by scenarios (0%), 0 by any test
            2 configurations
            model sampled: not every value of go(s) was tried

        Inconclusive: 1 subject, 2 errors; no implementation was checked
        """)
  }

  @Test func rulesThatWereSampled() async throws {
    let spec = """
      rules R first {
        input s: String
        rule odd if \(Self.never)
        rule letters if s.matches("a*")
        rule others if !s.matches("(a)*")
      }
      """
    expect(
      try await load(spec).check().transcript,
      is: """
        spec.fsm:1:7: warning: 'R' has no gap at the values tried, but not every value of s was tried [sampled]

        spec.fsm:3:8: error: no inputs that fire 'odd' were found, but not every value of s was tried; narrow its type, or add 'samples' that get there [limit]

        ? R (model only: no implementation was checked): no scenarios
            0 of 3 rules by scenarios (0%), 0 by any test
            model sampled: not every value of s was tried

        Inconclusive: 1 subject, 1 error, 1 warning; no implementation was checked
        """)
  }

  @Test func aValueThatAScenarioExpectsAndTheAdapterHides() async throws {
    let spec = Sample.till + "scenario \"two\" { scan; scan; expect items == 2 }"
    let result = try await run(spec) { $0.machine.data = nil }
    expect(
      result.headlines,
      is: """
        spec.fsm:9:30: warning: scenario "two": the adapter does not show 'items', so this was checked only on the model [not-compared]
        """)
  }

  @Test func aChoiceThatIsNeverMade() async throws {
    let spec = "machine M { initial a; state a, b, c; a -> b or c on go; b, c -> a on back }"
    expect(
      try await run(spec, changing: "b or c", to: "b").headlines,
      is: """
        spec.fsm:1:39: warning: 'M' never chose 'a -> c on go', so neither it nor what only it leads to was checked [not-taken]
        """)
    #expect(try await run(spec, changing: "M", to: "M").codes == [])
  }

  @Test func argumentsThatTheAdapterCannotMake() async throws {
    enum Event { case search(query: String) }
    let spec = try load(
      """
      machine Feed {
        initial idle; state idle
        event search(query: String samples ["", "swift"])
        idle -> self on search if !query.isEmpty
      }
      """)
    let feed = ReducerAdapter(
      "Feed", initial: "idle", events: [Event.search(query: ""), .search(query: "swift")]
    ) { state, event in
      if case .search("") = event { nil } else { state }
    }

    expect(
      await spec.check(feed).headlines,
      is: """
        spec.fsm:1:9: warning: 'Feed' was tested in part: the adapter makes only its samples of 'search', so search(query: "a") was not sent; build it with .event("search") { … } [partial]
        """)
    #expect(await spec.check(feed.event("search") { .search(query: try $0.query) }).codes == [])
  }

  @Test(arguments: [
    "never b -> a", "c only after b", "always n < 2", "can always reach a", "eventually c",
  ])
  func theScenarioForABrokenRequirementFailsByItself(requirement: String) async throws {
    let model = """
      machine M {
        initial a; state a, b; final c; var n: 0...2 = 0
        a -> b on x; b -> a on y if n < 2 do n += 1; b -> a on y else; a -> c on z
      """
    let broken = try await load(model + "\nrequire \(requirement) }").check()
    let detail = try #require(broken.findings.first { $0.code == .requirement }).detail
    let scenario = detail.drop { !$0.contains("scenario ") }.joined(separator: "\n")

    #expect(try await load(model + "}\n" + scenario).check().codes == ["scenario"], "\(scenario)")
  }

  @Test func aDeadEndThatAnotherArgumentMightLeave() async throws {
    let lines = """
      state d
      a -> b on quit; a -> c on stop; a -> d on wait
      d -> b on go if \(Self.never)
      """
    expect(
      try await transcript(of: lines),
      is: """
        spec.fsm:2:7: error: 'd' may be a dead end: no way on was found, but not every value of go(s) was tried; narrow its type, or add 'samples' that get there [limit]

        spec.fsm:4:1: error: no way to take 'd -> b on go if s.matches("a+") && s.contains("b")' was found, but not every value of go(s) was tried; narrow its type, or add 'samples' that get there [limit]

        ? M (model only: no implementation was checked): no scenarios
            0 of 4 transitions by scenarios (0%), 0 by any test
            4 configurations
            model sampled: not every value of go(s) was tried

        Inconclusive: 1 subject, 2 errors; no implementation was checked
        """)
  }

  @Test func aStateFromWhichNoArrowLeadsOnIsADeadEndWhateverWasSampled() async throws {
    let spec = """
      machine M {
        initial a; state a, b; final z; event name(s: String); var who: String = ""
        a -> z; a -> b; b -> self on name do who = s
        require can always reach a
      }
      """
    #expect(try await load(spec).check().codes == ["requirement", "dead-end"])
  }

  @Test func aStateInsideOneThatWasNotFoundIsNotCalledUnreachable() async throws {
    let lines = "state p { initial q; state q }; a -> p on go if \(Self.never); a, p -> b; a -> c"
    #expect(try await load(spec(with: lines)).check().codes == ["limit"])
  }

  @Test(arguments: [
    "machine M { state a; event go(s: String); var n: 0...10_000 = 0; a -> self on go do n = s.count }",
    "rules R all { input s: String; rule r then share(n: 100 / (s.count - 20000)) }",
  ])
  func aFaultThatWasNeitherFoundNorRuledOut(spec: String) async throws {
    let findings = try await load(spec).check().findings
    #expect(findings.map(\.code) == [.sampled])
    #expect(findings.first?.message.contains("is never out of range at the values tried") == true)
  }

  @Test func anOverlapWithAWildcardThatWasNotRuledOut() async throws {
    let lines = """
      a -> b on go if \(Self.never) || s == "x"
      a -> c on * if in(b)
      """
    #expect(try await load(spec(with: lines)).check().codes.contains("sampled"))
  }
}
