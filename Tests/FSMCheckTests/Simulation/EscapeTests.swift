import FSMCheckSimulation
import FSMModel
import Foundation
import Testing

struct EscapeTests {
  private static let queue = "work escaped the simulation to a dispatch queue"
  private static let timer = "work escaped the simulation to a real timer"

  private static let escapes: [String: (cause: String, program: Rehearsal.Program)] = [
    "async": (queue, { _ in DispatchQueue.global().async {} }),
    "barrier": (queue, { _ in DispatchQueue(label: "own").async(flags: .barrier) {} }),
    "group": (queue, { _ in DispatchQueue.global().async(group: DispatchGroup()) {} }),
    "operation": (queue, { _ in OperationQueue().addOperation {} }),
    "asyncAfter": (timer, { _ in DispatchQueue.global().asyncAfter(deadline: .now() + 1) {} }),
    "Timer": (
      timer,
      { _ in scheduleTimer() }
    ),
    "timer source": (
      timer,
      { _ in
        let source = DispatchSource.makeTimerSource()
        source.schedule(deadline: .now() + 1)
        source.activate()
        source.cancel()
      }
    ),
    "source": (queue, { _ in DispatchSource.makeUserDataAddSource(queue: .main).activate() }),
    "main.sync": (
      "the code blocked its thread",
      { _ in await Task.detached { DispatchQueue.main.sync {} }.value }
    ),
    "Thread": ("work escaped the simulation to a real thread", { _ in Thread.detachNewThread {} }),
    "Thread.sleep": ("the code blocked its thread", { _ in block(for: 3600) }),
  ]

  private static func scheduleTimer() {
    Timer.scheduledTimer(withTimeInterval: 1, repeats: false) { _ in }.invalidate()
  }

  private static func block(for seconds: TimeInterval) {
    Thread.sleep(forTimeInterval: seconds)
  }

  @Test(arguments: escapes.keys.sorted()) func anEscapeIsSeenAsItHappens(kind: String) async throws
  {
    let escape = try #require(Self.escapes[kind])
    let result = await Rehearsal(escape.program).go()

    #expect(result.hasPrefix("unusable: on 'go', " + escape.cause), "\(result)")
  }

  /// The way out is one that nothing watches: code that was running already.
  @MainActor @Test(arguments: bothRoutes) func workThatComesBackFromOutsideIsSeen(
    route: ControlRoute
  ) async throws {
    var waiting: CheckedContinuation<Void, Never>?
    let rehearsal = await Rehearsal(on: route) { _ in
      await withCheckedContinuation { waiting = $0 }
    }
    let innocent = await Rehearsal(on: route) { $0.emit("fine") }

    #expect(await rehearsal.go() == "")
    waiting?.resume()

    // On the hook route, the task runs on a real thread before it comes back.
    var result = ""
    for _ in 0..<10_000 where result.isEmpty {
      try await Task.sleep(for: .milliseconds(1))
      result = await rehearsal.wait(1)
    }
    #expect(result.contains("work escaped the simulation, and came back from a real thread"))
    #expect(await innocent.go() == "fine")
  }

  @Test func aPlainSleepEscapesOnTheHookRoute() async {
    let rehearsal = await Rehearsal(on: .hooks) { _ in try await Task.sleep(for: .seconds(1)) }

    expect(
      await rehearsal.go(),
      is: """
        unusable: on 'go', work escaped the simulation to a real timer; \
        sleep on world.clock, as no other clock is virtual here
        """)
  }

  @Test func anEscapeIsAnAdapterFinding() async throws {
    let adapter = SimulatedAdapter(
      "Door", events: ["push", "pull", "lock", "unlock"], make: { _ in DispatchQueue.global() },
      send: { queue, _ in queue.async {} }, state: { _ in "closed" })

    let result = try await load(Sample.door).check(adapter)
    expect(
      result.errorText,
      is: """
        spec.fsm:1:9: error: on 'push', work escaped the simulation to a dispatch queue, group or source; use a task or an actor there, or pass in a stand-in that awaits world.call [adapter]
        """)
  }

  @Test func codeThatNeverComesToRestIsATimeout() async throws {
    let adapter = SimulatedAdapter(
      "Bell", events: ["ring"], make: { _ in () },
      send: { _, _ in
        while true { await Task.yield() }
      },
      state: { _ in "quiet" })

    let result = try await load("machine Bell { state quiet; quiet -> self on ring }").check(
      adapter)
    expect(
      result.errorText,
      is: """
        spec.fsm:1:29: error: Bell never came to rest on 'ring' in 'quiet': its tasks were still running after 1,000,000 turns, with no time passing [timeout]

            quiet
          ✗ ring  no answer    expected quiet

          To keep this as a test, add:

            scenario "ring from quiet" for Bell {
              ring -> quiet
            }
        """)
  }

  @MainActor @Test func theRuntimesHooksAreLeftAsTheyWere() async throws {
    #expect(await Rehearsal { $0.emit("ran") }.go() == "ran")

    let hook = try #require(dlsym(dlopen(nil, RTLD_NOW), "swift_task_enqueueGlobal_hook"))
    #expect(hook.load(as: UnsafeRawPointer?.self) == nil)
  }

  @MainActor @Test func theSelfTestPassesOnBothRoutes() throws {
    #expect(try SelfTest.firstPassing(of: [.exact, .hooks]).get() == .exact)
    #expect(try SelfTest.firstPassing(of: [.hooks]).get() == .hooks)
  }

  @MainActor @Test func theSelfTestNamesWhatARouteDoesNotControl() {
    let error = #expect(throws: AdapterMisuse.self) {
      try SelfTest.firstPassing(of: [.hooks], heldTo: .exact).get()
    }
    expect(
      error?.description ?? "",
      is: """
        the simulation's self-test found no control of hops between actors, sleeps; run this check on Linux with Swift 6.3, or use an ObjectAdapter with .settle, which checks no timers, calls or races
        """)
  }
}
