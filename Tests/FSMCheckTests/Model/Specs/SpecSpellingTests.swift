import FSMLanguage
import FSMModel
import Testing

struct SpecSpellingTests {
  @Test func neighbouringActionsShareAClause() throws {
    let text = "do n = n + 1, n *= 2, m = n - 1, m = m ?? 0 raise a.b emit x(id: n), y"
    let actions = try #require(SpecReader.actions(text, at: ModelText.start))

    #expect(
      actions.clauses == [
        "do n += 1, n *= 2, m = n - 1, m = m ?? 0",
        "raise a.b",
        "emit x(id: n), y",
      ])
  }

  @Test func aConditionIsSpelledForSpecsAndForDiagrams() throws {
    let condition = Condition(try ModelText.expression("n > 0"), isElse: true, assumption: "paid")

    #expect(condition.description == #"else if n > 0 maybe "paid""#)
    #expect(condition.label == "else, n > 0, paid")
    #expect(Condition().description == "")
    #expect(Condition().label == nil)
  }

  @Test(arguments: [
    "can reach a", "can always reach a", "eventually a", "a only after b", "never a -> b -> a",
    "always !in(a)",
  ])
  func aRequirementIsSpelledAsItWasWritten(text: String) throws {
    let subject = try machine("machine M { initial a; state a, b; require \(text) }")

    #expect(subject.requirements.map { $0.spelled(subject.states.spelling) } == [text])
  }
}
