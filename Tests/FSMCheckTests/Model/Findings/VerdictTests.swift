import FSMModel
import Testing

struct VerdictTests {
  @Test(arguments: [
    ([Finding.Code](), Verdict.passed, Int32(0)),
    ([.deadEnd], .passed, 0),
    ([.deadEnd, .limit], .inconclusive, 3),
    ([.limit, .mismatch], .failed, 1),
    ([.syntax, .mismatch, .limit], .invalid, 2),
  ])
  func theWorstFindingDecides(codes: [Finding.Code], verdict: Verdict, exitCode: Int32) {
    #expect(Verdict(of: codes.map { Finding($0, "") }) == verdict)
    #expect(verdict.exitCode == exitCode)
  }

  @Test func strictnessFailsWarningsOnly() {
    #expect(Verdict(of: [Finding(.deadEnd, "")], strict: true) == .failed)
    #expect(Verdict(of: [Finding(.limit, "")], strict: true) == .inconclusive)
  }

  @Test(arguments: [
    (Verdict.invalid, "adapter syntax too-large type unknown-name unsupported usage"),
    (
      .failed,
      """
      auto-loop coverage crash mismatch nondeterminism out-of-range overlap race requirement \
      scenario stale-run timeout
      """
    ),
    (.inconclusive, "interrupted limit"),
    (
      .passed,
      """
      adapter-exit base dead-end dead-transition drawing lossy-export lossy-import model-only \
      not-compared not-taken partial rule-gap rule-shadowed sampled unreachable-state vacuous
      """
    ),
  ])
  func eachCodeHasItsVerdict(verdict: Verdict, codes: String) {
    let found = Finding.Code.allCases.filter { $0.verdict == verdict }.map(\.rawValue)

    #expect(found.sorted().joined(separator: " ") == codes)
  }
}
