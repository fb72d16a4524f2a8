import FSMCheck
import FSMRunner
import Foundation

// Adapters whose own work is next to nothing. With a spec, this prints how many events a second the
// runner sends its adapter in process, as `assertConforms` does. With none, it is a host.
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

enum DialState { case off, low, high }
enum DialEvent { case turn(to: Int) }

let dial = ReducerAdapter("Dial", initial: DialState.off, events: (0...3).map(DialEvent.turn)) {
  state, event in
  switch (state, event) {
  case (.off, .turn(to: 0)), (.high, .turn(to: 3)): nil
  case (_, .turn(to: 0)): .off
  case (.low, .turn(to: 3)): .high
  default: .low
  }
}

if let spec = CommandLine.arguments.dropFirst().first {
  let specs = SpecSet(paths: [spec])
  let adapter: any FSMAdapter = specs.subjects[0].name.text == door.name ? door : dial
  var options = CheckOptions()
  options.budget = 20_000_000
  options.walkEvents = 5_000_000

  let start: ContinuousClock.Instant = .now
  let result: RunResult = await CheckRun.inProcess([adapter], specs, options: options)
  let seconds: Double = start.duration(to: .now) / .seconds(1)
  precondition(result.verdict == .passed)
  print(Int(Double(result.subjects[0].evidence.eventsSent) / seconds))
} else {
  await AdapterHost.serve([door, dial])
}
