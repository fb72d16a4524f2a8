import FSMCheck
import FSMRunner

/// Checks that rules give exactly these outcomes, in any order.
///
/// Each is a name, an `FSMSignal`, or a value of your own.
public func assertOutcomes(
  _ adapter: some RuleAdapter, for inputs: [String: Any?], are outcomes: [Any],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let assertion = RuleAssertion(adapter, inputs: inputs, outcomes: outcomes, grades: nil)
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  site.report(await assertion.run(recordsIn: CallSite.recordFolder), test: test)
}

/// Checks that rules grade exactly these facts above 0, each to within a millionth.
public func assertGrades(
  _ adapter: some RuleAdapter, for inputs: [String: Any?], are grades: [String: Double],
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let facts: [String] = grades.filter { $0.value > 0 }.keys.sorted()
  let assertion = RuleAssertion(adapter, inputs: inputs, outcomes: facts, grades: grades)
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  site.report(await assertion.run(recordsIn: CallSite.recordFolder), test: test)
}
