import FSMFormats
import FSMLanguage
import FSMModel
import Testing

/// The values are worked out from clause 10.3.2.10 of the DMN specification.
struct HitPolicyTests {
  /// Days of holiday. At 10, 30 and 70 years, one, two and four rows match.
  private static let holidays = [">= 0|22", ">= 60|3", ">= 18|5", ">= 65|3"]
  private static let ranked = "<output><outputValues><text>5,3,22</text></outputValues></output>"

  private func table(_ policy: String, outputs: String = ranked, rows: [String] = holidays) throws
    -> RuleSet
  {
    let text = decision("T", policy, inputs: ["age"], outputs: outputs, rows: rows)
    return try load(dmn(text), as: "t.dmn").ruleSet()
  }

  private static func days(_ values: Int...) -> String {
    values.isEmpty ? "none" : values.map { "T(value: \($0))" }.joined(separator: ", ")
  }

  private static let policies: [(attributes: String, answers: [String])] = [
    ("", [days(), days(22), "overlap", "overlap"]),
    ("hitPolicy='UNIQUE'", [days(), days(22), "overlap", "overlap"]),
    ("hitPolicy='ANY'", [days(), days(22), "overlap", "overlap"]),
    ("hitPolicy='FIRST'", [days(), days(22), days(22), days(22)]),
    ("hitPolicy='PRIORITY'", [days(), days(22), days(5), days(5)]),
    ("hitPolicy='COLLECT'", [days(), days(22), days(22, 5), days(22, 3, 5, 3)]),
    ("hitPolicy='RULE ORDER'", [days(), days(22), days(22, 5), days(22, 3, 5, 3)]),
    ("hitPolicy='OUTPUT ORDER'", [days(), days(22), days(5, 22), days(5, 3, 3, 22)]),
    ("hitPolicy='COLLECT' aggregation='SUM'", [days(), days(22), days(27), days(33)]),
    ("hitPolicy='COLLECT' aggregation='MIN'", [days(), days(22), days(5), days(3)]),
    ("hitPolicy='COLLECT' aggregation='MAX'", [days(), days(22), days(22), days(22)]),
    ("hitPolicy='COLLECT' aggregation='COUNT'", [days(0), days(1), days(2), days(4)]),
  ]

  @Test(arguments: policies)
  func eachPolicyGivesItsResultInEveryFormat(attributes: String, answers: [String]) throws {
    let original = try table(attributes)
    let source = try load(
      dmn(decision("T", attributes, inputs: ["age"], outputs: Self.ranked, rows: Self.holidays)),
      as: "t.dmn")

    let copies = try [
      load(SpecWriter.write(source.specification)),
      load(TableExport(original, as: .csv).text, as: "T.csv"),
      load(TableExport(original, as: .markdown).text, as: "t.md"),
    ]
    for rules in try [original] + copies.map({ try $0.ruleSet() }) {
      #expect([-1, 10, 30, 70].map { rules.answer(.double($0)) } == answers)
    }
  }

  @Test func underAnyRowsMayOverlapIfTheyAgree() throws {
    let rules = try table("hitPolicy='ANY'", rows: ["> 0|5", "> 10|5.0", "> 20|3"])
    #expect(
      [5, 15, 25].map { rules.answer(.double($0)) } == [Self.days(5), Self.days(5), "overlap"])
  }

  @Test func theLeftmostOutputThatListsValuesRanksFirst() throws {
    let outputs = """
      <output name="note"/>
      <output name="route"><outputValues><text>"decline","refer"</text></outputValues></output>
      <output name="level"><outputValues><text>2,1</text></outputValues></output>
      """
    let rows = [#"-|"a"|"refer"|1"#, #"-|"b"|"refer"|2"#, #"> 0|"c"|"decline"|1"#]

    let ordered = try table("hitPolicy='OUTPUT ORDER'", outputs: outputs, rows: rows)
    #expect(try ordered.evaluate(["age": .int(1)]).fired == [2, 1, 0])

    let best = try table("hitPolicy='PRIORITY'", outputs: outputs, rows: rows)
    #expect(best.answer(.int(0)) == #"T(level: 2, note: "b", route: "refer")"#)
  }

  @Test(arguments: ["", "hitPolicy='COLLECT'", "hitPolicy='COLLECT' aggregation='COUNT'"])
  func theDefaultIsTheResultOnlyWhereNoRowMatches(attributes: String) throws {
    let outputs = "<output><defaultOutputEntry><text>9</text></defaultOutputEntry></output>"
    let rules = try table(attributes, outputs: outputs, rows: ["> 0|1"])

    #expect(rules.answer(.int(1)) == Self.days(1))
    #expect(rules.answer(.int(0)) == Self.days(9))
  }

  @Test func aSumIsDecimal() throws {
    let rules = try table(
      "hitPolicy='COLLECT' aggregation='SUM'", outputs: "<output/>", rows: ["-|0.1", "-|0.2", "-|"])
    #expect(rules.answer(.int(0)) == "T(value: 0.3)")
  }

  /// Each is the spec's policy, a rule set that stands in for the code, and the findings.
  @Test(arguments: [
    ("rule order", "rule order", "1 2 2", []),
    ("rule order", "rule order", "2 1 2", ["mismatch"]),
    ("collect", "rule order", "2 1 2", []),
    ("collect", "rule order", "1 2", ["mismatch"]),
    ("collect", "rule order", "1 2 2 2", ["mismatch"]),
    ("all", "rule order", "2 1", []),
  ])
  func codeIsHeldToThePolicysOrderAndRepeats(
    policy: String, served: String, values: String, codes: [String]
  ) async throws {
    func spec(_ policy: String, _ values: String) -> String {
      let rules = values.split(separator: " ").enumerated().map {
        "rule r\($0) then T(value: \($1))"
      }
      return "rules T \(policy) { input b: Bool; \(rules.joined(separator: "; ")) }"
    }

    let code = try load(spec(served, values)).ruleSet()
    #expect(try await load(spec(policy, "1 2 2")).check(against: [.rules(code)]).codes == codes)
  }
}
