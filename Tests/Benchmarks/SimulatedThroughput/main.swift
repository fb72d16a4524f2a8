import FSMCheckSimulation
import FSMRunner

// Given a spec, this prints how many events a second the runner sends to a simulation in process:
// first to an object on the main actor, and then to an actor.

enum DoorEvent: CaseIterable {
  case push, pull, lock, unlock
}

enum DoorState {
  case closed, open, locked

  mutating func handle(_ event: DoorEvent) -> Bool {
    switch (self, event) {
    case (.closed, .push): self = .open
    case (.closed, .lock): self = .locked
    case (.open, .pull), (.locked, .unlock): self = .closed
    default: return false
    }
    return true
  }
}

@MainActor final class MainActorDoor {
  var state: DoorState = .closed
}

actor ActorDoor {
  var state: DoorState = .closed

  func handle(_ event: DoorEvent) -> Bool {
    state.handle(event)
  }
}

func eventsASecond(to adapter: some FSMAdapter) async -> Int {
  var options = CheckOptions()
  options.spendsWholeBudget = true
  let specs = SpecSet(paths: [CommandLine.arguments[1]])

  let start = ContinuousClock.now
  let result: RunResult = await CheckRun.inProcess([adapter], specs, options: options)
  let seconds: Double = start.duration(to: .now) / .seconds(1)

  precondition(result.verdict == .passed)
  return Int(Double(result.subjects[0].evidence.eventsSent) / seconds)
}

let onTheMainActor = SimulatedAdapter(
  "Door", events: DoorEvent.allCases,
  make: { _ in MainActorDoor() },
  send: { door, event in door.state.handle(event) },
  state: { door in door.state })

let onAnActor = SimulatedAdapter(
  "Door", events: DoorEvent.allCases,
  make: { _ in ActorDoor() },
  send: { door, event in await door.handle(event) },
  state: { door in await door.state })

print(await eventsASecond(to: onTheMainActor), await eventsASecond(to: onAnActor))
