import Examples
import FSMCheckSimulation

package func reconnectorAdapter() -> some MachineAdapter {
  SimulatedAdapter(
    "Reconnector", events: Reconnector.Event.allCases,
    make: { world in Reconnector(clock: world.clock) { try await world.call("connect") } },
    send: { socket, event in socket.handle(event) },
    state: { socket in socket.status })
}
