import FSMRunner

/// Sends events to a fresh instance, and checks that none is rejected and that it ends in a state.
///
/// States are compared with `==` where they are `Equatable`, and otherwise by name.
public func assertPath<Adapter: MachineAdapter>(
  _ adapter: Adapter, _ events: [Adapter.Event], reaches state: Adapter.State,
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  let outcome = await DirectCheck(
    adapter, path: events, .reaches(state), recordsIn: CallSite.recordFolder)
  CallSite(fileID: fileID, filePath: filePath, line: line, column: column).report(
    outcome, test: test)
}

/// Checks that an event is rejected after a path: it is not reported as accepted, changes nothing and emits nothing.
public func assertRejects<Adapter: MachineAdapter>(
  _ adapter: Adapter, _ event: Adapter.Event, after events: [Adapter.Event] = [],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  let outcome = await DirectCheck(
    adapter, path: events + [event], .rejectsLast, recordsIn: CallSite.recordFolder)
  CallSite(fileID: fileID, filePath: filePath, line: line, column: column).report(
    outcome, test: test)
}

/// Checks that rules give exactly these outcomes, in any order. Each is a name, an `FSMSignal`, or a value of your own.
public func assertOutcomes(
  _ adapter: some RuleAdapter, for inputs: [String: Any?], are outcomes: [Any],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  let outcome = await DirectCheck(
    adapter, inputs: inputs, outcomes: outcomes, grades: nil, recordsIn: CallSite.recordFolder)
  CallSite(fileID: fileID, filePath: filePath, line: line, column: column).report(
    outcome, test: test)
}

/// Checks that rules grade exactly these facts above 0, each to within a millionth.
public func assertGrades(
  _ adapter: some RuleAdapter, for inputs: [String: Any?], are grades: [String: Double],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  let facts: [String] = grades.filter { $0.value > 0 }.keys.sorted()
  let outcome = await DirectCheck(
    adapter, inputs: inputs, outcomes: facts, grades: grades, recordsIn: CallSite.recordFolder)
  CallSite(fileID: fileID, filePath: filePath, line: line, column: column).report(
    outcome, test: test)
}

extension CallSite {
  fileprivate func report(_ outcome: DirectCheck, test: String) {
    keep(outcome.record(test: "\(test), \(SpecFiles.baseName(of: fileID.description)):\(line)"))
    if let failure = outcome.failure { fail(failure) }
  }
}
