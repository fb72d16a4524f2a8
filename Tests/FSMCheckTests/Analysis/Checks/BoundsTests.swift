import FSMAnalysis
import FSMModel
import Testing

/// What is claimed of a machine whose search stops at a bound.
struct BoundsTests {
  static let queue = """
    initial filling; state filling, full; var jobs: [Int] max 2 = []
    filling -> self on add if jobs.count < 3 do jobs += [1]
    filling -> full on add else
    full -> filling on clear do jobs = []
    """

  func findings(_ body: String) throws -> [Finding] {
    try machine("machine M { \(body) }").graph.findings
  }

  @Test(arguments: ["can reach full", "can always reach full", "filling leads to full"])
  func aGoalBeyondTheMaxIsNotSettled(requirement: String) throws {
    let cut = try findings("\(Self.queue)\nrequire \(requirement)")
    let limit = try #require(cut.first { $0.code == .limit })
    #expect(limit.message.hasSuffix("but the search stops where 'jobs' has its 'max'"))
    #expect(!cut.contains { $0.code == .requirement })

    let roomy = Self.queue.replacing("max 2", with: "max 3")
    #expect(try findings("\(roomy)\nrequire \(requirement)").isEmpty)
  }

  @Test func aTransitionBeyondTheMaxIsDeadOnlyAsFarAsIsKnown() throws {
    let dead = try #require(try findings(Self.queue).first { $0.code == .deadTransition })
    #expect(dead.message.hasSuffix("; but the search stops where 'jobs' has its 'max'"))
  }

  @Test func aWaitThatAnExclusionEndsHasFailed() throws {
    let body = """
      initial a; state a; final b; var n: 0...3 = 0
      a -> self on x do n += 1
      a -> b on y if n == 0
      exclude x in * if n >= 2
      require (n == 1) leads to b
      """
    #expect(try findings(body).contains { $0.code == .requirement })
  }

  @Test(arguments: [("", nil), (" within 9 steps", "limit")])
  func toDeferMakesAWaitLongerButNotEndless(deadline: String, code: String?) throws {
    let body = """
      initial loading; state loading, ready
      loading -> ready on done
      ready -> self on play
      defer play in loading
      require loading leads to ready\(deadline)
      """
    #expect(try findings(body).map(\.code.rawValue) == [code].compactMap(\.self))
  }

  @Test func aValueThatNestsForEverIsTooLarge() throws {
    let found = try findings("state a; var v: Any = 1; a -> self on x do v = [v]")
    #expect(found.map(\.code) == [.outOfRange])
    #expect(found.first?.message.contains("'v' would be too large") == true)
  }

  @Test func deferredArgumentsAreNamedAsTheCauseOfALimit() throws {
    let deferring = try machine(
      "machine M { initial a; state a, b; event x(n: 0...9); a -> b on y; b -> self on x; defer x in a }"
    )
    let graph = StateGraph(exploring: deferring, alphabet: Alphabet(deferring), limit: 20)
    #expect(graph.findings.contains { $0.message.hasSuffix("give them fewer values") })
  }
}
