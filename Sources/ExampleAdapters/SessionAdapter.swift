import Examples
import FSMCheck

@MainActor
package func sessionAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "Session", events: Session.Action.allCases,
    make: { recorder in Session(perform: recorder.emit) }, send: { $0.handle($1) },
    state: { session -> Any in session.main?.state ?? session.outer.state }
  )
}

@MainActor
package func mainWorkflowAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "MainWorkflow", events: Session.Action.allCases,
    make: { Session.mainWorkflow() }, send: { $0.fire($1) }, state: { $0.state }
  )
}
