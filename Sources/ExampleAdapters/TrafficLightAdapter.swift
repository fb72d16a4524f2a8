import Examples
import FSMCheck

package func trafficLightAdapter() -> some MachineAdapter {
  EnterStateAdapter<ClassStateMachine, ClassState.Type>(
    "TrafficLight",
    states: [TrafficLight.Red.self, TrafficLight.Yellow.self, TrafficLight.Green.self],
    make: { TrafficLight.make() }, enter: { $0.enter($1) },
    state: { $0.currentState.map { type(of: $0) } }
  )
  .namingStates { "\($0)".lowercased() }
  .data { ["direction": $0.state(TrafficLight.Yellow.self)?.direction] }
}
