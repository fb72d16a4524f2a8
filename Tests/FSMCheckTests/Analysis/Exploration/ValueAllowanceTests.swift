import FSMModel
import Testing

@testable import FSMAnalysis

struct ValueAllowanceTests {
  /// Each of the 729 full lists makes 27 that are too long, which end the step or are cut again.
  @Test(arguments: ["", ", last = last.count > 2 ? last.dropFirst() : last"])
  func listsThatAreNeverAtRestDoNotPileUp(ending: String) throws {
    let subject = try machine(
      """
      machine M {
        state s
        event add(digit: 0...26)
        var last: [0...26] max 2 = []
        s -> self on add do last += [digit]\(ending)
      }
      """)
    let graph = StateGraph(exploring: subject, alphabet: Alphabet(subject), limit: 1000)

    #expect(graph.count == 1 + 27 + 729)
    #expect(graph.findings.isEmpty)
    guard case .index(let lists, _) = graph.packing.meanings[0] else {
      Issue.record("the lists are not numbered")
      return
    }
    #expect(lists.count <= graph.count + ValueAllowance.spareValues)
  }

  @Test func moreConfigurationsMakeRoomForMoreValues() {
    let allowance = ValueAllowance()
    let values = Numbering((0..<ValueAllowance.spareValues).map(Value.int))

    #expect(allowance.number(of: .int(5), in: values) == 5)
    #expect(allowance.number(of: .int(-1), in: values) == nil)

    allowance.configurations = 1
    #expect(allowance.number(of: .int(-1), in: values) == ValueAllowance.spareValues)
    #expect(allowance.number(of: .int(-2), in: values) == nil)
  }
}
