import FSMCheckSimulation
import FSMModel
import FSMRunner
import Testing

struct RaceFindingTests {
  private static let counter = """
    machine Counter {
      state counting
      var count: 0...3 = 0
      counting -> self on add do count = min(3, count + 1)
    }
    """

  private static func counting(by add: @escaping @Sendable (Cell) async -> Void)
    -> SimulatedAdapter<Cell, String, String>
  {
    SimulatedAdapter(
      "Counter", events: ["add"], make: { _ in Cell() }, send: { cell, _ in await add(cell) },
      state: { _ in "counting" }
    )
    .data { ["count": await $0.value] }
  }

  private static let losingUpdates = counting { cell in await cell.set(min(3, await cell.value + 1))
  }

  private func check(_ spec: String, _ adapter: some FSMAdapter, seed: Int = 0) async throws
    -> RunResult
  {
    var options = CheckOptions.shallow
    options.seed = seed
    return await CheckRun.inProcess([adapter], try load(spec), options: options)
  }

  @Test func aLostUpdateIsShownWithItsSchedule() async throws {
    expect(
      try await check(Self.counter, Self.losingUpdates).errorText,
      is: """
        spec.fsm:4:3: error: Counter had (count: 1) on 'add & add' in 'counting', which no order of them allows [race]

            counting (count: 0)
          ✗ add & add  -> counting (count: 1)    expected (count: 2)

          On 'add & add', its tasks ran in this order:

            add #1  runs on the main actor
            add #2  runs on the main actor
            add #1  runs on Cell
            add #2  runs on Cell
            add #1  runs on the main actor
            add #2  runs on the main actor
            add #1  runs on Cell
            add #2  runs on Cell
            add #1  runs on the main actor
            add #2  runs on the main actor

          To keep this as a test, add:

            scenario "add & add from counting (count: 0)" for Counter {
              add & add -> counting
            }
        """)
  }

  @Test func theHookRouteFindsItToo() async throws {
    let result = try await check(Self.counter, Self.losingUpdates.taking(.hooks))

    #expect(result.codes == ["race"])
  }

  @Test(arguments: bothRoutes) func anUpdateInOneVisitPasses(route: ControlRoute) async throws {
    let adapter = Self.counting { cell in await cell.run { $0.value = min(3, $0.value + 1) } }
    let result = try await check(Self.counter, adapter.taking(route))

    #expect(result.codes == [])
  }

  private static let greeter = """
    machine Greeter {
      initial quiet
      state quiet
      final done
      quiet -> done on greet emit hello, goodbye
    }
    """

  /// Right for as long as tasks run in the order in which they were made.
  private static let trustingOrder = SimulatedAdapter(
    "Greeter", events: ["greet"], make: { (world: $0, cell: Cell()) },
    send: { greeter, _ in
      guard await greeter.cell.run({ $0.takeTurn() }) else { return }
      for word in ["hello", "goodbye"] { Task.detached { greeter.world.emit(word) } }
    },
    state: { await $0.cell.value == 0 ? "quiet" : "done" })

  @Test func oneEventCanRaceWithItself() async throws {
    expect(
      try await check(Self.greeter, Self.trustingOrder).errorText,
      is: """
        spec.fsm:5:3: error: Greeter emitted goodbye, hello on 'greet' in 'quiet'; the spec says hello, goodbye (when its tasks run in a certain order) [race]

            quiet
          ✗ greet  -> done emit goodbye, hello    expected emit hello, goodbye

          On 'greet', its tasks ran in this order:

            greet   runs on the main actor
            greet   runs on Cell
            greet   runs on the main actor
            task 2  runs outside any actor
            task 2  emits goodbye
            task 1  runs outside any actor
            task 1  emits hello

          To keep this as a test, add:

            scenario "greet from quiet" for Greeter {
              schedule 1; greet -> done emit hello, goodbye
            }
        """)
  }

  @Test func theScenarioThatIsOfferedReplaysTheRace() async throws {
    let found = try await check(Self.greeter, Self.trustingOrder).errorText
    let scenario = try #require(found.firstMatch(of: #/(?s)scenario ".*\}/#)).0

    var options = CheckOptions.shallow
    options.focus = .scenario("greet from quiet", owner: "Greeter", subject: "Greeter")
    let specs = try load(Self.greeter + "\n" + scenario)
    let replay = await CheckRun.inProcess([Self.trustingOrder], specs, options: options)
    #expect(replay.codes == ["race"], "\(replay.headlines)")
  }

  /// Both orders end in a state, and the race in a mixture that neither gives.
  @Test func twoEventsMayEndAsEitherOrderWouldButNotAsAMixture() async throws {
    let spec = """
      machine Pair {
        state on
        var left: 0...2 = 0
        var right: 0...2 = 0
        on -> self on one do left = 1, right = 1
        on -> self on two do left = 2, right = 2
      }
      """
    func adapter(isAtomic: Bool) -> some FSMAdapter {
      SimulatedAdapter(
        "Pair", events: ["one", "two"], make: { _ in (left: Cell(), right: Cell()) },
        send: { pair, event in
          let value = event == "one" ? 1 : 2
          Task.detached {
            await pair.left.set(value)
            await Task.yield()
            if !isAtomic { await pair.right.set(value) }
          }
        },
        state: { _ in "on" }
      )
      .data { ["left": await $0.left.value, "right": await (isAtomic ? $0.left : $0.right).value] }
    }

    #expect(try await check(spec, adapter(isAtomic: true)).codes == [])
    expect(
      try await check(spec, adapter(isAtomic: false)).headlines,
      is: """
        spec.fsm:5:3: error: Pair had (right: 1) on 'one & two' in 'on', which no order of them allows [race]
        """)
  }

  @Test func oneSeedGivesOneReport() async throws {
    var reports: Set<String> = []
    for _ in 0..<3 {
      reports.insert(try await check(Self.counter, Self.losingUpdates, seed: 7).transcript)
    }
    #expect(reports.count == 1)
  }

  @Test(arguments: ["type-ahead", "token-store", "wallet"])
  func examplesPassOnTheHookRoute(spec: String) throws {
    let outcome = try Workspace().run(
      projectRoot + "/specs/\(spec).fsm", "--adapter",
      "env FSMCHECK_SIMULATION=hooks " + product("example-host"), "--budget=2000", "--out=reports")

    #expect(outcome.status == 0, "\(outcome.output)")
    #expect(outcome.output.contains("simulated on the hook route"))
  }
}

extension Cell {
  fileprivate func takeTurn() -> Bool {
    defer { value = 1 }
    return value == 0
  }
}
