import Examples
import FSMCheckSimulation

package func tokenStoreAdapter() -> some MachineAdapter {
  SimulatedAdapter(
    "TokenStore", events: ["request"],
    make: { world in
      TokenStore(clock: world.clock) { try await world.call("refresh", returning: "token") }
    },
    send: { store, _ in try await store.token() },
    state: { store in await store.status })
}
