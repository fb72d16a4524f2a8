import FSMModel
import Foundation

/// A program that gives its outputs in no real time, and in this order, only under a simulation.
struct Probe: Sendable {
  /// What it shows to be under control.
  let subject: String
  let outputs: [String]
  var schedule: Schedule?
  var duration: Duration = .zero
  let program: @MainActor (FSMWorld) async throws -> Void

  static func all(for route: ControlRoute) -> [Probe] {
    let everywhere: [Probe] = [hops, yields, yieldsInActors, order, worldClock]
    return route == .exact ? everywhere + [hopsBetweenActors, sleeps] : everywhere
  }

  private static let hops = Probe(subject: "hops", outputs: ["actor", "child", "main"]) { world in
    await Task.detached { await Witness().emit("actor", to: world) }.value
    await withTaskGroup(of: Void.self) { group in
      group.addTask { world.emit("child") }
    }
    await Task { world.emit("main") }.value
  }

  private static let yields = Probe(subject: "yields", outputs: ["main", "pool"]) { world in
    await Task.yield()
    world.emit("main")
    Task.detached {
      await Task.yield()
      world.emit("pool")
    }
  }

  private static let order = Probe(
    subject: "the order of tasks", outputs: ["second", "first"], schedule: Schedule([1])
  ) { world in
    Task.detached { world.emit("first") }
    Task.detached { world.emit("second") }
  }

  private static let worldClock = Probe(
    subject: "world.clock", outputs: ["woke"], duration: .seconds(60)
  ) { world in
    try await world.clock.sleep(for: .seconds(60))
    world.emit("woke")
  }

  /// The second task gets its turn only if the first is enqueued on its way between the actors.
  private static let hopsBetweenActors = Probe(
    subject: "hops between actors", outputs: ["a", "b", "a", "b"]
  ) { world in
    for name in ["a", "b"] {
      Task.detached {
        await Witness().emit(name, to: world)
        await Witness().emit(name, to: world)
      }
    }
  }

  private static let yieldsInActors = Probe(subject: "yields in actors", outputs: ["actor"]) {
    world in
    Task.detached { await Witness().yieldAndEmit("actor", to: world) }
  }

  private static let sleeps = Probe(
    subject: "sleeps", outputs: ["60.0 seconds", "60.0"], duration: .seconds(60)
  ) { world in
    let instant: ContinuousClock.Instant = .now
    let date = Date()

    try await Task.sleep(for: .seconds(20))
    try await Task.detached { try await Task.sleep(nanoseconds: 20_000_000_000) }.value
    try await Witness().sleep(for: .seconds(20))

    world.emit("\(ContinuousClock.now - instant)")
    world.emit("\(Date().timeIntervalSince(date))")
  }
}

private actor Witness {
  func emit(_ output: String, to world: FSMWorld) {
    world.emit(output)
  }

  func yieldAndEmit(_ output: String, to world: FSMWorld) async {
    await Task.yield()
    world.emit(output)
  }

  func sleep(for duration: Duration) async throws {
    try await Task.sleep(for: duration, clock: .suspending)
  }
}
