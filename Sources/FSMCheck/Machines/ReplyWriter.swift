/// Makes a reply of what was seen of a machine, for a caller that is on the adapter's actor.
///
/// This is a class, and takes no `FSMSnapshot`, as looking up the layout of a generic struct costs
/// as much as the rest of a step.
package final class ReplyWriter<State> {
  private let view: (State) -> StateView
  private let customNames: ((State) -> [String])?

  /// - Parameter showsOwnData: Whether the adapter gives data of its own, in place of the state's.
  package init<Event>(naming names: SpecNames<State, Event>, showsOwnData: Bool) {
    view = StateView.reader(readsData: !showsOwnData)
    customNames = names.customStateNames
  }

  package func reply(accepted: Bool?, notes: FSMRecorder.Notes?, state: State?) throws
    -> MachineReply
  {
    var reply = MachineReply(accepted: accepted)

    if let notes {
      reply.via = try notes.enteredStates(as: State.self)?.flatMap {
        customNames?($0) ?? view($0).names
      }
      reply.outputs = notes.outputs
    }

    if let state {
      let own: StateView = view(state)
      reply.states = customNames?(state) ?? own.names
      reply.fields = own.data
      if let shape = own.shape, reply.states == own.names { reply.shape = shape }
    }
    return reply
  }
}
