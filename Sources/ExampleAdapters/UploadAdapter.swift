import Examples
import FSMCheckSimulation

package func uploadAdapter() -> some MachineAdapter {
  SimulatedAdapter(
    "Upload", events: [Upload.Action.start, .cancel],
    make: { world in
      let upload = Upload(clock: world.clock) { try await world.call("put") }
      return Store(.idle, reduce: upload.reduce)
    },
    send: { store, action in store.send(action) },
    state: { store in store.state })
}
