import FSMLanguage
import FSMModel
import Testing

struct SheetTests {
  private static let files = [
    "Shipping.csv", "Shipping.dmn", "Shipping.md", "spreadsheet/Shipping.csv",
  ]

  /// The rules of a CSV table with one row, or else what is wrong with it.
  private func reading(_ text: String, as name: String = "T.csv") throws -> String {
    let specs = try load(text, as: name)
    guard specs.findings.isEmpty else {
      return specs.findings.map(\.message).joined(separator: "\n")
    }

    let rules = try specs.ruleSet()
    return ([rules.policy.rawValue] + rules.rules.map(\.content)).joined(separator: "; ")
  }

  @Test(arguments: files)
  func oneTableReadsTheSameInEveryFormat(file: String) async throws {
    let specs = load(path: "\(fixtures)/Tables/\(file)")
    let shipping = try specs.ruleSet()
    func answer(_ weight: Double, _ zone: String, _ express: Bool) -> String {
      shipping.answer(.double(weight), .string(zone), .bool(express))
    }

    #expect(answer(300, "home", false) == #"Shipping(Carrier: "post", Price: 2.5)"#)
    #expect(answer(500, "home", false) == #"Shipping(Carrier: "van", Price: 6)"#)
    #expect(answer(20000, "far", true) == #"Shipping(Carrier: "air", Price: 40)"#)
    #expect(answer(20001, "home", true) == #"Shipping(Carrier: "freight", Price: 90)"#)
    #expect(answer(300, "near", false) == "none")
    #expect(await Set(specs.check().codes) == ["rule-gap"])

    let clean = load(path: "\(fixtures)/Tables/Shipping.dmn").specification
    #expect(SpecWriter.write(specs.specification) == SpecWriter.write(clean))
  }

  @Test(arguments: [
    "first,n,-> y\n1,< 2.5,a\n2,-,b",
    "F;n;-> y\n1;<2,5;a\n2;;b\n",
    "FIRST\tn\t→ y\n1\t< 2.5\ta\n2\t–\tb",
    "sep=;\nF;n;y\n1;<2,5;a\n2;-;b",
    "Prices, from March\n\nHit policy: first,n,'-> y\n1.,< 2.5,a\n,,\n2.,-,b\n3.,,",
    ",,,\n,Prices,,\n,F,n,-> y,\n,R1,< 2.5,a,\n,R2,-,b,",
    #""F","n","-> y""# + "\n" + #""1","< 2.5","""a""""# + "\n" + #""2","-","'b'""#,
    "F , n , -> y , Notes\n1 , < 2.5 , “a” , cheap\n2 , - , b",
    "F|n|y\n1|<2.5|a\n2|-|b",
    "F,n,=> y\n1.0,<2.5,a\n2.0,-,b",
    "F,n,y,Notes\n1,<2.5,a,cheap\n2,-,b,",
  ])
  func aSavedSheetReadsAsACleanOne(text: String) throws {
    #expect(try reading(text) == #"first; if n < 2.5 then T(value: "a"); then T(value: "b")"#)
  }

  @Test(arguments: [
    ("<= 5", "x <= 5"), ("≥ −5", "x >= -5"), ("= 5", "x == 5"), ("!= 5", "x != 5"),
    ("(1..5]", "x > 1 && x <= 5"), ("]1 .. 5[", "x > 1 && x < 5"),
    ("[0,5..1,5)", "x >= 0.5 && x < 1.5"),
    ("1, 2, > 9", "x == 1 || x == 2 || x > 9"), ("1,2,3", "x == 1 || x == 2 || x == 3"),
    ("NOT([1..2], 7)", "!(x >= 1 && x <= 2 || x == 7)"), ("not(a, b)", #"x != "a" && x != "b""#),
    (#""a, b", "c\"""#, #"x == "a, b" || x == "c\"""#), ("in stock", #"x == "in stock""#),
    ("FALSE", "!x"), ("WAHR", "x"), ("007", #"x == "007""#), ("2026-01-31", #"x == "2026-01-31""#),
    ("null, < 5", "x == nil || x != nil && x < 5"), (#"< "m""#, #"x < "m""#),
    ("> 1.234,5", "x > 1234.5"), ("> 20 000", "x > 20000"), ("> 1E+06", "x > 1000000.0"),
  ])
  func aCellIsATest(cell: String, condition: String) throws {
    #expect(try reading("x;y\n\(cell);1") == "unique; if \(condition) then T(value: 1)")
  }

  @Test(arguments: [
    "> limit", "? > 5", #"date("2026-01-01")"#, "x + 1", "18-65", "65+", "1..5", "< 5 kg", "*",
    "[1..5", "> 1 and < 5", #"not(not("a"))"#, "< true",
  ])
  func anythingMoreIsUnsupportedAtItsCell(cell: String) throws {
    let findings = try load("n;x;y\n1;\(cell);1", as: "T.csv").findings
    #expect(findings.map(\.code) == [.unsupported])
    #expect(findings.first?.position.map { [$0.line, $0.column] } == [2, 3])
  }

  @Test(arguments: ["=A1*2", "x * 2", "round(x)", "x - 1"])
  func anOutputIsNotWorkedOut(cell: String) throws {
    #expect(try load("x;y\n1;\(cell)", as: "T.csv").findings.map(\.code) == [.unsupported])
  }

  @Test(arguments: [
    ("x;y\n<1.000;2,5", "if x < 1000 then T(value: 2.5)"),
    ("x;y\n<1,000;2.5", "if x < 1000 then T(value: 2.5)"),
    ("x;y\n<1,000;2,5", "if x < 1.0 then T(value: 2.5)"),
    ("x,y\n<1.000,2", "if x < 1.0 then T(value: 2)"),
    ("x,y\n\"1,2\",2", "if x == 1 || x == 2 then T(value: 2)"),
    ("x: String,y: String\n10,true", #"if x == "10" then T(value: "true")"#),
    ("A,B,y\ntrue,-,1", "if A then T(value: 1)"),
    ("Priority,y\nhigh,1", #"if Priority == "high" then T(value: 1)"#),
    ("#,x,y\n7,1,null", "if x == 1 then T(value: nil)"),
    ("Row,y\nfront,1", #"if Row == "front" then T(value: 1)"#),
    ("x,Note\n1,a", #"if x == 1 then T(value: "a")"#),
  ])
  func theRestOfATableSettlesADoubt(text: String, rule: String) throws {
    #expect(try reading(text) == "unique; \(rule)")
  }

  @Test func whatIsAmbiguousOrWrongIsNamed() throws {
    let tables = [
      "x;y\n<1.000;2", "x,y\n1,\"1,000\"", "x;y\n1,5;2,5", "x,y\n\"<2,5\",1", "x,y\n1,2,5",
      "x,y,z\n1,2",
      "x,y\n1,\"open", "x,y\n1,a\n1O,b", "x,y\n1,2\n2,3 €", "x,y\nhome,1\nHome,2",
      "x,#NAME?\n#REF!,1",
      "Frist,x,y\n1,a,1\n2,b,2", "A,x,y\n1,a,1\n1,b,2", "first,y\ntrue,1\nfalse,2", "x: int,y\n1,2",
      "P,x,y\n1,a,1", "C+,x,->y,->z\n1,a,1,2", "C+,x,y\n1,a,b", "x,->y,->y\n1,2,3", "x,z,y\n1,2,",
      "F,x,y\n1,a,1\nPrices include tax,,", "F,x,y\nelse,a,1", "just words", "F,x,y",
      "->y,->z\n1,2", "C,x,y\n10,a,1\n20,b,2", "Priority,y\n1,4\n2,8", "x,F,y\na,1,1\nb,2,2",
      "x,y\nl0,a\n11,b\n12,c", "x,y\nany,1\nnot home,2\na or b,3\n18 to 64,4",
      ",g,y\n1,x,1\na,y,2\nb,z,1O",
    ]
    expect(
      try tables.map { try reading($0) }.joined(separator: "\n"),
      is: """
        '1.000' could mean '1.0000' or '1000'; write it as one of those
        '1,000' could mean '1000' or '1.0000'; write it as one of those
        '1,5' could mean '1.5' or the list '1, 5'; write it as one of those
        '2,5' could mean '2.5' or the list '2, 5'; write it as one of those
        '5' has no heading above it on line 1; a cell with a separator in it must be quoted or escaped
        this row ends before the column 'z'
        this cell has no closing quote
        "1O" is text, but 1 on line 2 is a number; if the column holds text, head it 'x: String'
        "3 €" is text, but 2 on line 2 is a number; if the column holds text, head it 'y: String'
        "Home" and "home" on line 2 differ only in letter case, and are read as two values; put quotes round one if that is meant
        the spreadsheet took this cell for a formula, and saved '#REF!' in its place
        'Frist' stands above row numbers, but is not a policy; did you mean 'first'? (for an input of that name, put quotes round it)
        'A' could be the policy or an input, as its cells are not row numbers; number the rows from 1, or put a column before it that does
        'first' could be the policy or an input, as its cells are not row numbers; number the rows from 1, or put a column before it that does
        'int' is not a type, such as Int, 0...9 or ["a", "b"]; if it is part of the column's name, put quotes round the whole
        'priority' ranks rules by the values of an output, but 'T' lists none; give them from the highest down, as in → Risk: ["high", "low"]
        under 'collect sum', a table has just one output
        'collect sum' needs numbers, not "b"
        two outputs are named 'y'
        this row has no output; write null if that is meant
        'Prices include tax' is alone in its row, and is left out as a remark
        a default row tests no input
        this file has no row of headings, with one for an input and one for an output
        'T' has no rules
        a decision table needs a column for an input, and one for an output
        'C' could be the policy or an input, as its cells are not row numbers; number the rows from 1, or put a column before it that does
        a decision table needs a column for an input, and one for an output; this one numbers the rows, so it is neither
        'F' stands above row numbers, but a policy heads the first column; move it there, or put quotes round it if it is an input
        "l0" is text, but 11 on line 3 is a number; if the column holds text, head it 'x: String'
        "any" is read as text; write - for a test, or put quotes round it if text is meant
        "not home" is read as text; write not(a) for a test, or put quotes round it if text is meant
        "a or b" is read as text; write a, b for a test, or put quotes round it if text is meant
        "18 to 64" is read as text; write [1..5] for a test, or put quotes round it if text is meant
        "1O" is text, but 1 on line 2 is a number; if the column holds text, head it 'y: String'
        """)
  }

  @Test func headingsAndAnUnnumberedRowGiveTypes() throws {
    let text = """
      P,Age in years: 0...130,history,score,-> risk
      ,,"good, bad",>= 0,"high, low"
      1,> 60,bad,-,high
      5,-,-,< 10,low
      else,,,,low
      """
    expect(
      try importedText(text, as: "Risk.csv"),
      is: """
        rules Risk priority {
          input "Age in years": 0...130
          input history: ["good", "bad"]
          input score: 0.0...
          output value: ["high", "low"]
          rule "row 1" if `Age in years` > 60 && history == "bad" then Risk(value: "high")
          rule "row 5" if score < 10 then Risk(value: "low")
          rule default else then Risk(value: "low")
        }
        """)
  }

  // MARK: Markdown

  @Test func markupIsNotPartOfACell() throws {
    let text = #"""
      Rates
      =====

      > **F** | **x** | **→ y**
      > :-: | --- | --:
      > 1 | `a`, `b` | p \| q
      > 2 | \- | &lt;none&gt;<br>at all
      """#
    #expect(
      try reading(text, as: "doc.md")
        == #"first; if x == "a" || x == "b" then Rates(value: "p | q"); then Rates(value: "<none> at all")"#
    )
  }

  @Test func aRowThatMarkdownDoesNotShowIsNotLostInSilence() throws {
    let table = "| x | → y |\n|---|---|\n| 1 <!-- new --> | 2 |\n<!-- | 3 | 4 | -->\n"
    #expect(try reading(table, as: "T.md") == "unique; if x == 1 then T(value: 2)")
    #expect(
      try reading(table + "\n| 5 | 6 |", as: "T.md")
        == "a blank line ends the table above, so its rows from here on are left out")
  }

  @Test func aDocumentsOtherTablesAreLeftAlone() throws {
    let prose = "| Author | Date |\n|---|---|\n| a (b) | 1 |\n\n"
    let marked = "# Fee\n| x | → y |\n|---|---|\n| 1 | 2 |\n\n"
    let withPolicy = "# Tax\n| U | z | → w |\n|---|---|---|\n| 1 | 1 | 2 |\n\n"
    let tasks = "| Priority | Task | Owner |\n|---|---|---|\n| 1 | a | b |\n\n"
    let commentedOut = "<!-- old\n\(marked)-->\n"
    let fenced = "```\n| U | z | w |\n|---|---|---|\n| 1 | 1 | 2 |\n```\n"
    let diagram = "```mermaid\nstateDiagram\n[*] --> a\n```\n"
    func subjects(_ text: String) throws -> [String] {
      try load(text, as: "doc.md").subjects.map(\.name.text)
    }

    #expect(try subjects(prose + marked + withPolicy + fenced + commentedOut) == ["Fee", "Tax"])
    #expect(try subjects(diagram + prose + tasks + marked + withPolicy) == ["doc", "Tax"])
    #expect(try subjects("| x | y |\n|---|---|\n| 1 | 2 |") == ["doc"])
  }

  @Test func aTableIsNoLargerThanItsLimits() throws {
    let wide = (0...Limits.tableColumns).map { "c\($0)" }.joined(separator: ",")
    #expect(try load("\(wide)\n\(wide)", as: "T.csv").findings.map(\.code) == [.tooLarge])
  }
}
