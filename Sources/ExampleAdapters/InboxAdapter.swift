import Examples
import FSMCheck

package func inboxAdapter(
  _ reduce: @escaping (inout Inbox.State, Inbox.Action) -> Inbox.Effect = Inbox.reduce
) -> ReducerAdapter<Inbox.State, Inbox.Action> {
  let responses: [Result<[Int], Inbox.Failure>] = [.success([7]), .success([]), .failure(.offline)]
  let actions: [Inbox.Action] = [.refresh, .dismissError] + responses.map(Inbox.Action.response)
  return ReducerAdapter("Inbox", initial: Inbox.State(), events: actions, reduceInto: reduce)
}
