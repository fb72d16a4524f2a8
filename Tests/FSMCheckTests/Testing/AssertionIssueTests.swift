import ExampleAdapters
import FSMCheckTesting
import Testing

/// Runs an assertion that has to fail, with exactly this text and with no other.
private func expectIssue(
  _ text: String, sourceLocation: SourceLocation = #_sourceLocation,
  from assertion: () async -> Void
) async {
  await withKnownIssue(sourceLocation: sourceLocation) {
    await assertion()
  } matching: { issue in
    issue.comments.map(\.rawValue) == [text]
  }
}

struct AssertionIssueTests {
  private enum Count: Equatable { case at(Int) }

  @Test func aPathIsComparedWithEqualsWhereThereIsOne() async {
    let counter = ReducerAdapter("Counter", initial: Count.at(0), events: [1]) { count, step in
      guard case .at(let total) = count else { return nil }
      return .at(total + step)
    }

    await assertPath(counter, [1, 2], reaches: .at(3))
    await expectIssue(
      """
      Counter reached 'at(1)', not 'at(3)'

          at
        ✗ "1"  -> at    expected at(3)
      """
    ) {
      await assertPath(counter, [1], reaches: .at(3))
    }
  }

  @Test func aPathIsComparedByNameWhereThereIsNoEquals() async {
    await assertPath(DeskLamp.adapter(), [.up], reaches: .on(level: 9))
  }

  @Test func rightOutcomesAndGradesPass() async {
    await assertOutcomes(
      passwordAdapter(), for: ["password": "Abcdefg1", "confirmation": ""], are: ["notConfirmed"])
    await assertGrades(
      offersAdapter(), for: ["amount": 2000, "hour": 18, "isMember": true],
      are: ["inWindow": 1, "offer": 0.9])
  }

  @Test func wrongOutcomesAreShownBesideTheExpectedOnes() async {
    await expectIssue(
      """
      Password gave tooShort, noUpperCase, noLowerCase, noDigit \
      for (confirmation: "", password: ""), not none
      """
    ) {
      await assertOutcomes(passwordAdapter(), for: ["password": "", "confirmation": ""], are: [])
    }
  }

  @Test func aMisspeltInputIsNamed() async {
    await expectIssue(
      """
      Password failed for (pasword: ""): the adapter reads 'password', \
      which the spec does not give; did you mean 'pasword'?
      """
    ) {
      await assertOutcomes(passwordAdapter(), for: ["pasword": ""], are: [])
    }
  }

  @Test func aWrongGradeIsShownBesideTheExpectedOne() async {
    await expectIssue(
      "Offers gave inWindow 1.0 for (amount: 0, hour: 18, isMember: true), not inWindow 0.5"
    ) {
      await assertGrades(
        offersAdapter(), for: ["amount": 0, "hour": 18, "isMember": true], are: ["inWindow": 0.5])
    }
  }

  @Test func aMissingSpecGivesOneScenarioThatFails() async throws {
    let scenarios = FSMScenario.all(in: "/absent.fsm")

    try #require(scenarios.count == 1)
    await expectIssue("fsmcheck: error: there is no file or folder '/absent.fsm' [usage]") {
      await assertScenario(signupAdapter(), scenarios[0])
    }
  }

  @Test func aSubjectWithNoScenariosGivesOneThatFails() async throws {
    let scenarios = FSMScenario.all(in: "specs/signup.fsm", for: "Nobody")

    try #require(scenarios.count == 1)
    await expectIssue("\(projectRoot)/specs/signup.fsm has no scenarios for Nobody") {
      await assertScenario(signupAdapter(), scenarios[0])
    }
  }

  @Test func aScenarioOfAnotherSubjectFails() async throws {
    let scenario = try #require(FSMScenario.all(in: "specs/offers.fsm").first)

    await expectIssue(
      """
      \(projectRoot)/specs/offers.fsm:1:7: error: the adapter serves 'Signup' as a machine, \
      which the spec says it is not [adapter]
      """
    ) {
      await assertScenario(signupAdapter(), scenario)
    }
  }
}
