/// A machine defined by a mapping from a state and an input to the next state and an effect.
package final class Automaton<State, Input, Effect> {
  package typealias Mapping = (State, Input) -> (state: State, effect: Effect?)?

  package enum Reply {
    case success(effect: Effect?)
    case failure
  }

  package private(set) var state: State
  private let mapping: Mapping
  private let watcher: (Reply) -> Void

  /// Nothing is returned to the sender of an input: what came of it goes to the watcher.
  package init(_ state: State, mapping: @escaping Mapping, watcher: @escaping (Reply) -> Void) {
    self.state = state
    self.mapping = mapping
    self.watcher = watcher
  }

  package func send(_ input: Input) {
    guard let next = mapping(state, input) else { return watcher(.failure) }
    state = next.state
    watcher(.success(effect: next.effect))
  }
}

/// A taxi with no driver.
package struct Car {
  package enum Mode {
    case unstarted, parked, drivingAround, pickingUp, drivingToLocation, droppingOff
  }

  package enum Input {
    case start, drive, park, hail
    case board(count: Int)
    case depart(to: String)
    case arrive, alight, honk
  }

  package enum Effect {
    case openDoors
    case navigate(to: String)
    case beep
  }

  package static let seats: Int = 4

  package var mode: Mode = .unstarted
  package var passengers: Int = 0
  package var destination: String?

  package init() {}

  package static func mapping(_ before: Car, _ input: Input) -> (state: Car, effect: Effect?)? {
    var car: Car = before
    var effect: Effect?

    switch (car.mode, input) {
    case (_, .honk):
      effect = .beep
    case (.unstarted, .start), (.drivingAround, .park):
      car.mode = .parked
    case (.parked, .drive):
      car.mode = .drivingAround
    case (.drivingAround, .hail):
      car.mode = .pickingUp
      effect = .openDoors
    case (.pickingUp, .board(let count)) where car.passengers + count <= seats:
      car.passengers += count
    case (.pickingUp, .depart(let place)) where car.passengers > 0:
      car.mode = .drivingToLocation
      car.destination = place
      effect = .navigate(to: place)
    case (.drivingToLocation, .arrive):
      car.mode = .droppingOff
      car.destination = nil
      effect = .openDoors
    case (.droppingOff, .alight):
      car.mode = .drivingAround
      car.passengers = 0
    default:
      return nil
    }
    return (car, effect)
  }
}
