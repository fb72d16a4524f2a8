import FSMFormats
import FSMModel
import Testing

struct TableExportTests {
  private static let awkwardTexts = [
    "=SUM(A1)", "+1", "-", "@x", "-x", "true", "10", "1,5", "null", "a, b", "a;b", #"say "hi""#,
    #"C:\new"#,
    "", " a", "a\nb", "a|b", "*a*", "`a`", "<b>x</b>", "&amp;", "[a](b)", "not(a)", "“a”", "x + 1",
    "#REF!",
    "'a'", "a\u{A0}b", "→ a",
  ]

  private func awkwardRules() throws -> RuleSet {
    let rules = Self.awkwardTexts.enumerated().map { index, text in
      let value = Value.string(text)
      return
        "rule r\(index) if x == \(value) && (`=n` == -1 || `=n` == -2) then T(y: \(value), \"@z: w\": -3)"
    }
    let text =
      "rules T first { input x: String; input \"=n\": Int\n\(rules.joined(separator: "\n")) }"
    return try load(text).ruleSet()
  }

  @Test(arguments: [(Format.csv, "T.csv"), (.markdown, "t.md")])
  func anyTextReadsBackAsItself(format: Format, file: String) throws {
    let rules = try awkwardRules()
    let export = try TableExport(rules, as: format)
    let copy = try load(export.text, as: file).ruleSet()

    #expect(export.warnings.isEmpty)
    #expect(copy.rules.map(\.content) == rules.rules.map(\.content))
    #expect(copy.inputs.map(\.type) == rules.inputs.map(\.type))
  }

  @Test func noCellOfCSVIsAFormula() throws {
    let text = try TableExport(awkwardRules(), as: .csv).text
    let cells = text.matches(of: #/"((?:[^"]|"")*)"|([^,\n]+)/#).map { $0.1 ?? $0.2 ?? "" }

    #expect(cells.count == 5 * (1 + Self.awkwardTexts.count))
    #expect(cells.filter { "=+-@\t\r".contains($0.first ?? " ") && Int($0) == nil } == [])
  }

  @Test func aRuleSetThatIsNoTableSaysWhatChanges() throws {
    let rules = try load(
      """
      rules Fare all {
        input age: 0...130; input card: Bool; input zone: String
        rule child if 18 > age && !card
        rule adult if age >= 18 && ["a", "b"].contains(zone) && age <= 65
        rule other else
        require never child if card
      }
      """
    ).ruleSet()
    let export = try TableExport(rules, as: .markdown)

    expect(
      export.text + export.warnings.map(\.message).joined(separator: "\n"),
      is: """
        # Fare

        | collect | age: 0...130 | card  | zone | → outcome |
        | ------- | ------------ | ----- | ---- | --------- |
        | 1       | < 18         | false | -    | child     |
        | 2       | [18..65]     | -     | a, b | adult     |
        | else    | -            | -     | -    | other     |
        'all' becomes 'collect', which keeps an outcome that comes twice
        a table's outcomes are all named after it, so their own names become an output
        only .fsm can hold requirements, so they are left out
        """)
  }

  @Test(arguments: [
    "first { input a: Int; input b: Int; rule r if a < b }",
    "first { input a: Bool; input b: Bool; rule r if a || b }",
    "first { input a: Int; rule r then T(value: a) }",
    "first { input a: Int; rule r then none }",
    "chain { input a: Bool; rule r if a }",
  ])
  func whatNoTableCanSayIsRefused(rest: String) throws {
    let rules = try load("rules T \(rest)").ruleSet()
    #expect(
      #expect(throws: Finding.self) { try TableExport(rules, as: .csv) }?.code == .unsupported)
  }
}
