import FSMCheckSimulation
import FSMModel
import Foundation
import Testing

@globalActor private actor Database {
  static let shared = Database()
}

struct SchedulingTests {
  /// Has every kind of task, and emits in whatever order they run.
  private static let everything: Rehearsal.Program = { world in
    let (stream, feed) = AsyncStream<Int>.makeStream()
    let cell = Cell()
    let reader = Task {
      for await number in stream { world.emit("read\(number)") }
    }
    Task { @Database in world.emit("database") }
    async let seven = withCheckedContinuation { resume in
      Task.detached(priority: .background) { resume.resume(returning: 7) }
    }

    await withTaskGroup(of: Void.self) { group in
      for number in 1...3 {
        group.addTask {
          await Task.yield()
          await cell.set(number)
          feed.yield(number)
          await MainActor.run { MainActor.assumeIsolated { world.emit("main\(number)") } }
        }
      }
    }
    feed.finish()
    await reader.value
    world.emit("end\(await seven)")
  }

  @Test(arguments: bothRoutes) func everyKindOfTaskComesToRestInOneRequest(route: ControlRoute)
    async
  {
    let outputs = await Rehearsal(on: route, Self.everything).go().split(separator: " ")

    #expect(
      outputs.sorted() == [
        "database", "end7", "main1", "main2", "main3", "read1", "read2", "read3",
      ])
  }

  @Test(arguments: bothRoutes) func seedsDifferAndEachGivesOneOrder(route: ControlRoute) async {
    var orders: Set<String> = []
    for seed in 0..<40 {
      let first = await Rehearsal(on: route, Self.everything).go(following: Schedule(seed: seed))
      let again = await Rehearsal(on: route, Self.everything).go(following: Schedule(seed: seed))
      #expect(first == again)
      orders.insert(first)
    }
    #expect(orders.count > 15)
  }

  @Test func theChoicesOfASeededRunReplayItAndTracingChangesNothing() async throws {
    let pair = AdapterRequest.together([.go, .go])
    for seed in 0..<20 {
      let seeded = await Rehearsal(Self.everything).reply(
        to: .scheduled(pair, Schedule(seed: seed)))
      guard case .machine(let shown) = seeded else { throw Finding(.adapter, "\(seeded)") }
      let choices = try #require(shown.schedule).essentialChoices

      let replay = await Rehearsal(Self.everything).result(
        of: .scheduled(pair, Schedule(choices, isTraced: true)))
      #expect(replay == shown.outputs?.map(\.name).joined(separator: " "))
    }
  }

  private func results(on route: ControlRoute = .exact, of program: @escaping Rehearsal.Program)
    async
    -> Set<String>
  {
    var results: Set<String> = []
    for seed in 0..<60 {
      results.insert(await Rehearsal(on: route, program).go(following: Schedule(seed: seed)))
    }
    return results
  }

  @Test(arguments: bothRoutes) func theMainActorTakesItsJobsInOrder(route: ControlRoute) async {
    let seen = await results(on: route) { world in
      for name in ["a", "b", "c"] { Task { world.emit(name) } }
    }
    #expect(seen == ["a b c"])
  }

  @Test func anUpdateCanBeLostBehindASecondActor() async {
    let seen = await results { world in
      let (cell, other) = (Cell(), Cell())
      await withTaskGroup(of: Void.self) { group in
        for _ in 0..<2 {
          group.addTask {
            await other.set(1)
            await cell.set(await cell.value + 1)
          }
        }
      }
      world.emit("\(await cell.value)")
    }
    #expect(seen == ["1", "2"])
  }

  @Test(arguments: bothRoutes) func anAwaitThatStaysOnItsActorLetsNothingIn(route: ControlRoute)
    async
  {
    actor Counter {
      var count = 0
      func read() async -> Int { count }
      func add() async { count = await read() + 1 }
    }

    let seen = await results(on: route) { world in
      let counter = Counter()
      await withTaskGroup(of: Void.self) { group in
        for _ in 0..<3 { group.addTask { await counter.add() } }
      }
      world.emit("\(await counter.count)")
    }
    #expect(seen == ["3"])
  }

  @Test func aTaskThatYieldsUntilAnotherHasRunGetsOn() async {
    let seen = await results { world in
      let cell = Cell()
      Task.detached { await cell.set(1) }
      while await cell.value == 0 { await Task.yield() }
      world.emit("done")
    }
    #expect(seen == ["done"])
  }

  @Test func aDetachedTaskMayInsistThatItIsOffTheMainQueue() async {
    let rehearsal = await Rehearsal { world in
      Task.detached {
        dispatchPrecondition(condition: .notOnQueue(.main))
        world.emit("off")
      }
    }
    #expect(await rehearsal.go() == "off")
  }

  @Test func aTraceSaysWhoRanWhere() async throws {
    let rehearsal = await Rehearsal { world in
      let (first, second) = (Cell(), Cell())
      Task {
        await first.set(1)
        await second.run { _ in world.emit("ping") }
        try await world.call("save", arguments: ["id": 7])
      }
      try await Task.sleep(for: .seconds(2))
    }

    let reply = await rehearsal.reply(to: .scheduled(.go, Schedule(isTraced: true)))
    guard case .machine(let shown) = reply else { throw Finding(.adapter, "\(reply)") }
    expect(
      shown.schedule?.trace.map { "\($0.task): \($0.deed)" }.joined(separator: "\n") ?? "",
      is: """
        go: runs on the main actor
        task 1 of go: runs on the main actor
        go: sleeps for 2s
        task 1 of go: runs on Cell
        task 1 of go: runs on the main actor
        task 1 of go: runs on Cell 2
        task 1 of go: emits ping
        task 1 of go: runs on the main actor
        task 1 of go: calls save(id: 7)
        """)
  }

  /// A real task hops to and from the main actor while simulations run there.
  @Test func otherThreadsAreLeftAlone() async throws {
    let bystander = Task.detached {
      let start = ContinuousClock.now
      for _ in 0..<20 {
        try await Task.sleep(for: .milliseconds(1))
        await MainActor.run { MainActor.assertIsolated() }
      }
      return start.duration(to: .now)
    }

    let counts = await withTaskGroup(of: Int.self) { group in
      for _ in 0..<8 {
        group.addTask { await Rehearsal(Self.everything).go().split(separator: " ").count }
      }
      return await group.reduce(into: []) { $0.append($1) }
    }
    #expect(counts == Array(repeating: 8, count: 8))
    #expect(try await bystander.value >= .milliseconds(20))
  }
}
