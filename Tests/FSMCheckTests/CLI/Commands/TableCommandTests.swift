import FSMModel
import Testing

struct TableCommandTests {
  private func workspace() throws -> Workspace {
    try Workspace([
      "old.csv": "F,age: 0...99,y\n1,< 18,half\n2,-,full",
      "new.csv": "F,age: 0...120,y\n1,< 3,free\n2,< 18,half\n3,-,full",
      "same.md": "| U | age: 0...99 | y |\n|-|-|-|\n| 1 | >= 18 | full |\n| 2 | <= 17 | half |",
      "lamp.fsm": "machine Lamp { initial a; state a; a -> self on x }",
    ])
  }

  @Test func diffListsRowsAndAnInputOnWhichTheyDiffer() throws {
    let workspace = try workspace()
    expect(
      try workspace.printed(by: "diff old.csv new.csv -o diff.svg"),
      is: """
        Declarations:
          ~ input age: 0...99
            is now input age: 0...120

        Rules:
          + "row 1" if age < 3 then new(value: "free")

        They behave differently for (age: 0).

          old.csv gives new(value: "half")
          new.csv gives new(value: "free")
        exit 1
        """)
    #expect(workspace["diff.svg"].matches(of: #/class="node added"/#).count == 1)

    let same = try workspace.run("diff", "old.csv", "same.md", "--json")
    #expect(same.status == 0)
    #expect(try JSON(parsing: same.output, file: "")["equivalent"] == .bool(true))
    #expect(try workspace.run("diff", "old.csv", "lamp.fsm").status == 2)
  }

  @Test func aFeederNeverNarrowsWhatASpecDeclares() throws {
    let requirement = #"require never B(value: "bad")"#
    let workspace = try Workspace([
      "f.md": """
      # Band
      | x | → y |
      |-|-|
      | < 10 | low |
      | >= 10 | high |
      # Main
      | Band | → y |
      |-|-|
      | low | good |
      | high | bad |
      """,
      "two.fsm": """
      rules A from "f.md#Main" { input x: 0...5 }
      rules B from "f.md#Main" { \(requirement) }
      """,
      "own.fsm": """
      rules Band from "f.md" { input x: 0...5 }
      rules B from "f.md#Main" { input x: Double; \(requirement) }
      """,
      "stray.fsm": #"rules B from "f.md#Main" { input band from Band }"#,
    ])
    func errors(in file: String) -> [String] {
      let output = try? workspace.printed(by: "\(file) --model-only")
      return (output ?? "").split(separator: "\n").filter { $0.contains("error:") }.map(String.init)
    }

    expect(
      ["two.fsm", "own.fsm", "stray.fsm"].flatMap(errors).joined(separator: "\n"),
      is: """
        two.fsm:2:28: error: B breaks 'never B(value: "bad")': (x: 10.0) gives B(value: "bad"), by 'row 2' [requirement]
        own.fsm:2:45: error: B breaks 'never B(value: "bad")': (x: 10.0) gives B(value: "bad"), by 'row 2' [requirement]
        stray.fsm:1:34: error: there is no input 'band'; did you mean 'Band'? [unknown-name]
        """)
  }

  @Test func generatedScenariosPassTheirTableAndFailAnother() throws {
    let workspace = try workspace()
    let suite = try workspace.run("generate", "old.csv", "--method", "complete").output
    try workspace.write("right.fsm", .init(#"rules old from "same.md"\#n\#(suite)"#.utf8))
    try workspace.write("wrong.fsm", .init(#"rules old from "new.csv"\#n\#(suite)"#.utf8))

    #expect(try workspace.run("right.fsm", "--model-only", "--min-coverage=100").status == 0)
    #expect(try Set(workspace.run("wrong.fsm", "--model-only").codes) == ["scenario"])
    expect(
      try workspace.printed(by: "generate old.csv --format json"),
      is: """
        {"version": 1, "tests": [
          {"inputs":{"age":0},"outcomes":[{"name":"old","args":{"value":"half"}}]},
          {"inputs":{"age":18},"outcomes":[{"name":"old","args":{"value":"full"}}]}
        ]}
        exit 0
        """)
  }

  @Test func convertSaysWhichFormatsHoldWhat() throws {
    let workspace = try workspace()
    let commands = [
      "old.csv --to csv", "old.csv --to json", "lamp.fsm --to csv", "lamp.fsm --to markdown",
    ]
    expect(
      try commands.map { try workspace.printed(by: "convert " + $0) }.joined(separator: "\n"),
      is: """
        first,age: 0...99,→ y
        1,< 18,half
        2,-,full
        exit 0
        stderr: fsmcheck: error: there is no written machine in old.csv; a rule set converts to fsm, csv or markdown [usage]
        exit 2
        stderr: fsmcheck: error: CSV holds a decision table, and this is a machine [usage]
        exit 2
        ```mermaid
        ---
        title: "Lamp"
        ---
        stateDiagram-v2
          a
          [*] --> a
          a --> a : x «stay»
        ```
        exit 0
        """)
  }
}
