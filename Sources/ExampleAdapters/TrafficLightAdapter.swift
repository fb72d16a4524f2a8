import Examples
import FSMCheck

package func trafficLightAdapter() -> some MachineAdapter {
  EnterStateAdapter<ClassStateMachine, ClassState.Type>(
    "TrafficLight",
    states: [TrafficLight.Red.self, TrafficLight.Yellow.self, TrafficLight.Green.self],
    make: { TrafficLight.make() },
    enter: { light, state in light.enter(state) },
    state: { light in light.currentState.map { type(of: $0) } }
  )
  .namingStates { state in "\(state)".lowercased() }
  .data { light in ["direction": light.state(TrafficLight.Yellow.self)?.direction] }
}
