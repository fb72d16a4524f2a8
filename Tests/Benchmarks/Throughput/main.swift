import FSMCheck
import FSMRunner
import Foundation

// An adapter whose own work is next to nothing. With a spec, this prints how many events a second the runner
// sends it in process, as `assertConforms` does. With none, it is a host.
enum DoorState { case closed, open, locked }
enum DoorEvent: CaseIterable { case push, pull, lock, unlock }

let door = ReducerAdapter("Door", initial: DoorState.closed, events: DoorEvent.allCases) {
  state, event in
  switch (state, event) {
  case (.closed, .push): .open
  case (.closed, .lock): .locked
  case (.open, .pull), (.locked, .unlock): .closed
  default: nil
  }
}

if let spec = CommandLine.arguments.dropFirst().first {
  var options = CheckOptions()
  (options.budget, options.walkEvents) = (20_000_000, 5_000_000)
  let start = ContinuousClock.now
  let result = await CheckRun.inProcess([door], SpecSet(paths: [spec]), options: options)
  precondition(result.verdict == .passed)
  print(
    Int(Double(result.subjects[0].evidence.eventsSent) / (start.duration(to: .now) / .seconds(1))))
} else {
  await AdapterHost.serve([door])
}
