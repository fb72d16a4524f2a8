import FSMLanguage
import FSMModel
import FSMRunner
import Foundation
import Testing

struct ReadingTests {
  @Test(arguments: [
    ("a -> bb on x", "unknown-name", 6, "did you mean 'b'"),
    ("a -> b on x if n", "type", 16, "Bool is needed"),
    ("a -> b on x if m > 1", "unknown-name", 16, "'m'"),
    ("a -> b on x do n = true", "type", 20, "but this is Bool"),
    ("a -> b on x emt o", "syntax", 13, "did you mean 'emit'"),
    ("stat c", "syntax", 1, "did you mean 'state'"),
    (##"a -> b on x if "s".matches(#"("#)"##, "syntax", 28, "has no ')'"),
    ("state c runs M", "type", 14, "would run itself"),
    ("a -> a, b on x", "type", 9, "write 'or'"),
    ("final z; z -> a on x", "type", 10, "final state"),
    ("state a", "syntax", 7, "already declared"),
    ("var v: 0...2 = 3", "type", 16, "does not hold 3"),
    ("require can reach c", "unknown-name", 19, "'c'"),
    ("ignore y in a", "unknown-name", 8, "'y'"),
    (#"var v: ["card"] = "card"; a -> b on x if v == "crad""#, "type", 47, "did you mean 'card'"),
    (#"state "c"#, "syntax", 7, "no closing quote"),
    ("};scenario \"s\" { go(k: true)", "type", 24, "but this is Bool"),
    ("};scenario \"s\" { go", "type", 18, "needs the argument 'k'"),
    ("};scenario \"s\" { run \"s\"", "type", 22, "would run itself"),
    ("};scenario \"s\" {", "syntax", 12, "no steps"),
    (
      "};rules R all { input i: Int; rule r }; scenario \"s\" for R { () -> r", "type", 62,
      "needs the input 'i'"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, code: String, column: Int, cause: String) throws {
    let findings = try load(
      "machine M { initial a; state a, b; var n: 0...1 = 0; event go(k: Int)\n\(line)\n}"
    )
    .findings
    try #require(findings.count == 1, "\(findings.map(\.message))")
    #expect(
      findings[0].code.rawValue == code && findings[0].message.contains(cause),
      "\(findings[0].message)")
    #expect([findings[0].position?.line, findings[0].position?.column] == [2, column])
  }

  @Test func allErrorsAreReportedAtOnce() throws {
    let findings = try load(
      "machine M {\ninitial a\nstate a, b\na -> on\nwhat is this\na -> c on x\nb -> a on y if 1 +\n true\n}"
    ).findings
    #expect(findings.map(\.position?.line) == [4, 5, 6, 7])
  }

  @Test func machinesThatMultiplyAreRefused() throws {
    let chain = (1...40).map {
      "machine M\($0) { initial a; state a runs M\($0 - 1), b runs M\($0 - 1) }"
    }
    #expect(
      try load("machine M0 { state a }\n" + chain.joined(separator: "\n")).findings.first?.code
        == .tooLarge)
  }

  @Test func writingKeepsAMachine() throws {
    for seed in 0..<40 {
      var random = RandomMachine(seed: seed)
      let original = try load(random.text())
      let copy = try load(SpecWriter.write(original.specification))
      #expect(try description(of: original.machine) == description(of: copy.machine))
    }
  }

  @Test(
    arguments: files(in: projectRoot + "/specs", ending: ".fsm")
      + files(in: fixtures, ending: ".fsm"))
  func formattingKeepsCommentsAndMeaning(file: String) {
    let text = contents(file)
    let formatted = SpecFormatter.format(text)
    func meaning(_ text: String) -> String {
      SpecWriter.write(SpecReader.read(text, file: "", diagnostics: Diagnostics()))
    }
    #expect(SpecFormatter.format(formatted) == formatted)
    #expect(meaning(formatted) == meaning(text))
    #expect(
      formatted.matches(of: #///.*/#).map(\.output) == text.matches(of: #///.*/#).map(\.output))
    #expect(formatted == text || !file.contains("/specs/"))
  }

  @Test func formattingTidiesLayout() {
    let untidy =
      "\n\nmachine  M\n{\n\n\tstate a,b // two \n\n\n a→b on x if n>-1&&\n!ok do n=n-1\nvar n:0 ... 3=0 ;state “c”\n\n}"
    #expect(
      SpecFormatter.format(untidy) == """
        machine M {
          state a, b  // two

          a -> b on x if n > -1 &&
            !ok do n = n - 1
          var n: 0...3 = 0; state "c"
        }

        """)
  }

  @Test(
    arguments: files(in: fixtures + "/Formats").filter { !$0.hasSuffix("reply.json") } + [
      fixtures + "/Cases/markup-in-names.fsm"
    ])
  func filesAsPeopleSaveThemReadAlike(file: String) throws {
    let clean = contents(file).replacing("Playing", with: "Café")
    let workspace = try Workspace()
    func read(_ data: Data) throws -> [String] {
      let name = "a file." + file.split(separator: ".").last!.uppercased()
      try workspace.write(name, data)
      return description(of: try load(path: workspace.path + "/" + name).machine).map {
        Array($0.utf8).description
      }
    }
    let texts = [
      clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"), "\u{FEFF}" + clean,
      clean.replacing("  ", with: "\t"),
      clean.replacing("  ", with: "\u{A0} "), String(clean.dropLast()),
      clean.decomposedStringWithCanonicalMapping,
      clean.replacing(#/ (-->|->) (?!%)/#, with: " → "), clean.replacing(" {\n", with: "\n{\n"),
    ]
    let encoded = [String.Encoding.utf16LittleEndian, .utf16BigEndian].flatMap {
      [clean.data(using: $0)!, ("\u{FEFF}" + clean).data(using: $0)!]
    }
    for (index, data) in (texts.map { Data($0.utf8) } + encoded).enumerated() {
      #expect(try read(data) == read(Data(clean.utf8)), "variant \(index)")
    }
  }

  @Test(
    arguments: files(in: fixtures + "/Formats") + [
      projectRoot + "/specs/payment.fsm", projectRoot + "/specs/deep-links.fsm",
    ])
  func damagedFilesAreReadOrRefused(file: String) throws {
    var random = SeededRandom(seed: 7)
    let (original, workspace) = (Array(contents(file).utf8), try Workspace())
    let name = "damaged." + file.split(separator: ".").last!
    for _ in 0..<80 {
      var bytes = original
      for _ in 0...random.below(3) {
        let (start, from) = (random.below(bytes.count), random.below(original.count))
        bytes.replaceSubrange(
          start..<min(bytes.count, start + random.below(12)),
          with: original[from...].prefix(1 + random.below(12)))
      }
      try workspace.write(name, Data(bytes))
      let specs = load(path: workspace.path + "/" + name)
      #expect(
        specs.isValid
          ? !specs.subjects.isEmpty
          : specs.findings.contains { $0.code.verdict == .invalid && $0.position != nil })
    }
  }
}

/// All that a machine says, apart from where it was written and in what order.
func description(of machine: Machine) -> [String] {
  (machine.states.indices.dropFirst().map(machine.describe(state:))
    + machine.transitions.indices.map(machine.describe(transition:))
    + machine.variables.map { "\($0.name): \($0.declaration.type) = \($0.initial)" } + [
      "\(machine.unhandled)"
    ])
    .sorted()
}
