import FSMCheckSimulation
import FSMCheckTesting
import Testing
import XCTest

@MainActor final class Toast {
  var isShown = false
  private var hiding: Task<Void, any Error>?

  func show() {
    isShown = true
    hiding?.cancel()
    hiding = Task {
      try await Task.sleep(for: .seconds(3))
      isShown = false
    }
  }
}

let toast = SimulatedAdapter(
  "Toast", events: ["show"],
  make: { _ in Toast() },
  send: { toast, _ in toast.show() },
  state: { toast in toast.isShown ? "shown" : "hidden" })

let spec = "Tests/SimulationTests/toast.fsm"

@Test(arguments: 0..<4) func simulationsRunSideBySide(seed: Int) async {
  await assertConforms(toast, to: spec, seed: seed, strict: true)
}

@MainActor @Test func realTimeGoesOnBesideThem() async throws {
  let elapsed = try await ContinuousClock().measure { try await Task.sleep(for: .milliseconds(20)) }
  #expect(elapsed >= .milliseconds(20))
}

final class SimulationCases: XCTestCase {
  func testOffTheMainActor() async {
    await assertConforms(toast, to: spec, strict: true)
  }

  @MainActor func testOnTheMainActor() async {
    await assertPath(toast, ["show"], reaches: "shown")
  }
}
