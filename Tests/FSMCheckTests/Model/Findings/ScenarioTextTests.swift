import FSMModel
import Foundation
import Testing

struct ScenarioTextTests {
  private typealias Row = ScenarioText.Row

  @Test func adviceFillsLinesWithSteps() {
    let long = String(repeating: "x", count: 80)
    let advice = ScenarioText.advice("a \"b\"", for: "My door", steps: ["push", "pull", long])

    let text = #"""

      To keep this as a test, add:

        scenario "a \"b\"" for "My door" {
          push; pull
          \#(long)
        }
      """#
    #expect(advice.joined(separator: "\n") == text)
  }

  @Test(arguments: [0, 201])
  func thereIsNoAdviceForNoStepsOrTooMany(count: Int) {
    #expect(ScenarioText.advice("s", for: "M", steps: Array(repeating: "x", count: count)) == [])
  }

  @Test func aScenarioCanHaveAStepOnEachLine() {
    let lines = ScenarioText.scenario("s", for: "M", steps: ["a", "b"], onePerLine: true)

    #expect(lines == ["scenario \"s\" for M {", "  a", "  b", "}"])
  }

  @Test func aTableAlignsItsColumnsAndMarksTheLastRow() {
    let rows = [Row("unlock", "-> closed"), Row("wait"), Row("push", "-> a", remark: "expected b")]
    let table = ScenarioText.table(start: Row("", "locked", remark: "fresh"), rows)

    let text = """
        locked    fresh
        unlock  -> closed
        wait
      ✗ push    -> a         expected b
      """
    #expect(table.joined(separator: "\n") == text)
  }

  @Test func theMiddleOfALongTableIsLeftOut() {
    let table = ScenarioText.table(start: Row("", "start"), (1...41).map { Row("\($0)") })

    let head = (1...15).map { "  \($0)" }
    let tail = (27...40).map { "  \($0)" }
    #expect(table == ["  start"] + head + ["  … 11 more"] + tail + ["✗ 41"])
  }

  @Test(arguments: [
    ("go", "go -> c emit beep", "-> b -> c emit beep"),
    ("reach", "\"reach\" rejected", "not taken"),
  ])
  func aStepIsWrittenForAScenarioAndForATable(name: String, line: String, summary: String) throws {
    let model = try machine(
      "machine M { initial a; state a, b, c; event reach; a -> b on go emit beep; b -> c auto }")
    let event = Signal(name)
    let step = model.play([event])[1]

    #expect(model.scenarioLine(event, step) == line)
    #expect(model.summary(ofFirst: step) == summary)
  }

  @Test(arguments: [
    ("a a a a a a a a a", "a × 8, a"),
    ("x a b a b a b a b y", "x, (a; b) × 4, y"),
    ("a a a a a a a b", "a, a, a, a, a, a, a, b"),
    ("a a b a a b a a b a a", "(a; a; b) × 3, a, a"),
  ])
  func repeatsAreFolded(events: String, rows: String) {
    let all = events.split(separator: " ").map { ScenarioText.Row(String($0)) }
    let lines = ScenarioText.table(start: ScenarioText.Row("", "start"), all).dropFirst()
    #expect(
      lines.map { $0.dropFirst(2).trimmingCharacters(in: .whitespaces) }.joined(separator: ", ")
        == rows)
  }
}
