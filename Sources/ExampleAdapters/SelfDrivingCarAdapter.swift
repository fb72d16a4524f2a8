import Examples
import FSMCheck

package func carAdapter(
  _ mapping: @escaping Automaton<Car, Car.Input, Car.Effect>.Mapping = Car.mapping
) -> some MachineAdapter {
  let inputs: [Car.Input] = [
    .start, .drive, .park, .hail, .board(count: 1), .depart(to: "airport"), .arrive, .alight, .honk,
  ]

  return ObjectAdapter(
    "SelfDrivingCar",
    events: inputs,
    make: { recorder in
      Automaton(Car(), mapping: mapping) { reply in
        switch reply {
        case .success(let effect): recorder.emit(effect)
        case .failure: recorder.reject()
        }
      }
    },
    send: { car, input in car.send(input) },
    state: { car in car.state.mode }
  )
  .rejects(.byCallback)
  .event("board") { arguments in .board(count: try arguments.count) }
  .event("depart") { arguments in .depart(to: try arguments.to) }
  .data { car in ["passengers": car.state.passengers, "destination": car.state.destination] }
}
