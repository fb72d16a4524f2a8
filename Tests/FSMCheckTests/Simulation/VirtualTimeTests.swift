import FSMCheckSimulation
import FSMModel
import Foundation
import Testing

struct VirtualTimeTests {
  private static let sleeps: [String: Rehearsal.Program] = [
    "for": { _ in try await Task.sleep(for: .milliseconds(300)) },
    "nanoseconds": { _ in try await Task.sleep(nanoseconds: 300_000_000) },
    "until": { _ in try await Task.sleep(until: .now + .milliseconds(300)) },
    "tolerance": { _ in try await Task.sleep(for: .milliseconds(300), tolerance: .seconds(1)) },
    "suspending": { _ in try await SuspendingClock().sleep(for: .milliseconds(300)) },
    "world": { world in try await world.clock.sleep(for: .milliseconds(300)) },
    "actor": { _ in try await Cell().run { _ in try await Task.sleep(for: .milliseconds(300)) } },
    "detached": { _ in try await Task.detached { try await Task.sleep(for: .seconds(0.3)) }.value },
    "wall deadline": { _ in
      await withCheckedContinuation { resume in
        DispatchQueue.main.asyncAfter(deadline: .distantFuture) { resume.resume() }
        DispatchQueue.main.asyncAfter(wallDeadline: .now() + .milliseconds(300)) { resume.resume() }
      }
    },
    "main queue": { _ in
      await withCheckedContinuation { resume in
        DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(300)) {
          DispatchQueue.main.async { MainActor.assumeIsolated { resume.resume() } }
        }
      }
    },
  ]

  @Test(arguments: sleeps.keys.sorted()) func aSleepEndsAtItsDeadline(kind: String) async {
    let rehearsal = await Rehearsal { world in
      try await Self.sleeps[kind]?(world)
      world.emit("woke")
    }

    _ = await rehearsal.wait(17)
    #expect(await rehearsal.go() == "")
    #expect(await rehearsal.wait(299) == "")
    #expect(await rehearsal.wait(1) == "woke")
  }

  @Test func everyClockShowsTheTimeThatWasWaited() async {
    let rehearsal = await Rehearsal { world in
      let (date, instant, uptime) = (Date(), ContinuousClock.now, DispatchTime.now())
      try await Task.sleep(for: .seconds(86_400))

      world.emit(date.ISO8601Format())
      world.emit("\(Date().timeIntervalSince(date))")
      world.emit("\(time(nil) - Int(date.timeIntervalSince1970))")
      world.emit("\(instant.duration(to: .now).components.seconds)")
      world.emit("\(DispatchTime.now().uptimeNanoseconds - uptime.uptimeNanoseconds)")
      world.emit("\(world.clock.now.offset.components.seconds)")
    }

    _ = await rehearsal.go()
    #expect(
      await rehearsal.wait(90_000_000)
        == "2026-01-01T00:00:00Z 86400.0 86400 86400 86400000000000 86400")
  }

  @Test(arguments: bothRoutes) func oneWaitRunsEveryTimerThatItReaches(route: ControlRoute) async {
    let rehearsal = await Rehearsal(on: route) { world in
      for second in 1... {
        try await world.clock.sleep(for: .seconds(1))
        world.emit("\(second)")
      }
    }

    _ = await rehearsal.go()
    #expect(await rehearsal.wait(3500) == "1 2 3")
    #expect(await rehearsal.wait(500) == "4")
  }

  @Test(arguments: ["for", "nanoseconds", "world"]) func aCancelledSleepThrowsAtOnce(kind: String)
    async
  {
    let rehearsal = await Rehearsal { world in
      let sleeper = Task {
        let result: Void? = try? await Self.sleeps[kind]?(world)
        world.emit(result == nil ? "cancelled" : "woke")
      }
      try await world.clock.sleep(for: .milliseconds(100))
      sleeper.cancel()
    }

    _ = await rehearsal.go()
    #expect(await rehearsal.wait(100) == "cancelled")
    #expect(await rehearsal.wait(1000) == "")
  }

  @Test func aCancelledWorkItemDoesNotRun() async {
    let rehearsal = await Rehearsal { world in
      let items = ["cancelled", "kept"].map { name in DispatchWorkItem { world.emit(name) } }
      for item in items { DispatchQueue.main.asyncAfter(deadline: .now() + 1, execute: item) }
      items[0].cancel()
    }

    _ = await rehearsal.go()
    #expect(await rehearsal.wait(1000) == "kept")
  }

  @Test func aSleepOfNoTimeNeedsNoWaitAndOneForEverNeverEnds() async {
    let rehearsal = await Rehearsal { world in
      try await world.clock.sleep(for: .seconds(-1))
      try await Task.sleep(for: .zero)
      world.emit("now")
      try await Task.sleep(nanoseconds: .max)
      world.emit("never")
    }

    #expect(await rehearsal.go() == "now")
    #expect(await rehearsal.wait(Limits.longestTime) == "")
  }

  @Test func timersWithOneDeadlineFireInEitherOrder() async {
    var orders: [String] = []
    for choice in 0...1 {
      let rehearsal = await Rehearsal { world in
        for name in ["a", "b"] {
          Task {
            try await Task.sleep(for: .seconds(1))
            world.emit(name)
          }
        }
      }
      _ = await rehearsal.go()
      orders.append(await rehearsal.result(of: .scheduled(.wait(1000), Schedule([choice]))))
    }
    #expect(orders == ["a b", "b a"])
  }
}
