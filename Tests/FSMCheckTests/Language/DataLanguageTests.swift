import FSMAnalysis
import FSMFormats
import FSMLanguage
import FSMModel
import FSMReports
import FSMRunner
import Testing

/// Types with names, lists, functions and bounds.
struct DataLanguageTests {
  static let everything = """
    type Route = ["list", "detail"]

    machine Stack {
      initial loading
      state loading, browsing

      event push(route: Route, depth: -9...9)
      var path: [Route] max 2 = []
      var user.name: String? = nil
      var level: 0...9 = 0

      loading -> browsing on ready do user.name = "Ann".lowercased() emit shown
      browsing -> self on push if depth > 7 do path += [route], level = max(1, abs(depth))
      browsing -> self on back if !path.isEmpty do path = path.count > 1 ? path.dropLast() : []
      defer back in loading
      exclude push in * if path.last == "detail"

      require emit shown or loading leads to (level >= 0 && in(browsing)) or emit shown within 9 steps
      require can always reach (path.first == nil)
    }

    """.replacing("emit shown or loading leads", with: "emit shown or browsing leads")

  func value(of expression: String) throws -> String {
    try machine("machine M { state a; var l: [Int] = [3, 1, 2]; entry emit o(v: \(expression)) }")
      .starts()[0].outputs.first?.arguments["v"]?.description ?? "fault"
  }

  func errors(_ text: String) throws -> [String] {
    try load(text).findings.map(\.message)
  }

  @Test(arguments: [
    ("l.count", "3"), ("l.first", "3"), ("l.dropFirst().last", "2"),
    ("l.dropLast() + [l.count]", "[3, 1, 3]"),
    ("l.contains(1) && !l.contains(4)", "true"), ("l == [3, 1, 2.0]", "true"),
    ("[].isEmpty", "true"),
    ("[7].dropLast().dropLast().last ?? 5", "5"), ("min(4, l.count, 9)", "3"),
    ("max(1, 0.5) / 2", "0.5"),
    ("abs(-3) + abs(2)", "5"), ("abs(-9223372036854775808)", "fault"),
    ("l.isEmpty ? 1 / 0 : 2", "2"),
    ("false ? 1 : true ? 2 : 3", "2"), (#""Straße".uppercased()"#, #""STRASSE""#),
  ])
  func anExpressionHasTheValueThatSwiftWouldGiveIt(expression: String, expected: String) throws {
    #expect(try value(of: expression) == expected)
  }

  @Test(arguments: [
    (#"do l += ["c"]"#, "'l' is never 'c'; the choices are 'a', 'b'"),
    (#"if l.last == "c""#, "'l' is never 'c'; the choices are 'a', 'b'"),
    ("do l = [1]", #"'l' is [["a", "b"]] max 2, but this is [Int]"#),
    ("if l.contains(1)", "a list of String never contains Int"),
    ("if l.cuont > 0", "there is no member 'l.cuont'; did you mean 'l.count'?"),
    (#"if "a".first == "a""#, #"'"a"' is String, but a list is needed here"#),
    (#"if [l.count, "a"].isEmpty"#, "the elements of a list must be of one type"),
    (#"do l = ["a", 1]"#, #"'l' is [["a", "b"]] max 2, but this is [Any]"#),
    ("if min(1) > 0", "'min' takes two or more numbers"),
    (#"if (true ? 1 : "a") == 1"#, "the two sides of ':' must be of one type, not Int and String"),
    ("if true ? true", "expected ':' and the other value, but found '}'"),
  ])
  func aMistakeIsNamed(clause: String, message: String) throws {
    let spec = #"machine M { state a; var l: [["a", "b"]] max 2 = []; a -> self on x \#(clause) }"#
    #expect(try errors(spec) == [message])
  }

  @Test(arguments: [
    ("type A = B; type B = [A]", "the type 'B' is made of itself"),
    ("type Int = 0...1", "'Int' is a type already"),
    ("type A = [Bool] max 0", "'max' takes a whole number from 1 to 1,000"),
    ("type A = Bol", "there is no type 'Bol'; did you mean 'Bool'?"),
    ("type A = Bool\ntype A = Int", "the type 'A' is already declared at"),
  ])
  func soIsOneInAType(lines: String, message: String) throws {
    #expect(try errors(lines + "\nmachine M { final a }").contains { $0.hasPrefix(message) })
  }

  @Test func aTypeIsSharedByTheFilesOfARun() throws {
    let workspace = try Workspace([
      "a.fsm": "machine M {  state a; var path: Path = []; a -> self on x }\n",
      "z.fsm": "type Path = [Route] max 2\ntype Route = [\n  \"a\",\n  \"b\"\n]\n",
    ])
    #expect(
      try load(path: workspace.path).machine.variables[0].declaration.type.description
        == #"[["a", "b"]] max 2"#)

    #expect(try workspace.run("fmt", "a.fsm").status == 0)
    #expect(workspace["a.fsm"] == "machine M { state a; var path: Path = []; a -> self on x }\n")
  }

  @Test func theNewWordsAreStillNames() throws {
    let spec = """
      machine type {
        initial defer; state defer, emit, leads, within; var max: 0...1 = 0; var abs: Bool = true
        defer -> emit on type if abs && max < 1 && min(n: 1).isEmpty
        emit -> leads; leads -> within; within -> defer
        require can reach emit
        require emit leads to within within 2 steps
        require emit only after defer
      }
      rules min all { input n: 0...1; rule r if n == 0 }
      """
    #expect(try load(spec).machine.graph.findings == [])
  }

  @Test func theFormatterKeepsThemAll() {
    #expect(SpecFormatter.format(Self.everything) == Self.everything)
    #expect(
      SpecFormatter.format("a->b if f(x:c?1:-2,y:d?[1]:[]) ; var n:Int ?=nil")
        == "a -> b if f(x: c ? 1 : -2, y: d ? [1] : []); var n: Int? = nil\n")
  }

  @Test(arguments: ["fsm", "mermaid", "plantuml", "dot", "scxml", "json"])
  func soDoesEachFormat(format: String) throws {
    let workspace = try Workspace(["spec.fsm": Self.everything])
    let name = "copy." + (["mermaid": "mmd", "plantuml": "puml"][format] ?? format)
    let text = try workspace.run("convert", "spec.fsm", "--to", format).output
    let copy = try load(text, as: name).machine
    let original = try load(Self.everything).machine

    #expect(BehaviourDiff(original, copy, sharedEventsOnly: false).run(limit: 10_000).length == nil)
    #expect(copy.graph.count == original.graph.count)
    #expect(copy.graph.boundsMet == original.graph.boundsMet)
    #expect(
      copy.requirements.map { $0.spelled(copy.states.spelling) }
        == original.requirements.map { $0.spelled(original.states.spelling) })
  }

  @Test func aDrawingSaysWhatIsDeferredOrExcluded() throws {
    let workspace = try Workspace(["spec.fsm": Self.everything])
    _ = try workspace.run("graph", "spec.fsm", "-o", "graph.svg")
    #expect(contents(workspace.path + "/graph.svg").contains("defer back"))
    #expect(contents(workspace.path + "/graph.svg").contains("exclude push if"))
  }

  @Test func theSummarySaysWhereTheSearchStopped() async throws {
    expect(
      try await load(Self.everything).check().transcript,
      is: """
        ✓ Stack (model only: no implementation was checked): no scenarios
            0 of 3 transitions by scenarios (0%), 0 by any test
            15 configurations
            model proved within its bounds: the search and the tests stop where 'push' is excluded, and where 'path' has its 'max', and where 3 events are deferred

        Passed: 1 subject; no implementation was checked
        """)
  }

  @Test func aListWithoutAMaxIsToldToHaveOne() async throws {
    let spec =
      "machine M { state a; var l: [Bool] = []; a -> self on x do l += [true]; a -> self on y do l += [false] }"
    let result = try await load(spec).check { $0.maxConfigurations = 100 }
    #expect(result.headlines.hasSuffix("'l' keeps growing; add 'max 3' to its type [limit]"))
  }

  @Test(arguments: [
    "min(n, 4000) == 3777", "abs(n - 5000) == 123 && n > 5000", "(n > 10 ? n * 2 : 0) == 8642",
    "[n, 5].contains(7654)", "([1] + [n % 1000]).dropFirst() == [999]",
    #"s.lowercased() == "ab" && s != "ab""#,
  ])
  func theSolverSeesThroughThem(test: String) throws {
    let spec =
      "machine M { initial a; state a; final b; event go(n: 0...9000, s: String); a -> b on go if \(test) }"
    #expect(try machine(spec).graph.firstTaken[0] != nil)
  }

  @Test func anExclusionMayLookAtTheArguments() async throws {
    let spec = """
      machine M {
        state a; event go(n: 0...9000); exclude go in * if n == 4321
        a -> self on go emit share(of: 9 / (n - 4321))
      }
      """
    #expect(try await run(spec, on: StandIn(spec)).codes == [])
  }

  @Test(arguments: [
    ("if v == n", []), ("do kept = v", []), (#"if kept == "a" do kept = [1]"#, []),
    ("do n = v", ["out-of-range"]), ("if v.count > 0", ["out-of-range"]),
  ])
  func anyHoldsValuesOfSeveralTypes(clause: String, errors: [String]) async throws {
    let spec = """
      machine M {
        state a; var n: 0...1 = 1; var kept: Any = "a"
        event x(v: Any samples [1, true, "a", [1]])
        a -> self on x \(clause)
        a -> self on y
      }
      """
    let codes = try await load(spec).check().codes
    #expect(codes.filter { $0 == "out-of-range" }.distinct == errors)
  }

  @Test func anExportThatCannotDeferSaysSo() throws {
    let workspace = try Workspace(["stack.fsm": Self.everything])
    let outcome = try workspace.run("convert", "stack.fsm", "--to", "scxml")
    #expect(outcome.errors.contains("SCXML has no 'defer'"))
  }

  @Test func aVariableThatAnArgumentHidesIsAssignedThroughSelf() throws {
    let counter = try machine(
      "machine M { state a; var n: Int = 0; event set(n: Int); a -> self on set do self.n = n }")
    let last = counter.play([Signal("set", arguments: ["n": .int(4)])])[1]
    #expect(counter.data(in: last.configuration) == ["n": .int(4)])
  }
}
