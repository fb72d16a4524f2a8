/// A light that goes red, yellow, green, yellow, red, with a class for each state.
package enum TrafficLight {
  package final class Red: ClassState {
    override package func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
  }

  package final class Green: ClassState {
    override package func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
  }

  package final class Yellow: ClassState {
    package enum Direction {
      case toGreen, toRed
    }

    package private(set) var direction: Direction?

    override package func isValidNextState(_ next: ClassState.Type) -> Bool {
      next == (direction == .toGreen ? Green.self : Red.self)
    }

    override package func didEnter(from previous: ClassState?) {
      direction = previous is Red ? .toGreen : .toRed
    }

    override package func willExit(to next: ClassState) {
      direction = nil
    }
  }

  package static func make() -> ClassStateMachine {
    let machine = ClassStateMachine(states: [Red(), Yellow(), Green()])
    machine.enter(Red.self)
    return machine
  }
}
