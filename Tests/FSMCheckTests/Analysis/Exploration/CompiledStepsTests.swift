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
    expectSameGraph(subject)
  }

  @Test(arguments: [
    "if x + y > 1", "if x * y <= 0.25", "if 1 / x > y", "if x - n < y", "if abs(x) == y",
    "if min(x, y) < max(x, n)", "if (n > 0 ? x : y) > 0", "if -x > y", "if x * 1e308 * 4 > y",
    "if n / 2 + x > y && n / 2.0 + x > y", "do x = y", "do x = n", "do y = min(1, x + 0.5)",
    #"if word == "a" && x > y"#, #"if word.count > n"#, #"do word = n > 0 ? "a" : "long""#,
    "do stack += [n]", "do stack = stack.dropLast()", "if stack.contains(n) do stack = []",
    "if stack.last == n", "if stack.count > n", "do stack = [n, n, n]",
    #"maybe "it may" do n = 0"#, #"if n > 0 maybe "it may" do stack += [1]"#,
    "raise set(k: n)", "raise set(k: n + 1)", #"if Sign(n: n).contains("positive")"#,
  ])
  func soDoesOneWithDoublesTextListsAndChoices(clause: String) throws {
    let subject = try machine(
      """
      machine M {
        initial s; state s, t
        var x: Double = -0.5
        var y: Double = 0
        var n: 0...2 = 0
        var word: String = "a"
        var stack: [0...2] max 2 = []
        event set(k: 0...2)
        s -> self on nextX if x < 0.5 do x += 0.5
        s -> self on nextY if y < 0.5 do y += 0.5
        s -> self on set do n = k
        s -> self on name do word = "b"
        s -> self on push if stack.isEmpty do stack += [1]
        s -> t on test \(clause)
        t -> self on set if k > 0 do n = k - 1
      }
      rules Sign first { input n: Int; rule positive if n > 0; rule zero else }
      """)

    expectSameGraph(subject)
  }

  @Test(arguments: 0..<4) func soDoesAStatechart(batch: Int) throws {
    for seed in batch * 8..<batch * 8 + 8 {
      let specs = try load(RandomMachine.statechart(named: "M", seed: seed))
      let subject = try #require(specs.subjects.first?.model?.machine)
      expectSameGraph(subject, "seed \(seed)")
    }
  }

  @Test(arguments: 0..<4) func soDoRegionsThatActOnEachOther(batch: Int) throws {
    for seed in batch * 10..<batch * 10 + 10 {
      expectSameGraph(try machine(RandomMachine.regions(seed: seed)), "seed \(seed)")
    }
  }

  private func expectSameGraph(_ subject: Machine, _ comment: Comment? = nil) {
    let graphs = [true, false].map { compiles in
      StateGraph(exploring: subject, alphabet: Alphabet(subject), limit: 600, compiles: compiles)
    }
    let compiled = graphs[0]
    let defined = graphs[1]

    #expect(steps(in: compiled) == steps(in: defined), comment)
    #expect(compiled.findings == defined.findings, comment)
    #expect(compiled.boundsMet == defined.boundsMet, comment)
  }

  private struct Taken: Equatable {
    let input: Signal
    let target: Configuration
    let route: Route
  }

  private func steps(in graph: StateGraph) -> [[Taken]] {
    (0..<graph.count).map { node in
      graph.edges(from: node).map {
        Taken(
          input: graph.inputs[$0.input], target: graph[$0.target], route: graph.routes[$0.route])
      }
    }
  }
}
