import FSMModel
import FSMReports
import FSMRunner
import Testing

struct JSONReportTests {
  private func report(_ run: RunResult) -> String {
    SampleRun.withoutFolder(JSONReport.text(run))
  }

  @Test func aPassingRunListsWhatNoScenarioTakes() async throws {
    let run = try await SampleRun.passing()
    expect(
      report(run),
      is: #"""
        {
          "version": 1,
          "verdict": "passed",
          "summary": "1 subject",
          "findings": [],
          "subjects": [
            {
              "name": "Door",
              "kind": "machine",
              "mode": "live",
              "verdict": "passed",
              "configurations": 3,
              "eventsSent": 324,
              "compared": ["state","acceptance"],
              "notes": ["model proved: the search covered every configuration and argument"],
              "scenarios": [{"name":"in and out","verdict":"passed","visited":["closed","open","closed","open"]}],
              "coverage": {"transitions":{"total":4,"byScenarios":2,"byAny":4},"states":{"total":3,"byScenarios":2,"byAny":3}},
              "untested": [
                {
                  "name": "closed -> locked on lock",
                  "line": 6,
                  "class": "generated",
                  "scenario": "scenario \"lock from closed\" for Door {\n  lock -> locked\n}"
                },
                {
                  "name": "locked -> closed on unlock",
                  "line": 7,
                  "class": "generated",
                  "scenario": "scenario \"unlock from locked\" for Door {\n  lock; unlock -> closed\n}"
                }
              ],
              "items": [
                {"text":"closed -> open on push","class":"covered"},
                {"text":"open -> closed on pull","class":"covered"},
                {"text":"closed -> locked on lock","class":"generated"},
                {"text":"locked -> closed on unlock","class":"generated"}
              ]
            }
          ]
        }
        """#)
  }

  @Test func aFailingRunGivesThePathAndTheScenario() async throws {
    let run = try await SampleRun.failing()
    expect(
      report(run),
      is: #"""
        {
          "version": 1,
          "verdict": "failed",
          "summary": "1 subject, 1 error",
          "findings": [
            {
              "code": "mismatch",
              "severity": "error",
              "message": "Door went to 'open' on 'unlock'; the spec says 'closed'",
              "subject": "Door",
              "file": "spec.fsm",
              "line": 7,
              "column": 3,
              "path": [{"event":"lock"},{"event":"unlock"}],
              "detail": [
                "  closed",
                "  lock    -> locked",
                "✗ unlock  -> open      expected closed",
                "",
                "To keep this as a test, add:",
                "",
                "  scenario \"unlock from locked\" for Door {",
                "    lock; unlock -> closed",
                "  }",
                "",
                "It fails the scenario \"locking\"."
              ]
            }
          ],
          "subjects": [
            {
              "name": "Door",
              "kind": "machine",
              "mode": "live",
              "verdict": "failed",
              "configurations": 3,
              "eventsSent": 58,
              "compared": ["state","acceptance"],
              "notes": ["model proved: the search covered every configuration and argument"],
              "scenarios": [
                {"name":"in and out","verdict":"passed","visited":["closed","open","closed","open"]},
                {
                  "name": "locking",
                  "verdict": "failed",
                  "failure": "Door went to 'open' on 'unlock'; the spec says 'closed'",
                  "visited": ["closed","open","closed","locked"]
                }
              ],
              "coverage": {"transitions":{"total":4,"byScenarios":3,"byAny":3},"states":{"total":3,"byScenarios":3,"byAny":3}},
              "untested": [
                {
                  "name": "locked -> closed on unlock",
                  "line": 7,
                  "class": "failed",
                  "scenario": "scenario \"unlock from locked\" for Door {\n  lock; unlock -> closed\n}"
                }
              ],
              "items": [
                {"text":"closed -> open on push","class":"covered"},
                {"text":"open -> closed on pull","class":"covered"},
                {"text":"closed -> locked on lock","class":"covered"},
                {"text":"locked -> closed on unlock","class":"failed"}
              ]
            }
          ]
        }
        """#)
  }

  @Test func aRuleSetListsTheRulesThatFired() async throws {
    let run = try await SampleRun.ruleSet()
    expect(
      report(run),
      is: #"""
        {
          "version": 1,
          "verdict": "passed",
          "summary": "1 subject, 1 warning",
          "findings": [
            {
              "code": "rule-shadowed",
              "severity": "warning",
              "message": "'never' never fires: wherever it matches, another rule such as 'letter' comes first",
              "subject": "Shipping",
              "file": "spec.fsm",
              "line": 6,
              "column": 8,
              "inputs": {"express":false,"grams":0}
            }
          ],
          "subjects": [
            {
              "name": "Shipping",
              "kind": "rules",
              "mode": "live",
              "verdict": "passed",
              "eventsSent": 203,
              "compared": ["outcomes"],
              "notes": ["model proved: the search covered every input"],
              "scenarios": [{"name":"a heavy parcel","verdict":"passed","rulesFired":["Shipping.freight"]}],
              "coverage": {"rules":{"total":4,"byScenarios":1,"byAny":3}},
              "untested": [
                {
                  "name": "courier",
                  "line": 4,
                  "class": "generated",
                  "scenario": "scenario \"courier fires\" for Shipping {\n  (grams: 0, express: true) -> van\n}"
                },
                {
                  "name": "letter",
                  "line": 5,
                  "class": "generated",
                  "scenario": "scenario \"letter fires\" for Shipping {\n  (grams: 0, express: false) -> letter\n}"
                },
                {"name":"never","line":6,"class":"uncovered"}
              ],
              "policy": "first",
              "items": [
                {"name":"courier","text":"if express && grams < 50 then van","class":"generated"},
                {"name":"letter","text":"if grams < 5 then letter","class":"generated"},
                {"name":"never","text":"if grams < 2 then none","class":"uncovered"},
                {"name":"freight","text":"else then freight","class":"covered"}
              ]
            }
          ]
        }
        """#)
  }

  @Test func aPartNamesItsHost() async throws {
    let run = try await SampleRun.composed()
    expect(
      report(run),
      is: """
        {
          "version": 1,
          "verdict": "passed",
          "summary": "2 subjects",
          "findings": [],
          "subjects": [
            {
              "name": "Till",
              "kind": "machine",
              "mode": "live",
              "verdict": "passed",
              "configurations": 1,
              "eventsSent": 309,
              "compared": ["state","acceptance","via"],
              "notes": ["model proved: the search covered every configuration and argument"],
              "scenarios": [
                {
                  "name": "two payments",
                  "verdict": "passed",
                  "visited": ["idle","counting","idle"],
                  "rulesFired": ["Fraud.large"]
                }
              ],
              "coverage": {"transitions":{"total":3,"byScenarios":3,"byAny":3},"states":{"total":2,"byScenarios":2,"byAny":2}},
              "untested": [],
              "items": [
                {"text":"idle -> counting on pay if Fraud(amount: amount).isEmpty","class":"covered"},
                {"text":"counting -> idle auto","class":"covered"},
                {"text":"idle -> self on pay else","class":"covered"}
              ]
            },
            {
              "name": "Fraud",
              "kind": "rules",
              "mode": "model",
              "verdict": "passed",
              "partOf": ["Till"],
              "eventsSent": 0,
              "compared": [],
              "notes": ["model proved: the search covered every input"],
              "scenarios": [],
              "coverage": {"rules":{"total":1,"byScenarios":1,"byAny":1}},
              "untested": [],
              "policy": "all",
              "items": [{"name":"large","text":"if amount > 9 then large","class":"covered"}]
            }
          ]
        }
        """)
  }
}
