import FSMCheck
import Foundation

/// A machine with an event for each way in which a host may stop answering.
func fragileAdapter() -> some MachineAdapter {
  ReducerAdapter("Fragile", initial: "whole", events: ["touch", "trap", "exit", "hang", "kill"]) {
    state, event in
    switch event {
    case "trap": fatalError("broken")
    case "exit": exit(3)
    case "hang": Thread.sleep(until: .distantFuture)
    case "kill": raise(SIGKILL)
    default: break
    }
    return state
  }
}
