import Examples
import FSMCheck

package func connectionAdapter() -> some MachineAdapter {
  let calls: [String: (inout ConnectionStateMachine) -> ConnectionStateMachine.Action] = [
    "request": { $0.request() }, "disconnect": { $0.disconnect() },
    "response": { $0.response(keepAlive: true) }, "last": { $0.response(keepAlive: false) },
  ]
  return ObjectAdapter(
    "Connection", events: calls.keys.sorted(), make: ConnectionStateMachine.init,
    send: { connection, call in calls[call]?(&connection) }, state: { $0 }
  )
  .emitsResult()
  .enabled { $1 == "disconnect" || ($1 == "request" ? $0.isIdle : $0.isWaiting) }
}
