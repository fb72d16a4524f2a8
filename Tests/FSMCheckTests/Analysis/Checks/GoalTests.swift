import FSMAnalysis
import FSMModel
import Testing

/// The requirements that wait for a goal.
struct GoalTests {
  static let sync = """
    initial idle; state idle, sending, retrying; var tries: 0...2 = 0
    idle -> sending on start do tries = 0 emit send.first
    sending -> idle on done emit ok
    sending -> retrying on fail if tries < 2 do tries += 1
    sending -> idle on fail else emit gaveUp
    retrying -> sending on again emit send.again
    """

  func findings(_ requirement: String, of body: String = sync) throws -> [Finding] {
    try machine("machine M { \(body)\nrequire \(requirement) }").graph.findings
  }

  @Test(arguments: [
    ("can reach (tries == 2) within 4 steps", nil),
    ("can reach (tries == 2) within 3 steps", "requirement"),
    ("can reach emit gaveUp", nil), ("can reach emit lost or (tries > 2)", "requirement"),
    ("can always reach emit ok within 2 steps", nil),
    ("can always reach emit ok within 1 step", "requirement"),
    ("eventually emit send", nil), ("eventually emit ok", "requirement"),
    ("eventually emit ok or emit gaveUp within 6 steps", nil),
    ("eventually emit ok or emit gaveUp within 5 steps", "requirement"),
    ("eventually (tries == 0)", "vacuous"), ("(tries > 2) leads to idle", "vacuous"),
    ("emit send.again leads to idle within 3 steps", nil),
    ("retrying or sending leads to (tries == 0)", nil),
    ("retrying or sending leads to (tries == 1)", "requirement"),
    ("can reach (6 / tries == 3)", "out-of-range"),
  ])
  func aGoalIsAStateATestOrAnOutput(requirement: String, code: String?) throws {
    #expect(try findings(requirement).map(\.code.rawValue) == [code].compactMap(\.self))
  }

  @Test func aWaitThatIsTooLongIsShown() throws {
    expect(
      try findings("sending leads to idle within 4 steps").analysisText,
      is: """
        spec.fsm:7:1: M breaks 'sending leads to idle within 4 steps': this path has not come to 'idle' after 4 steps [requirement]
          idle (tries: 0)
          start  -> sending emit send.first
          fail   -> retrying (tries: 1)
          again  -> sending emit send.again
          fail   -> retrying (tries: 2)
        ✗ again  -> sending emit send.again

        To keep this as a test, add:

          scenario "sending leads to idle within 4 steps" for M {
            start -> sending emit send.first; fail -> retrying; again -> sending emit send.again
            fail -> retrying; again; expect in(idle)
          }
        """)
  }

  @Test(arguments: [("ask, answer", []), ("answer, ask", ["requirement"])])
  func theOrderWithinAStepCounts(outputs: String, codes: [String]) throws {
    let body = "initial a; state a; final b; a -> b on x emit \(outputs)"
    #expect(try findings("emit ask leads to emit answer", of: body).map(\.code.rawValue) == codes)
  }

  @Test(arguments: [("succeed.close", []), ("succeed.keep", ["requirement"])])
  func aGoalMayNameTheInnerPartOfAnOutput(output: String, codes: [String]) throws {
    let body = #"initial a; state a; final b; a -> b on x emit succeed(_0: "close")"#
    #expect(try findings("can reach emit \(output)", of: body).map(\.code.rawValue) == codes)
  }

  /// Whether some path of at most `steps` events from a state avoids a goal, or ends before it.
  func avoids(_ goal: Int, from state: Int, for steps: Int, arrows: [[Int]]) -> Bool {
    guard state != goal else { return false }
    guard steps > 0, !arrows[state].isEmpty else { return true }
    return arrows[state].contains { avoids(goal, from: $0, for: steps - 1, arrows: arrows) }
  }

  @Test(arguments: 0..<150)
  func leadsToAgreesWithTryingEveryPath(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let count = 6
    let arrows = (0..<count).map { state in
      (0..<random.below(3)).map { _ in
        random.below(4) == 0 ? random.below(count) : min(state + 1 + random.below(2), count - 1)
      }
    }
    let lines = arrows.enumerated().flatMap { source, targets in
      targets.enumerated().map { "s\(source) -> s\($1) on e\($0)" }
    }
    let cause = random.below(3)
    let goal = count - 1 - random.below(2)
    let steps = random.below(2) == 0 ? nil : random.below(4)

    let body = "initial s0; state s0, s1, s2, s3, s4, s5\n" + lines.joined(separator: "\n")
    let limit = steps.map { " within \($0) steps" } ?? ""
    let codes = try findings("s\(cause) leads to s\(goal)" + limit, of: body).map(\.code)

    let reached = (0..<count).reduce(Set([0])) { reached, _ in
      reached.union(reached.flatMap { arrows[$0] })
    }
    let isBroken =
      reached.contains(cause) && avoids(goal, from: cause, for: steps ?? count + 1, arrows: arrows)
    #expect(codes.contains(.requirement) == isBroken, "\(body)")
    #expect(codes.contains(.vacuous) == !reached.contains(cause))
  }
}
