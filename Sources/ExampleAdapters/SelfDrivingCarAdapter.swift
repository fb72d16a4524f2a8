import Examples
import FSMCheck

package func carAdapter(
  _ mapping: @escaping Automaton<Car, Car.Input, Car.Effect>.Mapping = Car.mapping
)
  -> some MachineAdapter
{
  ObjectAdapter(
    "SelfDrivingCar",
    events: [
      Car.Input.start, .drive, .park, .hail, .board(count: 1), .depart(to: "airport"), .arrive,
      .alight, .honk,
    ],
    make: { recorder in
      Automaton(Car(), mapping: mapping) {
        if case .success(let effect) = $0 { recorder.emit(effect) } else { recorder.reject() }
      }
    }, send: { $0.send($1) }, state: { $0.state.mode }
  )
  .rejects(.byCallback)
  .event("board") { .board(count: try $0.count) }
  .event("depart") { .depart(to: try $0.to) }
  .data { ["passengers": $0.state.passengers, "destination": $0.state.destination] }
}
