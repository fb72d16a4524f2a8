import FSMModel
import Testing

struct DiagnosticsTests {
  @Test func aRepeatedFindingIsKeptOnceAndAWarningIsNoError() {
    let diagnostics = Diagnostics()
    diagnostics.add(.syntax, "wrong", at: nil)
    diagnostics.add(.syntax, "wrong", at: nil)
    diagnostics.add(.deadEnd, "odd", at: nil)

    #expect(diagnostics.findings == [Finding(.syntax, "wrong"), Finding(.deadEnd, "odd")])
    #expect(diagnostics.errorCount == 1)
  }

  @Test func anAttemptGivesItsResultOrKeepsItsError() {
    struct Foreign: Error {}
    let diagnostics = Diagnostics()

    #expect(diagnostics.attempt { 1 } == 1)
    #expect(diagnostics.attempt { () throws -> Int in throw Foreign() } == nil)
    #expect(diagnostics.findings == [Finding(.usage, "Foreign()")])
  }

  @Test func nothingIsAttemptedOnceItIsFull() {
    let diagnostics = Diagnostics()
    for number in 1...Limits.errors {
      diagnostics.add(.syntax, "error \(number)", at: nil)
    }

    #expect(diagnostics.attempt { 1 } == nil)
  }
}
