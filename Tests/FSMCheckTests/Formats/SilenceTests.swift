import FSMLanguage
import FSMModel
import Testing

/// A part that no reader knows is added to a good file, at each place where one could stand. It
/// must be named in a finding, or else be in the model.
struct SilenceTests {
  private static let samples = fixtures + "/Formats/"

  /// The texts in which nothing speaks of `mystery`.
  private func silent(among texts: [String], as name: String) throws -> [String] {
    try #require(texts.count > 3)
    return try texts.filter { text in
      let specs = try load(text, as: name)
      let said = specs.findings.map(\.message) + [SpecWriter.write(specs.specification)]
      return !said.contains { $0.contains("mystery") }
    }
  }

  private func inserting(_ part: String, at places: [String.Index], in text: String) -> [String] {
    places.map { text[..<$0] + part + text[$0...] }
  }

  @Test(arguments: ["Formats/player.scxml", "Imports/if.scxml", "Tables/Shipping.dmn"])
  func everyElementAndAttributeOfXMLIsAccountedFor(file: String) throws {
    let text = contents("\(fixtures)/\(file)")
    // One of each name is enough. What is inside a part that is itself left out needs no warning.
    var seen: Set<Substring> = ["invoke", "log", "cancel", "param", "donedata"]
    let tags = text.matches(of: #/<(\w+)[^>]*>/#).filter { seen.insert($0.1).inserted }
    let insides = tags.filter { !$0.0.hasSuffix("/>") }.map(\.range.upperBound)

    let texts =
      [" mystery='1'", " x:mystery='1'"].flatMap {
        inserting($0, at: tags.map(\.1.endIndex), in: text)
      }
      + ["<mystery/>", "<x:mystery/>", "mystery"].flatMap { inserting($0, at: insides, in: text) }
    #expect(try silent(among: texts, as: String(file.drop { $0 != "/" }.dropFirst())) == [])
  }

  @Test(arguments: ["xstate.json", "graphwalker.json", "model"])
  func everyKeyOfJSONIsAccountedFor(file: String) throws {
    let spec = "machine M { initial a; state a { entry emit x }; a -> a on go }"
    let text = file == "model" ? try exportedText(spec, as: .json) : contents(Self.samples + file)

    // An action or a guard is only a name, whatever else it has.
    let opaque = #/"(context|meta|properties|params|actions|entry|exit|guard|cond|event)": *\[? *$/#
    let objects = text.ranges(of: #/\{(?=\s*")/#).filter {
      text[..<$0.lowerBound].firstMatch(of: opaque) == nil
    }
    let texts = inserting(#""mystery": "mystery", "#, at: objects.map(\.upperBound), in: text)
    #expect(try silent(among: texts, as: "m.json") == [])
  }

  @Test func aValueOfTheWrongKindIsNamed() throws {
    let members = [
      #""type": "mystery""#, #""states": ["mystery"]"#,
      #""always": { "target": { "mystery": 1 } }"#,
      #""on": { "x": { "reenter": "mystery" } }"#, #""invoke": { "mystery": 1 }"#, #""mystery": 1"#,
    ]
    let texts = members.map { #"{ "on": {}, "states": { "a": { \#($0) } } }"# }

    #expect(try silent(among: texts, as: "m.json") == [])
    #expect(try silent(among: texts.map { "createMachine(\($0))" }, as: "m.ts") == [])
  }

  @Test(arguments: [
    ("player.mmd", ["mystery here too", "a --> b mystery", "state a mystery", "@mystery"]),
    (
      "player.puml",
      ["mystery here too", "a --> b mystery", "state a mystery", "!mystery", "top mystery"]
    ),
  ])
  func everyLineOfADiagramIsAccountedFor(file: String, lines: [String]) throws {
    let text = contents(Self.samples + file)
    let afterArrows = text.matches(of: #/-> .*\n/#).map(\.range.upperBound)
    let texts = lines.flatMap { inserting($0 + "\n", at: Array(afterArrows.prefix(4)), in: text) }
    #expect(try silent(among: texts, as: file) == [])
  }

  @Test func everyAttributeOfDOTIsAccountedFor() throws {
    let statements = [
      "mystery=1", "a [mystery=1]", "a -> b [label=y mystery=1]",
      "subgraph cluster_c { mystery=1; c }",
      "a -> b [label=y taillabel=mystery]",
    ]
    #expect(
      try silent(among: statements.map { "digraph { a -> b [label=x]; \($0) }" }, as: "m.dot") == []
    )
  }

  @Test func everyCellOfASheetIsAccountedFor() throws {
    let rows = ["2,a,1,mystery", "mystery", "mystery,,", "2,mystery,1", "2,a,mystery"]
    #expect(try silent(among: rows.map { "F,x,y\n1,b,2\n\($0)" }, as: "T.csv") == [])
  }
}
