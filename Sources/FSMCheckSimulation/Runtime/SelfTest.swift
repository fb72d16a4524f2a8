import FSMCheck
import Foundation

/// Runs small programs whose results are known, to see that a route has control of this runtime.
@MainActor package enum SelfTest {
  nonisolated static let remedy: String = """
    run this check on Linux with Swift 6.3, or use an ObjectAdapter with .settle, \
    which checks no timers, calls or races
    """

  private static var chosen: Result<ControlRoute, AdapterMisuse>?

  /// The best route that passes. It is looked for once in a process.
  static func bestRoute() throws -> ControlRoute {
    let result: Result<ControlRoute, AdapterMisuse> =
      try chosen ?? firstPassing(of: ControlRoute.candidates())
    // Cancellation ends a probe's wait, which says nothing of the route.
    try Task.checkCancellation()
    chosen = result
    return try result.get()
  }

  /// - Parameter standard: The route whose promises are to be kept. By default it is the one tried.
  package static func firstPassing(of routes: [ControlRoute], heldTo standard: ControlRoute? = nil)
    -> Result<
      ControlRoute, AdapterMisuse
    >
  {
    var failed: [String] = []
    for route in routes {
      failed = Probe.all(for: standard ?? route).filter { !passes($0, on: route) }.map(\.subject)
      if failed.isEmpty { return .success(route) }
    }

    let subjects: String = failed.joined(separator: ", ")
    return .failure(
      .outOfControl("the simulation's self-test found no control of \(subjects); \(remedy)"))
  }

  private static func passes(_ probe: Probe, on route: ControlRoute) -> Bool {
    let simulation = Simulation(on: Executors(route: route))
    let world = FSMWorld(simulation, recorder: FSMRecorder(isConnected: true))

    do {
      try simulation.run(following: probe.schedule) {
        simulation.spawn { try? await probe.program(world) }
        try simulation.wait(probe.duration)
      }
    } catch {
      return false
    }
    return world.recorder.takeNotes()?.outputs.map(\.name) == probe.outputs
  }
}
