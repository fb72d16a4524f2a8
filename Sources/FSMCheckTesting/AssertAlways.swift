import FSMCheck
import FSMRunner

/// Checks that a claim holds in every state that a few of the adapter's events lead to.
///
/// It needs no spec. If the claim is false somewhere, the test fails with a shortest path there.
///
/// - Parameters:
///   - depth: The most events on a path.
///   - claim: Is called on the adapter's actor, with the state as the implementation gives it.
public func assertAlways<Adapter: MachineAdapter>(
  _ adapter: Adapter, depth: Int = 8,
  isolation: isolated (any Actor)? = #isolation,
  test: String = #function,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column,
  _ claim: @escaping (Adapter.State) throws -> Bool
) async {
  let assertion = Serialized(InvariantAssertion(adapter, depth: depth, claim: claim))
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  await site.report(assertion, test: test)
}

extension CallSite {
  fileprivate func report<Adapter>(
    _ assertion: Serialized<InvariantAssertion<Adapter>>, test: String
  ) async {
    report(await assertion.value.run(recordsIn: Self.recordFolder), test: test)
  }
}
