import FSMFormats
import FSMLanguage
import FSMModel
import Testing

struct DMNReaderTests {
  private static let plain = dmn(decision(inputs: ["n"], rows: ["< 1|2"]))

  private static let dinner = dmn(
    decision(
      "Dish", inputs: ["season"], outputs: #"<output name="dish"/><output name="heat"/>"#,
      rows: [#""winter"|"stew"|9"#, #""summer"|"salad"|1"#])
      + decision(
        "Drink", "hitPolicy='FIRST'", needs: ["Dish"],
        inputs: ["dish", "Dish.heat", "guest count"],
        rows: [#""stew"|-|> 8|"beer""#, #"-|< 5|-|"water""#, #"-|-|-|"tea""#])
      + decision(
        "Glass", needs: ["Drink"], inputs: ["Drink"], rows: [#""beer"|1"#, #"not("beer")|2"#]))

  @Test(arguments: [
    "http://www.omg.org/spec/DMN/20151101/dmn.xsd", "http://www.omg.org/spec/DMN/20180521/MODEL/",
    "https://www.omg.org/spec/DMN/20191111/MODEL/", "https://www.omg.org/spec/DMN/20211108/MODEL/",
    "https://www.omg.org/spec/DMN/20230324/MODEL/",
  ])
  func everyVersionIsReadUnderAnyPrefix(namespace: String) throws {
    let prefixed = Self.plain
      .replacing(#/<(/?)(\w)/#) { "<\($0.1)semantic:\($0.2)" }
      .replacing(#/xmlns="[^"]*"/#, with: "xmlns:semantic='\(namespace)'")
    #expect(try importedText(prefixed, as: "t.xml") == importedText(Self.plain, as: "t.dmn"))
  }

  @Test func typesComeFromColumnsAndFromDefinitions() throws {
    let text = dmn(
      """
      <itemDefinition name="tLevel"><typeRef>feel:string</typeRef>
        <allowedValues><text>"low","high"</text></allowedValues></itemDefinition>
      <itemDefinition name="tDriver">
        <itemComponent name="level"><typeRef>tLevel</typeRef></itemComponent></itemDefinition>
      <inputData name="driver"><variable name="driver" typeRef="tDriver"/></inputData>
      <decision name="Fine"><decisionTable>
        <input><inputExpression><text>driver.level</text></inputExpression></input>
        <input><inputExpression typeRef="integer"><text>points</text></inputExpression>
          <inputValues><text>[0..12)</text></inputValues></input>
        <input><inputExpression typeRef="number"><text>speed - limit</text></inputExpression>
          <inputValues><text>&gt;= 0</text></inputValues></input>
        <input><inputExpression typeRef="number"><text>speed - limit</text></inputExpression></input>
        <input><inputExpression typeRef="number"><text>zone</text></inputExpression>
          <inputValues><text>[1..2],[5..6]</text></inputValues></input>
        <output name="amount" typeRef="number"/>
        <rule>
          <inputEntry><text>"high"</text></inputEntry><inputEntry><text>-</text></inputEntry>
          <inputEntry><text><![CDATA[>= 10]]></text></inputEntry><inputEntry><text>&lt; 30</text></inputEntry>
          <inputEntry><text/></inputEntry><outputEntry><text>500</text></outputEntry>
        </rule>
      </decisionTable></decision>
      """)
    expect(
      try importedText(text, as: "t.dmn"),
      is: """
        15:18: the allowed values of 'zone' are neither one list nor one range of numbers, so others are tried too [lossy-import]
        rules Fine unique {
          input driver.level: ["low", "high"]
          input points: 0...11
          input "speed - limit": 0.0...
          input zone: Double
          rule "row 1" if driver.level == "high" && `speed - limit` >= 10 && `speed - limit` < 30 then Fine(value: 500)
        }
        """)
  }

  @Test func tablesFeedOneAnother() throws {
    let specs = try load(Self.dinner, as: "dinner.dmn")
    expect(
      SpecWriter.write(specs.specification),
      is: """
        rules Dish unique {
          input season: String
          rule "row 1" if season == "winter" then Dish(dish: "stew", heat: 9)
          rule "row 2" if season == "summer" then Dish(dish: "salad", heat: 1)
        }

        rules Drink first {
          input "guest count": Double
          input dish from Dish.dish
          input Dish.heat from Dish.heat
          rule "row 1" if dish == "stew" && `guest count` > 8 then Drink(value: "beer")
          rule "row 2" if Dish.heat != nil && Dish.heat < 5 then Drink(value: "water")
          rule "row 3" then Drink(value: "tea")
        }

        rules Glass unique {
          input Drink from Drink
          rule "row 1" if Drink == "beer" then Glass(value: 1)
          rule "row 2" if Drink != "beer" then Glass(value: 2)
        }
        """)

    let markdown = try TableExport(specs.ruleSet("Glass"), as: .markdown).text
    for copy in try [
      specs, load(SpecWriter.write(specs.specification)), load(markdown, as: "d.md"),
    ] {
      let drink = try copy.ruleSet("Drink")
      #expect(drink.inputs.map(\.name.text) == ["guest count", "season"])
      #expect(drink.answer(.int(9), .string("winter")) == #"Drink(value: "beer")"#)
      #expect(drink.answer(.int(9), .string("summer")) == #"Drink(value: "water")"#)
      #expect(drink.answer(.int(9), .string("spring")) == #"Drink(value: "tea")"#)
      #expect(try copy.ruleSet("Glass").answer(.int(9), .string("winter")) == "Glass(value: 1)")
    }
  }

  @Test func aFaultInAFeederIsFoundThroughTheTableThatItFeeds() async throws {
    let specs = try load(Self.dinner, as: "dinner.dmn")
    let right = await specs.check(against: [.rules(try specs.ruleSet("Glass"))])
    #expect(right.findings.filter(\.isError).isEmpty)
    #expect(right.subjects.map(\.coverage.itemTotals.byAny) == [2, 3, 2])

    let faulty = try load(Self.dinner.replacing("> 8", with: ">= 8"), as: "dinner.dmn")
    let wrong = await specs.check(against: [.rules(try faulty.ruleSet("Glass"))])
    #expect(
      wrong.findings.filter(\.isError).map(\.inputs) == [
        ["guest count": .double(8), "season": .string("winter")]
      ])
  }

  @Test func aSpecTakesATableWithThoseThatFeedIt() async throws {
    let workspace = try Workspace([
      "dinner.dmn": Self.dinner,
      "a.fsm": """
      rules Bar from "dinner.dmn#Drink" {
        input season: ["winter", "summer"]
        input "guest count": 1...20
        require always Bar(value: "water") if season == "summer"
        require never Bar(value: "beer") if `guest count` < 10
      }
      rules Glass from "dinner.dmn"
      scenario "s" for Bar { (season: "winter", "guest count": 2) -> Bar(value: "tea") }
      """,
    ])
    let result = await load(path: workspace.path + "/a.fsm").check()

    #expect(result.subjects.map(\.name.text) == ["Bar", "Glass", "Dish", "Drink"])
    expect(
      result.headlines,
      is: """
        a.fsm:5:3: error: Bar breaks 'never Bar(value: "beer") if `guest count` < 10': ("guest count": 9, season: "winter") gives Bar(value: "beer"), by 'row 1' [requirement]
        """)
  }

  @Test func aWrongImportIsNamedOnce() throws {
    let specs = [
      #"rules X from "dinner.dmn#Dosh""#, #"rules X from "gone.csv""#, #"rules X from "a.fsm""#,
      #"rules X from "two.dmn""#, #"rules Dish from "dinner.dmn" { input seasn: String }"#,
      #"rules Dish from "dinner.dmn" { output dish: ["stew"] }"#,
      #"rules Dish from "dinner.dmn" { rule r else }"#, #"machine X from "dinner.dmn""#,
    ]
    let two = dmn(
      decision("A", inputs: ["n"], rows: ["1|1"]) + decision("B", inputs: ["n"], rows: ["1|1"]))

    let messages = try specs.map { spec in
      let workspace = try Workspace(["dinner.dmn": Self.dinner, "two.dmn": two, "a.fsm": spec])
      return load(path: workspace.path + "/a.fsm").findings.map(\.message).joined(separator: "\n")
    }
    expect(
      messages.joined(separator: "\n").withoutWorkspace,
      is: """
        there is no decision table in 'dinner.dmn' named 'Dosh'; did you mean 'Dish'?
        cannot read 'gone.csv': No such file or directory
        'from' takes a decision table: DMN, CSV or Markdown; a .fsm file is checked as it is
        'two.dmn' has 2 decision tables; write "two.dmn#A" or "two.dmn#B"
        there is no input 'seasn'; did you mean 'season'?
        'dish' is ["stew"], which does not hold "salad"
        expected 'input', 'output' or 'require', as the rules are elsewhere, but found 'rule'
        'dinner.dmn' has 0 machines
        """)
  }

  @Test func whatCannotBeReadIsNamed() throws {
    let files = [
      decision(inputs: ["n"], rows: ["limit|1", "1|n * 2"]),
      decision(inputs: ["n"], rows: ["1|1|1"]),
      decision("T", "hitPolicy='FRIST'", inputs: ["n"], rows: ["1|1"]),
      decision("T", "hitPolicy='FIRST' aggregation='SUM'", inputs: ["n"], rows: ["1|1"]),
      decision(inputs: ["n"], outputs: "<output/><output/>", rows: ["1|1|1"]),
      decision(inputs: ["n"], rows: ["1|1"]).replacing(
        "<inputEntry>", with: "<inputEntry expressionLanguage='juel'>"),
      decision("A", needs: ["B"], inputs: ["B"], rows: ["1|1"])
        + decision("B", needs: ["A"], inputs: ["A"], rows: ["1|1"]),
      decision("A", "hitPolicy='COLLECT'", inputs: ["n"], rows: ["1|1"])
        + decision("B", needs: ["A"], inputs: ["A"], rows: ["1|1"]),
      decision("A", inputs: ["n"], rows: ["1|1"])
        + decision("B", needs: ["A"], inputs: ["A + 1"], rows: ["1|1"]),
      "<decision name='Total'><literalExpression><text>a + b</text></literalExpression></decision>",
    ]
    let findings = try files.flatMap { try load(dmn($0), as: "t.dmn").findings }
    expect(
      findings.map { "\($0.message) [\($0.code.rawValue)]" }.joined(separator: "\n"),
      is: """
        'limit' is not a value, a comparison such as < 5 or an interval such as [1..5]; if it is text, put quotes round it [unsupported]
        'n * 2' is not a number, a truth value or text in quotes, and an output cannot be worked out [unsupported]
        this rule has 2 <outputEntry> for 1 column [syntax]
        there is no hit policy 'FRIST'; did you mean 'FIRST'? [unknown-name]
        there is no hit policy 'FIRST SUM'; did you mean 'FIRST'? [unknown-name]
        one of several outputs needs a name [syntax]
        this cell is written in 'juel', and only FEEL is read [unsupported]
        'A' comes from 'A', which leads back here in a cycle [type]
        'A' can have several outcomes at once, so it cannot feed an input [unsupported]
        'B' requires 'A', but no input is just its result, so the two are checked apart [lossy-import]
        this file has no decision table [unsupported]
        'Total' is not a decision table, and is left out; to a table that needs it, it is an input [lossy-import]
        """)
  }
}
