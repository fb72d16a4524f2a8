import FSMGeneration
import Testing

struct RefusalTests {
  func refusal(of statements: String, after declarations: String = "") throws -> String {
    let spec = "machine M {\n  initial a; state a, b\n  \(statements)\n}\n\(declarations)"
    let (source, findings) = try load(spec).swiftSource()
    #expect(source == nil)
    return findings.map(\.headline).joined(separator: "\n").withoutWorkspace
  }

  @Test func aFreeChoice() throws {
    expect(
      try refusal(of: "a -> a or b on go"),
      is: """
        spec.fsm:3:3: error: code cannot choose freely; replace 'or' with guards [unsupported]
        """)
    expect(
      try refusal(of: #"a -> b on go maybe "in stock""#),
      is: """
        spec.fsm:3:3: error: code cannot evaluate 'in stock'; in .fsm, make it an 'if' on a variable or an argument [unsupported]
        """)
  }

  @Test func transitionsThatAreEnabledTogether() throws {
    let statements = "event go(n: 0...9); a -> b on go if n > 3; a -> a on go if n < 5"
    expect(
      try refusal(of: statements),
      is: """
        spec.fsm:3:46: error: 'a -> a on go if n < 5' and 'a -> b on go if n > 3' (line 3) can be enabled together; narrow a guard, or use 'else', 'or' or 'ordered' [unsupported]
        """)
  }

  @Test func aStepThatNeverEnds() throws {
    expect(
      try refusal(of: "a -> b auto; b -> a auto"),
      is: """
        spec.fsm:3:16: error: transitions that need no new event go on for ever, through 'a', 'b' [unsupported]
        """)
  }

  @Test func aValueOfSeveralTypes() throws {
    expect(
      try refusal(of: "event go(x: Any samples [1]); a -> b on go"),
      is: """
        spec.fsm:3:12: error: 'x' is Any, but in Swift it needs one type [unsupported]
        """)
    expect(
      try refusal(of: #"a -> b on go emit show(x: 1); b -> a on go emit show(x: "a")"#),
      is: """
        spec.fsm:3:51: error: 'x' of 'show' is String here and Int elsewhere, but in Swift it needs one type [unsupported]
        """)
  }

  @Test(arguments: [("[[a]]", "["), ("x[^]a~~b]", "~~"), (#"\\[a-z&&]"#, "&&")])
  func aPatternThatSwiftReadsInAnotherWay(pattern: String, symbol: String) throws {
    expect(
      try refusal(of: "event go(s: String); a -> b on go if s.matches(#\"\(pattern)\"#)"),
      is: """
        spec.fsm:3:40: error: inside brackets, Swift reads '\(symbol)' in another way; put a backslash before it [unsupported]
        """)
  }

  @Test func guardsOfRegionsThatAnswerInTooManyWays() throws {
    let regions = (0..<20).map {
      "state r\($0) { state x\($0); x\($0) -> self on tick if n > \($0) }"
    }
    let statements =
      "var n: Int = 0; parallel p { \(regions.joined(separator: "; ")) }; a -> p on go"
    expect(
      try refusal(of: statements),
      is: """
        spec.fsm:3:53: error: this and the guards of other regions can answer in more than 256 ways together; make the regions machines of their own [unsupported]
        """)
  }

  @Test func aChain() throws {
    let rules = "rules R chain { input n: 0...1; rule r if n > 0 assert fact 1.0 }"
    expect(
      try refusal(of: "a -> b on go if R(n: 1).isEmpty", after: rules),
      is: """
        spec.fsm:5:7: error: 'R' is a chain; work it out in the app, and pass its result as an argument [unsupported]
        """)
  }

  @Test func regionsThatCombineInTooManyWays() throws {
    let regions = (0..<11).map {
      "state r\($0) { initial x\($0); state x\($0), y\($0); x\($0) -> y\($0) on e\($0) }"
    }
    let statements = "parallel p { \(regions.joined(separator: "; ")) }; a -> p on go"
    expect(
      try refusal(of: statements),
      is: """
        spec.fsm:3:12: error: the regions of 'p' combine in more than 1,000 ways, and each would need a type; make them machines of their own [unsupported]
        """)
  }
}
