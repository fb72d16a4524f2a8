import FSMLanguage
import FSMModel
import Testing

struct SpecReaderTests {
  @Test(arguments: [
    (
      "machin M { state a }",
      "1:1: expected 'machine', 'rules', 'scenario' or 'type', but found 'machin'; did you mean 'machine'? [syntax]"
    )
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(in: line) == [error])
  }

  @Test(arguments: [
    ("machine M { state a }", "M"),
    ("machine M { state a }; rules R all { rule r }", nil),
    ("", nil),
  ])
  func aScenarioIsAboutItsFilesOnlySubject(subjects: String, subject: String?) {
    let text = subjects + "\nscenario s { x }"
    let specification = SpecReader.read(text, file: "", diagnostics: Diagnostics())

    #expect(specification.scenarios.map(\.subject?.text) == [subject])
  }

  @Test func aFragmentMustBeAllOfItsText() {
    let start = SourcePosition(file: "")

    #expect(SpecReader.expression("n > 1 or so", at: start) == nil)
    #expect(SpecReader.actions("emit a b", at: start) == nil)
    #expect(SpecReader.actions("do n += 1 emit a", at: start)?.clauses == ["do n += 1", "emit a"])
  }

  @Test func declarationsAreReadFromWhereTheyStand() {
    let diagnostics = Diagnostics()
    let start = SourcePosition(file: "a.mmd", line: 7, column: 4)
    _ = SpecReader.declarations("ordered; state a", at: start, diagnostics: diagnostics)

    let error = """
      a.mmd:7:13: expected 'require' or 'unhandled' or 'ignore' or 'exclude' or 'defer' or \
      'event' or 'var' or 'ordered' or 'semantics' or 'calls' or 'timer', \
      as the rest of this machine is elsewhere, but found 'state' [syntax]
      """
    #expect(diagnostics.findings.map(SpecProbe.line) == [error])
  }
}
