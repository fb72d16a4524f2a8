import FSMModel
import FSMReports
import FSMRunner
import Testing

struct TimelineTests {
  private static let spec = """
    machine M {
      initial idle
      state idle, done
      state busy { calls "<load>" }
      idle -> busy on go
      busy -> idle on stop
      busy -> done on "<load>".success
      busy -> idle after 5s
    }
    """

  /// The lanes of each timeline of a failure that this path leads to.
  private func lanes(
    _ path: [Signal], route: [[Int]] = [], code: Finding.Code = .mismatch, spec: String = spec
  )
    async throws -> String
  {
    var subject = try #require(await load(spec).check().subjects.first)
    subject.evidence.findings = [Finding(code, "it went <wrong>", path: path)]
    subject.evidence.disagreements = [Disagreement(path: route)]

    return Timeline.all(of: subject).flatMap {
      $0.svg.split(separator: "<g class=\"lane\">").dropFirst()
    }
    .map { lane in
      let texts = lane.matches(of: #/>([^<>]+)<\/text>/#).map { String($0.1) }
      let hollow = lane.contains("stroke-dasharray") ? ["(hollow)"] : []
      return (texts + hollow).joined(separator: " | ")
    }
    .joined(separator: "\n")
  }

  @Test func eachTimerAndCallHasALaneAndTheLastStepIsWrong() async throws {
    let path: [Signal] = [
      Signal("go"), .wait(2000), .wait(4000), Signal("go"), Signal("stop"), Signal("go"),
      .stale("<load>.success", place: 2),
    ]
    expect(
      try await lanes(path),
      is: """
        step | start | 1 | 2 | 3 | 4 | 5 | 6 | 7 ✗ goes wrong
        clock | 0ms | 0ms | 2s | 6s | 6s | 6s | 6s | 6s
        event | go | wait 2s | wait 4s | go | stop | go | stale 2 | &quot;&lt;load&gt;.success&quot;
        after 5s in busy | starts, for 5s | 3s left | runs out at 5s | starts, for 5s | is stopped | starts, for 5s
        call 1: &quot;&lt;load&gt;&quot; | made | goes stale | (hollow)
        call 2: &quot;&lt;load&gt;&quot; | made | goes stale | late success | (hollow)
        call 3: &quot;&lt;load&gt;&quot; | made
        spec | idle | -&gt; busy calls &quot;&lt;load&gt;&quot; | -&gt; busy | -&gt; idle | -&gt; busy calls &quot;&lt;load&gt;&quot; | -&gt; idle | -&gt; busy calls &quot;&lt;load&gt;&quot; | -&gt; busy
        """)
  }

  @Test func aRaceShowsEachEventAndWhatEachOrderGives() async throws {
    let spec = "machine M { initial a; state a, b, c; a -> b on x; a -> c on y }"
    expect(
      try await lanes([.together([Signal("x"), Signal("y")])], code: .race, spec: spec),
      is: """
        step | start | 1 ✗ goes wrong
        event | x
        together with | y
        spec | a | -&gt; b or -&gt; c
        """)
  }

  @Test func aTimerMayStartAndRunOutWithinAWait() async throws {
    let spec = "machine M { initial a; state a, b; a -> b after 1s; b -> b after 2s }"
    expect(
      try await lanes([.wait(6000)], spec: spec),
      is: """
        step | start | 1 ✗ goes wrong
        clock | 0ms | 6s
        event | wait 6s
        after 1s in a | starts, for 1s | runs out at 1s
        after 2s in b | starts 3 times, for | 2s; runs out 2 times
        spec | a | -&gt; b -&gt; b -&gt; b
        """)
  }

  @Test func aChoiceIsFollowedOnlyWhereAFailureShowsWhichWayItWent() async throws {
    let spec = """
      machine M { initial a; state a, t, u; a -> t or u on x; t -> a after 1s; u -> a after 2s }
      """
    let path: [Signal] = [Signal("x"), .wait(2000)]
    #expect(try await lanes(path, spec: spec) == "")
    #expect(
      try await lanes(path, route: [[1], [3]], spec: spec).hasSuffix("a | -&gt; u | -&gt; a"))
  }

  @Test func aLongPathShowsItsEnd() async throws {
    let path = (0..<15).flatMap { _ in [Signal("go"), Signal("stop")] }
    let first = try await lanes(path).prefix { $0 != "\n" }
    #expect(first == "step | 21 | 22 | 23 | 24 | 25 | 26 | 27 | 28 | 29 | 30 ✗ goes wrong")
  }

  @Test func plainEventsAndWarningsHaveNone() async throws {
    #expect(try await lanes([Signal("push")], spec: SampleRun.door) == "")
    #expect(try await lanes([Signal("go")], code: .partial) == "")
  }
}
