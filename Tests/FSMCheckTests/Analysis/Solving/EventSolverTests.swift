import FSMAnalysis
import FSMModel
import Testing

struct EventSolverTests {
  func graph(_ parameters: String, _ clause: String, adding more: String = "") throws -> StateGraph
  {
    try machine(
      """
      machine M {
        initial a; state a; final b
        event go(\(parameters))
        a -> b on go \(clause)
        \(more)
      }
      """
    ).graph
  }

  @Test(arguments: [
    ("n: Int, m: Int", "7 * n - 11 * m == 1_000_000_007 && n % 5 == 3", "out-of-range"),
    ("n: 0...10_000, m: 0...10_000", "n * m == 9973 * 9967", nil),
    ("n: 0...900?, on: Bool", "on && (n ?? 0) * 3 == 2001", nil),
    ("n: 0.0...100.0, m: 1.0...100.0", "n / m > 3.14 && n / m < 3.15", nil),
    (
      "s: String", #"s.hasPrefix("ab") && s.hasSuffix("yz") && s.contains("-") && s.count == 9"#,
      nil
    ),
    ("s: String", #"s.hasPrefix("ab") && s.hasPrefix("abc") && !s.hasSuffix("c")"#, nil),
    ("s: String", #"s.contains("ab") && !s.hasPrefix("a") && s.contains("cd")"#, nil),
    ("s: String", #"s.matches("q+z") && s.count > 9"#, nil),
    ("s: String, t: String", #"s == t && s.count >= 8 && !t.contains("a")"#, nil),
  ])
  func aNarrowWayIsFound(parameters: String, test: String, code: String?) throws {
    let graph = try graph(parameters, "if \(test)")
    #expect(graph.firstTaken[0] != nil)
    #expect(graph.findings.map(\.code.rawValue).distinct == [code].compactMap(\.self))
  }

  @Test(arguments: [
    ("n: Int", "n % 4 == 1 && n % 6 == 2"),
    ("n: Int, m: Int, k: Int", "n < m && m < k && k < n"),
    ("n: 0...1_000_000, m: 0...1_000_000", "6 * n + 9 * m == 1_000_001"),
    ("n: 2...3000, m: 2...3000", "n * m == 7919"),
    ("s: String", "s.count > 5 && s.count < 3"),
    ("s: String", #"s.hasPrefix("http") && s.hasPrefix("ftp")"#),
    ("s: String", #"s.hasSuffix(".com") && !s.contains(".")"#),
    ("s: String", #"s.contains("hello") && s.count < 5"#),
  ])
  func aWayThatIsShutIsProvedToBe(parameters: String, test: String) throws {
    let graph = try graph(parameters, "if \(test)")
    #expect(graph.isProof)
    #expect(graph.findings.contains { $0.code == .deadTransition })
  }

  @Test(arguments: [
    ("n: 0...9000", "emit o(r: 5 / (n - 4321))", 4321),
    ("n: 0...9000", "if 5 % (2 * n - 600) >= 0", 300),
    ("n: 0...9000", "if n <= 1001 do kept = n", 1001),
    ("n: Int", "if n > 0 emit o(r: n + 1)", Int.max),
  ])
  func aFaultIsSolvedFor(parameters: String, clause: String, argument: Int) throws {
    let graph = try graph(parameters, clause, adding: "var kept: 0...1000 = 0")
    let faults = graph.findings.filter { $0.code == .outOfRange }
    #expect(faults.map(\.path) == [[Signal("go", arguments: ["n": .int(argument)])]])
  }

  @Test(arguments: [
    ("if n * 3 >= 1000", [333, 334]),
    ("if n + 30 <= level", [1219, 1220, 1221]),
    ("if n % 700 == 699 && n > 5000 && n < 6000", [5598, 5599]),
    ("do level = n", [19, 20, 21]),
  ])
  func testsLieOnBothSidesOfEachEdge(clause: String, edge: [Int]) throws {
    let more = "var level: Int = 1250; a -> b on check if level > 20"
    let values = try graph("n: 0...9000", clause, adding: more).solvedValues(of: "n")
    #expect(Set(values).isSuperset(of: edge.map(Value.int)), "\(values)")
  }

  @Test func textIsAlsoTriedSlightlyWrong() throws {
    let values = try graph("s: String", #"if s.hasPrefix("http")"#).solvedValues(of: "s")
    let misses = ["http", "HTTP", "Http", "htt", "ttp", "xhttp", "httpx", " http"]
    #expect(Set(values).isSuperset(of: misses.map(Value.string)), "\(values)")
  }

  @Test func aWalletCannotSpendMoreThanItHas() throws {
    let graph = try machine(
      """
      machine Wallet {
        state open
        event spend(amount: 1...5000)
        var balance: -5000...1237 = 1237
        open -> self on spend if balance == 1237 && amount < 2 * balance do balance -= amount
        require always balance > -1236
      }
      """
    ).graph
    let broken = graph.findings.filter { $0.code == .requirement }
    #expect(broken.map(\.path?.spelled) == ["spend(amount: 2473)"])
  }

  @Test func aWholeNumberIsComparedExactlyWithALargeDouble() throws {
    #expect(try graph("n: Int", "if n > 100000000000000000.0").firstTaken[0] != nil)
  }
}
