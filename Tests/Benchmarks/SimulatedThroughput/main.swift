import FSMCheckSimulation
import FSMRunner

// Prints how many events a second the runner sends to a simulation in process. Each event hops to
// an actor and back.

enum DoorState {
  case closed, open, locked
}

enum DoorEvent: CaseIterable {
  case push, pull, lock, unlock
}

actor Door {
  var state = DoorState.closed

  func handle(_ event: DoorEvent) -> Bool {
    switch (state, event) {
    case (.closed, .push): state = .open
    case (.closed, .lock): state = .locked
    case (.open, .pull), (.locked, .unlock): state = .closed
    default: return false
    }
    return true
  }
}

let adapter = SimulatedAdapter(
  "Door", events: DoorEvent.allCases,
  make: { _ in Door() },
  send: { door, event in await door.handle(event) },
  state: { door in await door.state })

var options = CheckOptions()
options.budget = 4_000_000
options.walkEvents = 300_000

let start = ContinuousClock.now
let result = await CheckRun.inProcess(
  [adapter], SpecSet(paths: [CommandLine.arguments[1]]), options: options)
let seconds = start.duration(to: .now) / .seconds(1)

precondition(result.verdict == .passed)
print(Int(Double(result.subjects[0].evidence.eventsSent) / seconds))
