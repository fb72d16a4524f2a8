import FSMModel
import FSMRunner
import Testing

/// The whole text of each way in which a rule set can go wrong.
struct RuleWordingTests {
  static let offers = """
    rules Offers chain {
      input isMember: Bool
      rule member if isMember assert offer 0.5
      rule welcome if grade(offer) > 0.4 assert gift 0.25
    }

    """

  @Test func aPass() async throws {
    let spec = Sample.fare + "scenario \"young\" { (age: 3, isMember: true) -> half }"
    expect(
      try await run(spec, on: StandIn(spec)).transcript,
      is: """
        ✓ Fare (live): 1 scenario passed
            1 of 3 rules by scenarios (33%), 3 by any test
            243 inputs sent; compared outcomes
            model proved: the search covered every input

        Passed: 1 subject
        """)
  }

  @Test func aWrongOutcome() async throws {
    let result = try await run(Sample.fare, changing: "age < 16", to: "age <= 16")
    expect(
      result.transcript,
      is: """
        spec.fsm:6:8: error: Fare gave half for (age: 16, isMember: false); the spec says full [mismatch]

          ✗ (age: 16, isMember: false) -> half    expected full

          To keep this as a test, add:

            scenario "other for (age: 16, isMember: false)" for Fare {
              (age: 16, isMember: false) -> full
            }

        ✗ Fare (live): no scenarios
            0 of 3 rules by scenarios (0%), 3 by any test
            251 inputs sent; compared outcomes
            model proved: the search covered every input

        Failed: 1 subject, 1 error
        """)
  }

  @Test func anOutcomeThatTheSpecLacks() async throws {
    let result = try await run(Sample.fare, changing: "then full", to: "then full, surcharge")
    expect(
      result.errorText,
      is: """
        spec.fsm:6:8: error: Fare gave full, surcharge for (age: 16, isMember: false); the spec says full [mismatch]

          ✗ (age: 16, isMember: false) -> full, surcharge    expected full

          To keep this as a test, add:

            scenario "other for (age: 16, isMember: false)" for Fare {
              (age: 16, isMember: false) -> full
            }
        """)
    #expect(result.subjects[0].evidence.disagreements.flatMap(\.strays).map(\.to) == ["surcharge"])
    #expect(result.subjects[0].coverage.items.map(\.standing) == [.generated, .generated, .failed])
  }

  @Test func aWrongGrade() async throws {
    let result = try await run(Self.offers, changing: "gift 0.25", to: "gift 0.3")
    expect(
      result.errorText,
      is: """
        spec.fsm:4:8: error: Offers gave gift 0.3, offer 0.5 for (isMember: true); the spec says gift 0.25, offer 0.5 [mismatch]

          ✗ (isMember: true) -> gift 0.3, offer 0.5    expected gift 0.25, offer 0.5

          To keep this as a test, add:

            scenario "welcome for (isMember: true)" for Offers {
              (isMember: true) -> gift 0.25, offer 0.5
            }
        """)
  }

  @Test func gradesThatAreNeverShown() async throws {
    let result = try await run(Self.offers) { exchange in
      if case .rules(let shown) = exchange.reply {
        exchange.reply = .rules(RuleReply(outcomes: shown.outcomes))
      }
    }
    expect(
      result.transcript,
      is: """
        ✓ Offers (live): no scenarios
            0 of 2 rules by scenarios (0%), 2 by any test
            2 inputs sent; compared outcomes
            model proved: the search covered every input
            not compared, as the adapter does not show: grades

        Passed: 1 subject
        """)
  }

  @Test func aTrapIsShownWithTheSimplestInputs() async throws {
    let result = try await run(Sample.fare) { exchange in
      if exchange.inputs["age"] == .int(120) { throw ConnectionFailure.trap(at: "Fare.swift:4") }
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:6:8: error: Fare crashed for (age: 120, isMember: false) (it was stopped by SIGILL): Fare.swift:4: Fatal error: no way [crash]

          ✗ (age: 120, isMember: false) -> crashed    expected full

          The adapter's last lines:

            starting up
            Fare.swift:4: Fatal error: no way

          To keep this as a test, add:

            scenario "other for (age: 120, isMember: false)" for Fare {
              (age: 120, isMember: false) -> full
            }

        ✗ Fare (live): no scenarios
            0 of 3 rules by scenarios (0%), 3 by any test
            246 inputs sent; compared outcomes
            model proved: the search covered every input

        Failed: 1 subject, 1 error
        """)
  }

  @Test func aFaultThatFailsTwoScenariosIsOneFinding() async throws {
    let spec =
      Sample.fare + """
        scenario "young" { (age: 3, isMember: true) -> half }
        scenario "younger" { (age: 2, isMember: false) -> half }
        """
    let result = try await run(spec, changing: "then half", to: "then free")
    let failures = result.subjects[0].evidence.scenarios.map { $0.failure ?? "passed" }
    expect(
      result.headlines + "\n" + failures.joined(separator: "\n"),
      is: """
        spec.fsm:4:8: error: Fare gave free for (age: 0, isMember: false); the spec says half [mismatch]
        Fare gave free for (age: 0, isMember: false); the spec says half
        Fare goes wrong for (age: 2, isMember: false)
        """)
  }

  @Test func aScenarioThatTheRulesDoNotBearOut() async throws {
    let spec =
      Self.offers + """
        scenario "outcome" { (isMember: false) -> offer }
        scenario "grade" { (isMember: true) -> gift 0.25, offer 0.6 }
        scenario "claim" { (isMember: true) -> gift, offer; expect grade(gift) > 0.5 }
        """
    expect(
      try await load(spec).check().transcript,
      is: """
        spec.fsm:6:22: error: scenario "outcome": (isMember: false) gives none, not offer [scenario]

        spec.fsm:7:20: error: scenario "grade": (isMember: true) gives gift 0.25, offer 0.5, not gift 0.25, offer 0.6 [scenario]

        spec.fsm:8:53: error: scenario "claim": 'grade(gift) > 0.5' is not true [scenario]

        ✗ Offers (model only: no implementation was checked): 0 of 3 scenarios passed
            2 of 2 rules by scenarios (100%), 2 by any test
            model proved: the search covered every input

        Failed: 1 subject, 3 errors; no implementation was checked
        """)
  }

  @Test func scenariosAloneAreASpec() async throws {
    let spec = """
      scenario "young" for Fare { (age: 3, isMember: true) -> half }
      scenario "old" for Fare { (age: 90, isMember: false) -> half }
      """
    expect(
      try await run(spec, on: StandIn(Sample.fare)).transcript,
      is: """
        spec.fsm:2:27: error: Fare gave full for (age: 90, isMember: false); the spec says half [mismatch]

          ✗ (age: 90, isMember: false) -> full    expected half

          To keep this as a test, add:

            scenario "(age: 90, isMember: false)" for Fare {
              (age: 90, isMember: false) -> half
            }

        ✗ Fare (live): 1 of 2 scenarios passed
            10 inputs sent; compared outcomes

        Failed: 1 subject, 1 error
        """)
  }

  @Test func combinationsPastTheBudget() async throws {
    let result = try await run(Sample.fare, on: StandIn(Sample.fare)) { $0.budget = 5 }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:7: warning: 'Fare' was tested in part: 5 combinations of boundary values were tried, those nearest to each rule first, but there are more; the budget is 5 events (--budget) [partial]

        ✓ Fare (live): no scenarios
            0 of 3 rules by scenarios (0%), 3 by any test
            5 inputs sent; compared outcomes
            model proved: the search covered every input

        Passed: 1 subject, 1 warning
        """)
  }
}
