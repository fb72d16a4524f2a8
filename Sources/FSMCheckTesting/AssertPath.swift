import FSMCheck
import FSMRunner

/// Sends events to a fresh instance, and checks that none is rejected and that it ends in a state.
///
/// States are compared with `==` where they are `Equatable`, and otherwise by name.
public func assertPath<Adapter: MachineAdapter>(
  _ adapter: Adapter, _ events: [Adapter.Event], reaches state: Adapter.State,
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let assertion = PathAssertion(adapter, sending: events, .reaches(state))
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  site.report(await assertion.run(recordsIn: CallSite.recordFolder), test: test)
}

/// Checks that an event is rejected after a path: it is not reported as accepted, changes nothing
/// and emits nothing.
public func assertRejects<Adapter: MachineAdapter>(
  _ adapter: Adapter, _ event: Adapter.Event, after events: [Adapter.Event] = [],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let assertion = PathAssertion(adapter, sending: events + [event], .rejectsLast)
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  site.report(await assertion.run(recordsIn: CallSite.recordFolder), test: test)
}
