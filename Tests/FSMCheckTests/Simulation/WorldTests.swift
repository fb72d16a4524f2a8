import FSMCheckSimulation
import FSMModel
import Testing

struct WorldTests {
  private struct Offline: Error {}

  @Test(arguments: bothRoutes) func callsAwaitTheirAnswersInAnyOrder(route: ControlRoute) async {
    let rehearsal = await Rehearsal(on: route) { world in
      do {
        world.emit(
          try await world.call(
            "load", arguments: ["page": 1], returning: "value", throwing: Offline()))
      } catch {
        world.emit(error)
      }
    }

    #expect(await rehearsal.go() == "awaits 1:load(page: 1)")
    #expect(await rehearsal.go() == "awaits 1:load(page: 1) awaits 2:load(page: 1)")
    #expect(
      await rehearsal.result(of: .answer(call: 2, .failure)) == "Offline awaits 1:load(page: 1)")
    #expect(await rehearsal.result(of: .answer(call: 1, .success)) == "value")
    #expect(
      await rehearsal.result(of: .answer(call: 1, .success))
        == "unusable: no pending call has the id 1")
  }

  @Test(arguments: bothRoutes) func aCancelledCallThrowsAndIsNoLongerPending(route: ControlRoute)
    async
  {
    let rehearsal = await Rehearsal(on: route) { world in
      let caller = Task {
        for _ in 0..<2 {
          do { try await world.call("load") } catch { world.emit(error) }
        }
      }
      try await world.clock.sleep(for: .seconds(1))
      caller.cancel()
    }

    #expect(await rehearsal.go() == "awaits 1:load")
    #expect(await rehearsal.wait(1000) == "CancellationError CancellationError")
  }

  @Test func sendMayHandOnTheErrorOfAFailedCall() async {
    let rehearsal = await Rehearsal { world in try await world.call("load", throwing: Offline()) }

    _ = await rehearsal.go()
    #expect(await rehearsal.result(of: .answer(call: 1, .failure)) == "")
  }

  @Test func anyOtherErrorIsReportedWhenItIsThrown() async {
    let rehearsal = await Rehearsal { world in
      try await world.call("load")
      throw Offline()
    }

    _ = await rehearsal.go()
    #expect(await rehearsal.result(of: .answer(call: 1, .success)) == "threw: Offline()")
  }

  @Test func whatSuspendedTasksHoldIsFreedWithTheInstance() async {
    @MainActor final class Watch {
      weak var cell: Cell?
    }

    let watch = Watch()
    let rehearsal = await Rehearsal { world in
      let cell = Cell()
      watch.cell = cell
      try? await world.call("load")
      let start = ContinuousClock.now
      try? await Task.sleep(for: .seconds(5))
      #expect(start.duration(to: .now) == .seconds(5))
      await cell.set(1)
    }

    _ = await rehearsal.go()
    #expect(await watch.cell != nil)
    await rehearsal.end()
    #expect(await watch.cell == nil)
  }
}
