import FSMAnalysis
import FSMModel
import Testing

struct CompiledStepsTests {
  @Test(arguments: [
    "if a == b", "if a != b", "if a < b", "if a <= b", "if a > b", "if a >= b",
    "if a + b > 1", "if a - b > 1", "if a * b > 1", "if -a > b", "if !(a > b)",
    "if 6 / a > b", "if b % a == 1", "if a != 0 && 6 / a > b", "if a == 0 || 6 / a > b",
    "if a * 9223372036854775807 > b", "if (c ?? 1) > 0", "if (c ?? a) > b", "if c + 1 > 1",
    "do a = a + b", "do c = b", "do c = a + b", "do a = b, b = a", "emit o(v: 6 / a)",
    "emit o(v: a)",
  ])
  func aCompiledTransitionDoesWhatTheDefinitionDoes(clause: String) throws {
    let subject = try machine(
      """
      machine M {
        initial s; state s, t
        var a: -2...2 = -2
        var b: -2...2 = -2
        var c: -2...2? = nil
        s -> self on nextA if a < 2 do a += 1
        s -> self on nextB if b < 2 do b += 1
        s -> self on setC do c = 0
        s -> t on test \(clause)
      }
      """)
    let compiled = subject.graph
    let defined = StateGraph(exploring: subject, alphabet: Alphabet(subject), compiles: false)

    #expect(targets(in: compiled) == targets(in: defined))
    #expect(compiled.obstacles == defined.obstacles)
  }

  private func targets(in graph: StateGraph) -> [[Configuration]] {
    (0..<graph.count).map { node in
      graph.edges(from: node).map { graph[$0.target] }
    }
  }
}
