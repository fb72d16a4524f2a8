import Examples
import FSMCheckSimulation

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
package func typeAheadAdapter() -> some MachineAdapter {
  SimulatedAdapter(
    "TypeAhead", events: ["type", "clear"],
    make: { world in
      TypeAhead(clock: world.clock) { _ in try await world.call("lookUp", returning: ["swift"]) }
    },
    send: { field, event in field.type(event == "type" ? "sw" : "") },
    state: { field in field.phase })
}
