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
    var reply: MachineReply
    if let state {
      reply = view(state).reply(accepted: accepted)
      if let names = customNames?(state), names != reply.states {
        reply.states = names
        reply.shape = nil
      }
    } else {
      reply = MachineReply(accepted: accepted)
    }

    if let notes {
      reply.via = try notes.enteredStates(as: State.self)?.flatMap {
        customNames?($0) ?? view($0).names
      }
      reply.outputs = notes.outputs
    }
    return reply
  }
}
