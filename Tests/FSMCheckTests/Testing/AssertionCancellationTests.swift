import FSMCheckTesting
import Testing

/// A time limit cancels a test's task. Each assertion must then end, and must not pass.
struct AssertionCancellationTests {
  typealias Door = AssertionWordingTests

  /// Runs assertions in a task that is cancelled once the implementation calls `arrive`.
  func failuresOnCancellation(
    _ assertions: @escaping @Sendable (_ arrive: @escaping @Sendable () -> Void) async -> Void
  ) async -> String {
    let (arrivals, continuation) = AsyncStream.makeStream(of: Void.self)
    let task = Task { await failures { await assertions { continuation.yield() } } }
    for await _ in arrivals { break }
    task.cancel()
    return await task.value
  }

  /// A door that awaits something when it is unlocked.
  static func door(onUnlock wait: @escaping @Sendable () async throws -> Void)
    -> some MachineAdapter<Door.Place, Door.Act>
  {
    ObjectAdapter(
      "Door", events: Door.Act.allCases, make: { Door.Place.closed },
      send: { (place: inout Door.Place, act: Door.Act) async throws -> Bool in
        guard let next = Door.next(place, act) else { return false }
        if act == .unlock { try await wait() }
        place = next
        return true
      },
      state: { $0 })
  }

  static func sleep() async throws { try await Task.sleep(for: .seconds(600)) }

  @Test func aCheckAgainstASpecSaysHowFarItGot() async throws {
    let workspace = try Workspace(["door.fsm": Sample.door + "scenario \"s\" { lock; unlock }"])
    let path = workspace.path + "/door.fsm"
    let text = await failuresOnCancellation { arrive in
      let door = Self.door {
        arrive()
        try await Self.sleep()
      }
      await assertConforms(door, to: path)
    }
    withExtendedLifetime(workspace) {}
    expect(
      text,
      is: """
        door.fsm:1:9: error: the check of 'Door' was interrupted after 1 event, while it waited for the reply to 'unlock' [interrupted]
        """)
  }

  @Test func aPathIsNotBlamedForThrowingOnCancellation() async {
    let text = await failuresOnCancellation { arrive in
      let door = Self.door {
        arrive()
        try await Self.sleep()
      }
      await assertPath(door, [.lock, .unlock], reaches: .closed)
    }
    expect(
      text,
      is: """
        the check of 'Door' was interrupted, while it waited for the reply to 'unlock'
        """)
  }

  @Test func codeThatIgnoresCancellationIsLeftBehind() async {
    let (release, continuation) = AsyncStream.makeStream(of: Void.self)
    defer { continuation.finish() }

    let text = await failuresOnCancellation { arrive in
      let door = Self.door {
        arrive()
        await Task { for await _ in release {} }.value
      }
      await assertPath(door, [.lock, .unlock], reaches: .closed)
    }
    expect(
      text,
      is: """
        the check of 'Door' was interrupted and did not stop, so it was left running; the last thing that it began is marked below

            start
            lock
          ✗ unlock
        """)
  }

  @Test func rulesStopToo() async {
    let text = await failuresOnCancellation { arrive in
      let fare = FunctionAdapter("Fare") { _ in
        arrive()
        try await Self.sleep()
        return ["full"]
      }
      await assertOutcomes(fare, for: ["age": 30], are: ["full"])
    }
    expect(
      text,
      is: """
        the check of 'Fare' was interrupted, while it waited for the reply to '(age: 30)'
        """)
  }
}
