import Examples
import FSMCheck

@MainActor
package func sessionAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "Session",
    events: Session.Action.allCases,
    make: { recorder in Session(perform: recorder.emit) },
    send: { session, action in session.handle(action) },
    state: { session -> Any in session.main?.state ?? session.outer.state }
  )
}

@MainActor
package func mainWorkflowAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "MainWorkflow",
    events: Session.Action.allCases,
    make: { Session.mainWorkflow() },
    send: { workflow, action in workflow.fire(action) },
    state: { workflow in workflow.state }
  )
}
