import FSMAnalysis
import FSMModel
import Testing

/// What is said of random guards is held to what trying every argument shows.
struct RandomGuardTests {
  /// An expression in `x`, `y` and `v`, with a function that works it out.
  struct Formula<Value> {
    let text: String
    let value: (Int, Int, Int) -> Value
  }

  /// Together these have too many values to be tried one by one.
  static let xs = -40...260
  static let ys = -8...8
  static let stored = [-17, 113]

  func term(_ random: inout SeededRandom) -> Formula<Int> {
    let a = 2 + random.below(8)
    let m = 2 + random.below(60)
    let all: [Formula<Int>] = [
      Formula(text: "x") { x, _, _ in x },
      Formula(text: "v") { _, _, v in v },
      Formula(text: "\(a) * x - \(m) * y") { x, y, _ in a * x - m * y },
      Formula(text: "x * y") { x, y, _ in x * y },
      Formula(text: "x * x + y") { x, y, _ in x * x + y },
      Formula(text: "(x + y) % \(m)") { x, y, _ in (x + y) % m },
      Formula(text: "x / -\(a) + v") { x, _, v in x / -a + v },
      Formula(text: "x * v % \(m)") { x, _, v in x * v % m },
      Formula(text: "v % (y + 9)") { _, y, v in v % (y + 9) },
    ]
    return random.pick(all)!
  }

  func comparison(_ random: inout SeededRandom) -> Formula<Bool> {
    let left = term(&random)
    let near =
      left.value(random.pick(Self.xs)!, random.pick(Self.ys)!, Self.stored[1]) + random.below(2)
    let right = random.below(3) == 0 ? term(&random) : Formula(text: "\(near)") { _, _, _ in near }

    let operators: [(String, (Int, Int) -> Bool)] = [
      ("==", ==), ("==", ==), ("<", <), (">=", >=), ("!=", !=),
    ]
    let (symbol, compare) = random.pick(operators)!
    return Formula(text: "\(left.text) \(symbol) \(right.text)") {
      compare(left.value($0, $1, $2), right.value($0, $1, $2))
    }
  }

  func condition(_ random: inout SeededRandom) -> Formula<Bool> {
    let (first, second) = (comparison(&random), comparison(&random))
    return random.below(4) == 0
      ? Formula(text: "\(first.text) || \(second.text)") {
        first.value($0, $1, $2) || second.value($0, $1, $2)
      }
      : Formula(text: "\(first.text) && \(second.text)") {
        first.value($0, $1, $2) && second.value($0, $1, $2)
      }
  }

  /// Each pair of answers that two conditions give somewhere.
  func answers(_ first: Formula<Bool>, _ second: Formula<Bool>, stored: [Int]) -> Set<[Bool]> {
    var answers: Set<[Bool]> = []
    for x in Self.xs {
      for y in Self.ys {
        for v in stored { answers.insert([first.value(x, y, v), second.value(x, y, v)]) }
      }
    }
    return answers
  }

  @Test(arguments: 0..<30)
  func deadTransitionsAndOverlaps(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let (first, second) = (condition(&random), condition(&random))
    let graph = try machine(
      """
      machine M {
        state a; var v: -17...113 = -17
        event go(x: \(Self.xs), y: \(Self.ys))
        a -> self on store do v = 113
        a -> self on go if \(first.text)
        a -> self on go if \(second.text)
      }
      """
    ).graph

    let answers = answers(first, second, stored: Self.stored)
    let dead = [0, 1].filter { index in !answers.contains { $0[index] } }
    let findings = graph.findings
    let deadLines = findings.filter { $0.code == .deadTransition }.map(\.position?.line)
    #expect(graph.isProof, "\(first.text); \(second.text)")
    #expect(deadLines == dead.map { $0 + 5 })
    #expect(findings.contains { $0.code == .overlap } == answers.contains([true, true]))
  }

  @Test(arguments: 100..<140)
  func gapsAndShadowedRules(seed: Int) async throws {
    var random = SeededRandom(seed: seed)
    let (first, second) = (condition(&random), condition(&random))
    let spec = """
      rules R first {
        input x: \(Self.xs); input y: \(Self.ys); input v: \(Self.stored)
        rule one if \(first.text)
        rule two if \(second.text)
      }
      """

    let answers = answers(first, second, stored: Self.stored)
    let fires = [answers.contains { $0[0] }, answers.contains([false, true])]
    let gap = answers.contains([false, false]) ? ["rule-gap"] : []
    let codes = try await load(spec).check().codes
    #expect(codes.filter { $0 != "rule-shadowed" }.distinct == gap, "\(spec)")
    #expect(codes.count { $0 == "rule-shadowed" } == fires.count { !$0 }, "\(spec)")
  }
}
