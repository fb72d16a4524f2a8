/// Makes a reply of what was seen of a machine, for a caller that is on the adapter's actor.
///
/// This is a class, and takes no `FSMSnapshot`, as looking up the layout of a generic struct costs
/// as much as the rest of a step.
package final class ReplyWriter<State> {
  /// What a state shows, under the adapter's own names if it has any.
  let view: (State) -> StateView

  /// - Parameter showsOwnData: Whether the adapter gives data of its own, in place of the state's.
  package init<Event>(naming names: SpecNames<State, Event>, showsOwnData: Bool) {
    let plainView: (State) -> StateView = StateView.reader(readsData: !showsOwnData)
    if let customNames = names.customStateNames {
      view = { state in plainView(state).named(customNames(state)) }
    } else {
      view = plainView
    }
  }

  package func reply(accepted: Bool?, notes: FSMRecorder.Notes?, state: State?) throws
    -> MachineReply
  {
    try reply(accepted: accepted, notes: notes, view: state.map(view))
  }

  func reply(accepted: Bool?, notes: FSMRecorder.Notes?, view shown: StateView?) throws
    -> MachineReply
  {
    var reply: MachineReply = shown?.reply(accepted: accepted) ?? MachineReply(accepted: accepted)
    if let notes {
      reply.via = try notes.enteredStates(as: State.self)?.flatMap { view($0).names }
      reply.outputs = notes.outputs
    }
    return reply
  }
}
