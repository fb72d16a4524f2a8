import FSMAnalysis
import FSMModel
import Testing

struct TimedRequirementTests {
  private func findings(_ body: String) throws -> [Finding] {
    try machine("machine M { \(body) }").graph.findings
  }

  private static let retries = """
    initial idle; state idle, sending, resting; var tries: 0...2 = 0
    idle -> sending on start do tries = 0
    sending -> idle on done
    sending -> resting after 10s if tries < 2 do tries += 1
    sending -> idle after 10s else
    resting -> sending after 5s

    """

  @Test(arguments: [
    ("sending leads to idle within 40s", nil),
    ("sending leads to idle within 39999ms", "requirement"),
    ("sending leads to idle", nil),
    ("can reach (tries == 2) within 25s", nil),
    ("can reach (tries == 2) within 24s", "requirement"),
    ("can always reach idle within 5s", nil), ("can always reach idle within 4s", "requirement"),
  ])
  func aTimeLimitIsExact(requirement: String, code: String?) throws {
    #expect(
      try findings(Self.retries + "require " + requirement).map(\.code.rawValue)
        == [code].compactMap(\.self))
  }

  @Test func aMissedDeadlineIsShownWithItsWaits() throws {
    expect(
      try findings(Self.retries + "require sending leads to idle within 30s").analysisText,
      is: """
        spec.fsm:7:1: M breaks 'sending leads to idle within 30s': this path has not come to 'idle' after 30s [requirement]
          idle (tries: 0)
          start     -> sending
          wait 10s  -> resting (tries: 1)
          wait 5s   -> sending
          wait 10s  -> resting (tries: 2)
        ✗ wait 5s   -> sending

        To keep this as a test, add:

          scenario "sending leads to idle within 30s" for M {
            start -> sending; wait 10s -> resting; wait 5s -> sending; wait 10s -> resting; wait 5s
            expect in(idle)
          }
        """)
  }

  @Test func eventsThatRestartATimerCanPutItOffForEver() throws {
    let body = "initial a; state a; final b; a -> b after 1s; require a leads to b; a -> "

    #expect(try findings(body + "self on poke") == [])
    #expect(try findings(body + "a on poke").map(\.code) == [.requirement])
  }

  @Test func aTimerThatAlwaysLosesIsDead() throws {
    expect(
      try findings("initial a; state a; final b, c; a -> b after 1s; a -> c after 2s").analysisText,
      is: """
        spec.fsm:1:42: 'c' can never be reached: the transition to it, as on line 1, can never be taken [unreachable-state]
        spec.fsm:1:62: 'a -> c after 2s' can never be taken: another transition always comes first, or its event never happens there [dead-transition]
        """)
  }

  @Test func aDelayBelowNothingIsOutOfRange() throws {
    let body =
      "initial a; state a, b; var n: 0...1 = 1; a -> b on go do n = 0; b -> a after n - 1 s"
    expect(
      try findings(body).filter(\.isError).analysisText,
      is: """
        spec.fsm:1:90: -1s is not a whole number of milliseconds from 0 to 100000h [out-of-range]
          a (n: 1)
        ✗ go

        To replay it, add:

          scenario "out-of-range" for M {
            go
          }
        """)
  }
}
