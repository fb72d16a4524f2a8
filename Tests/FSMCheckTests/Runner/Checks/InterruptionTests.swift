import FSMModel
import FSMRunner
import Testing

/// A run whose task is cancelled says how far it got, and keeps what it had found.
struct InterruptionTests {
  static let specs =
    Sample.fare + Sample.door + Sample.till + """
      scenario "in and out" for Door { push; pull }
      scenario "locking" for Door { lock; unlock }
      scenario "a sale" for Till { scan; pay }
      """

  /// Checks a twin with a wrong `pull`, and cancels the task when `isTime` first says so.
  func transcript(
    of spec: String, cancellingWhen isTime: @escaping @Sendable (StandIn.Exchange) -> Bool
  ) async throws -> String {
    let twin = Self.specs.replacing("open -> closed", with: "open -> locked")
    let task = Task {
      let standIn = try StandIn(twin) { exchange in
        if isTime(exchange) { withUnsafeCurrentTask { $0?.cancel() } }
      }
      let result = try await run(spec, on: standIn) { $0.minimumCoverage = 0 }
      let scenarios = result.subjects.flatMap(\.evidence.scenarios).map {
        "\($0.name.text): \($0.verdict)"
      }
      return ([result.headlines] + scenarios + ["\(result.verdict)"]).joined(separator: "\n")
    }
    return try await task.value
  }

  @Test func partWayThroughASubject() async throws {
    expect(
      try await transcript(of: Self.specs) { $0.path == ["lock", "unlock"] },
      is: """
        spec.fsm:12:3: error: Door went to 'locked' on 'pull'; the spec says 'closed' [mismatch]
        spec.fsm:8:9: error: the check of 'Door' was interrupted after 21 events, while it waited for the reply to 'unlock' [interrupted]
        spec.fsm:16:9: error: 'Till' was not checked, as the run was interrupted first [interrupted]
        in and out: failed
        locking: inconclusive
        a sale: inconclusive
        inconclusive
        """)
  }

  @Test func whileAFailureIsLookedInto() async throws {
    let text = try await transcript(of: Sample.door) {
      $0.path == ["push", "pull"] && $0.time == 2
    }
    expect(
      text,
      is: """
        spec.fsm:5:3: error: Door went to 'locked' on 'pull'; the spec says 'closed' [mismatch]
        spec.fsm:1:9: error: the check of 'Door' was interrupted after 3 events, while it waited for the reply to 'pull' [interrupted]
        inconclusive
        """)
  }

  @Test func amongARuleSetsInputs() async throws {
    expect(
      try await transcript(of: Sample.fare) { $0.inputs["age"] == .int(5) },
      is: """
        spec.fsm:1:7: error: the check of 'Fare' was interrupted after 10 events, while it waited for the reply to '(age: 5, isMember: false)' [interrupted]
        inconclusive
        """)
  }

  @Test func duringDiscovery() async throws {
    let spec = "scenario \"s\" for Door { push }"
    expect(
      try await transcript(of: spec) { $0.path.first == "lock" && $0.path.count == 2 },
      is: """
        spec.fsm:1:18: error: the check of 'Door' was interrupted after 11 events, while it waited for the reply to 'push' [interrupted]
        s: inconclusive
        inconclusive
        """)
  }

  @Test func whileTheModelIsSearched() async throws {
    let endless = "machine M { state s; var n: Int = 0; s -> self on x do n += 1 }"
    let task = Task {
      try await load(endless).check { options in
        options.maxConfigurations = 1_000_000_000
        options.progress = { _ in withUnsafeCurrentTask { $0?.cancel() } }
      }.headlines
    }
    expect(
      try await task.value,
      is: """
        spec.fsm:1:9: error: the check of 'M' was interrupted while its model was searched, at 4,096 configurations [interrupted]
        """)
  }
}
