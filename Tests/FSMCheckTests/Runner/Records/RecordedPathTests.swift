import FSMModel
import FSMRunner
import Testing

/// Merges the record of one assertion, given as its requests and replies in JSON.
func merge(
  exchanges: [String], failure: String? = nil, of subject: String, into spec: String
) async throws -> RunResult {
  let kind = spec.hasPrefix("rules") ? "rules" : "machine"
  let record = """
    {"version": 1, "subject": "\(subject)", "kind": "\(kind)", "test": "testIt()",
     "failure": \(failure.map { "\"\($0)\"" } ?? "null"),
     "exchanges": [\(exchanges.joined(separator: ", "))]}
    """
  return try await merge(["a.fsmrun.json": record], into: spec)
}

func merge(_ files: [String: String], into spec: String) async throws -> RunResult {
  let workspace = try Workspace(files)
  let records = try withExtendedLifetime(workspace) { try RecordSet(folder: workspace.path) }
  return await CheckRun(try load(spec), source: .records(records), options: CheckOptions()).run()
}

/// An assertion with no spec is set against the spec when its record is merged.
struct RecordedPathTests {
  static let door = Sample.door.replacing("on unlock", with: "on unlock; exclude push in locked")

  /// A path from `closed`, as each event with its reply.
  func merge(_ steps: KeyValuePairs<String, String>, spec: String = door) async throws -> RunResult
  {
    let start = #"[{"op": "start", "subject": "Door"}, {"state": "closed"}]"#
    let sends = steps.map { #"[{"op": "send", "event": "\#($0)"}, \#($1)]"# }
    return try await FSMCheckTests.merge(exchanges: [start] + sends, of: "Door", into: spec)
  }

  static func moved(_ state: String) -> String { #"{"accepted": true, "state": "\#(state)"}"# }

  /// What is said of the assertion itself, without the warning that it is not a whole run.
  func account(of result: RunResult) -> String {
    let verdicts = result.subjects[0].evidence.scenarios.map { "\($0.name.text): \($0.verdict)" }
    return (result.findings.dropFirst().map(\.text) + verdicts).joined(separator: "\n")
      .withoutWorkspace
  }

  @Test func aRightPathCountsAsAScenario() async throws {
    let result = try await merge(["push": Self.moved("open"), "pull": Self.moved("closed")])
    expect(
      result.transcript,
      is: """
        spec.fsm:1:9: warning: the run records of 'Door' lack the generated tests; assertConforms runs them all [partial]

        ✓ Door (recorded): 1 scenario passed
            2 of 4 transitions by scenarios (50%), 2 by any test
            3 configurations; 2 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Passed: 1 subject, 1 warning
        """)
  }

  @Test func aWrongPathIsAMismatch() async throws {
    let result = try await merge(["push": Self.moved("locked"), "unlock": Self.moved("closed")])
    expect(
      account(of: result),
      is: """
        spec.fsm:4:3: error: Door went to 'locked' on 'push'; the spec says 'open' [mismatch]

            closed
          ✗ push  -> locked    expected open

          To keep this as a test, add:

            scenario "push from closed" for Door {
              push -> open
            }
        testIt(): failed
        """)
    #expect(result.subjects[0].coverage.items[0].standing == .failed)
  }

  @Test func anExcludedEventThatLeadsToNoStateOfTheSpecFails() async throws {
    let result = try await merge(["lock": Self.moved("locked"), "push": Self.moved("broken")])
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: error: Door went to 'broken' on 'push' in 'locked'; the spec has no such state [mismatch]

            closed
            lock  -> locked
          ✗ push  -> broken
        testIt(): failed
        """)
  }

  @Test func anExcludedEventThatMovesIsNotAPass() async throws {
    let result = try await merge([
      "lock": Self.moved("locked"), "push": Self.moved("open"), "pull": Self.moved("closed"),
    ])
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: warning: the spec does not say what happens on 'push' in 'locked', so in testIt() that step was not checked [partial]

            closed
            lock  -> locked
          ✗ push  -> open

          Give the spec a transition for it there, or have the test not send it.
        testIt(): inconclusive
        """)
    #expect(result.subjects[0].coverage.items.map(\.count) == [0, 1, 1, 0])
  }

  @Test func whatFollowsAnExcludedEventIsChecked() async throws {
    let result = try await merge([
      "lock": Self.moved("locked"), "push": Self.moved("open"), "pull": Self.moved("locked"),
    ])
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: warning: the spec does not say what happens on 'push' in 'locked', so in testIt() that step was not checked [partial]

            closed
            lock  -> locked
          ✗ push  -> open

          Give the spec a transition for it there, or have the test not send it.
        spec.fsm:5:3: error: Door went to 'locked' on 'pull'; the spec says 'closed' [mismatch]

            closed
            lock  -> locked
            push  -> open      not in the spec
          ✗ pull  -> locked    expected closed
        testIt(): failed
        """)
  }

  @Test func anExcludedEventThatIsRejectedChangesNothing() async throws {
    let rejected = #"{"accepted": false, "state": "locked"}"#
    let right = try await merge([
      "lock": Self.moved("locked"), "push": rejected, "unlock": Self.moved("closed"),
    ])
    let wrong = try await merge([
      "lock": Self.moved("locked"), "push": rejected, "unlock": Self.moved("open"),
    ])

    #expect(account(of: right) == "testIt(): passed")
    #expect(wrong.codes == ["partial", "mismatch"])
  }

  @Test func aPathThatIsLostMustStillStayInTheSpecsStates() async throws {
    let spec = Self.door.replacing("open, locked", with: "open, locked, jammed")
    let result = try await merge(
      ["lock": Self.moved("locked"), "push": Self.moved("jammed"), "pull": Self.moved("gone")],
      spec: spec)
    let messages = result.subjects[0].evidence.findings.dropFirst().map(\.message)
    expect(
      messages.joined(separator: "\n"),
      is: """
        the spec does not say what happens on 'push' in 'locked', so in testIt() that step and the rest were not checked
        Door went to 'gone' on 'pull' in 'jammed'; the spec has no such state
        """)
  }

  @Test func everyUnhandledEventMayBeUnspecified() async throws {
    let spec = Sample.door.replacing("initial", with: "unhandled unspecified; initial")
    let result = try await merge(["kick": Self.moved("splinters")], spec: spec)
    #expect(result.verdict == .failed)
  }

  @Test func aPathThatShowsNothingIsNotAPass() async throws {
    let start = #"[{"op": "start", "subject": "Door"}, {}]"#
    let result = try await FSMCheckTests.merge(exchanges: [start], of: "Door", into: Self.door)
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: warning: testIt() was not checked against the spec: it shows nothing that the spec speaks of [partial]
        testIt(): inconclusive
        """)
  }

  @Test func eventsWhoseRepliesShowNothingCoverNothing() async throws {
    let subject = try await merge(["push": "{}", "pull": "{}"]).subjects[0]
    #expect(subject.evidence.scenarios.map(\.verdict) == [.inconclusive])
    #expect(subject.coverage.itemTotals.byAny == 0)
  }

  @Test func anErrorOnAnExcludedEventIsACrash() async throws {
    let result = try await merge(["lock": Self.moved("locked"), "push": #"{"error": "boom"}"#])
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: error: Door threw on 'push' in 'locked': boom [crash]

            closed
            lock  -> locked
          ✗ push  threw
        testIt(): failed
        """)
  }

  @Test func anAssertionThatFailedByItselfFails() async throws {
    let result = try await FSMCheckTests.merge(
      exchanges: [], failure: "Door threw", of: "Door", into: Self.door)
    expect(
      account(of: result),
      is: """
        spec.fsm:1:9: error: testIt() failed: Door threw [scenario]
        testIt(): failed
        """)
  }

  @Test func outcomesAreSetAgainstTheRules() async throws {
    func account(inputs: String, reply: String) async throws -> String {
      let exchange = #"[{"op": "evaluate", "subject": "Fare", "inputs": \#(inputs)}, \#(reply)]"#
      return self.account(
        of: try await FSMCheckTests.merge(exchanges: [exchange], of: "Fare", into: Sample.fare))
    }

    let child = #"{"age": 3, "isMember": false}"#
    let accounts = [
      try await account(inputs: child, reply: #"{"outcomes": ["half"]}"#),
      try await account(inputs: child, reply: #"{"outcomes": ["full"]}"#),
      try await account(inputs: child, reply: #"{"error": "overflow"}"#),
      try await account(inputs: #"{"years": 3}"#, reply: #"{"outcomes": ["anything"]}"#),
    ]
    expect(
      accounts.joined(separator: "\n"),
      is: """
        testIt(): passed
        spec.fsm:1:7: error: Fare gave full for (age: 3, isMember: false); the spec says half [mismatch]
        testIt(): failed
        spec.fsm:1:7: error: Fare threw for (age: 3, isMember: false): overflow [crash]
        testIt(): failed
        spec.fsm:1:7: warning: the spec does not say what happens for (years: 3), so testIt() was not checked: 'age' is nil here [partial]
        testIt(): inconclusive
        """)
  }
}
