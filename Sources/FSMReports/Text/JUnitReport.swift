import FSMModel
import FSMRunner

/// `junit.xml`: a suite for each subject, with a case for each scenario, for the model and for the generated tests.
package enum JUnitReport {
  private struct Case {
    var name: String
    var position: SourcePosition?
    var problems: [Finding] = []
    var skipped: String?
    var output: [String] = []

    var isError: Bool {
      problems.contains { $0.code.verdict == .invalid || $0.code.verdict == .inconclusive }
    }
    var isFailure: Bool { !problems.isEmpty && !isError }
  }

  package static func text(_ run: RunResult) -> String {
    func make(_ name: String, _ findings: [Finding], at position: SourcePosition? = nil) -> Case {
      Case(
        name: name, position: position, problems: findings.filter { $0.isError || run.isStrict },
        output: findings.filter { !$0.isError }.map(\.headline))
    }
    var suites: [(name: String, seconds: Double, cases: [Case])] =
      run.general.isEmpty ? [] : [("fsmcheck", 0, [make("specs", run.general)])]
    for subject in run.subjects {
      var cases: [Case] = [
        make(
          "model", subject.modelFindings.filter { $0.code != .scenario }, at: subject.name.position)
      ]
      cases += subject.evidence.scenarios.map { scenario in
        var result = Case(name: scenario.name.text, position: scenario.name.position)
        let cause: Finding =
          subject.findings.first { $0.message == scenario.failure }
          ?? Finding(.scenario, scenario.failure ?? "", at: scenario.name.position)
        if scenario.verdict == .inconclusive, cause.code != .limit {
          result.skipped = scenario.failure
        } else if scenario.verdict != .passed {
          result.problems = [cause]
        }
        return result
      }
      var generated: Case = make(
        "implementation", subject.evidence.findings.filter { $0.code != .scenario },
        at: subject.name.position)
      if subject.mode == .model, generated.problems.isEmpty {
        generated.skipped = subject.modePhrase
      }
      generated.output +=
        (subject.model == nil ? [] : [subject.coveragePhrase]) + subject.effortPhrases
        + subject.notes
      suites.append((subject.name.text, subject.seconds, cases + [generated]))
    }
    var lines: [String] = [#"<?xml version="1.0" encoding="UTF-8"?>"#]
    lines.append(
      #"<testsuites name="fsmcheck" \#(counts(suites.flatMap(\.cases))) time="\#(time(suites.reduce(0) { $0 + $1.seconds }))">"#
    )
    for suite in suites {
      let skipped: Int = suite.cases.count { $0.skipped != nil }
      lines.append(
        #"  <testsuite name="\#(suite.name.markup)" \#(counts(suite.cases)) skipped="\#(skipped)" time="\#(time(suite.seconds))">"#
      )
      lines += suite.cases.flatMap { element($0, suite: suite.name) } + ["  </testsuite>"]
    }
    return (lines + ["</testsuites>"]).joined(separator: "\n") + "\n"
  }

  private static func counts(_ cases: [Case]) -> String {
    #"tests="\#(cases.count)" failures="\#(cases.count(where: \.isFailure))" errors="\#(cases.count(where: \.isError))""#
  }

  private static func time(_ seconds: Double) -> String {
    "\(Int(seconds))." + String(1000 + Int(seconds * 1000) % 1000).dropFirst()
  }

  private static func element(_ test: Case, suite: String) -> [String] {
    let place: String =
      test.position.map { #" file="\#($0.file.markup)" line="\#($0.line)""# } ?? ""
    var lines: [String] = [
      #"    <testcase classname="\#(suite.markup)" name="\#(test.name.markup)"\#(place) time="0">"#
    ]
    if let first = test.problems.first {
      let tag: String = test.isError ? "error" : "failure"
      let body: String = test.problems.map(\.text).joined(separator: "\n\n").markup
      lines.append(
        #"      <\#(tag) type="\#(first.code.rawValue)" message="\#(first.message.markup)">\#(body)</\#(tag)>"#
      )
    }
    if let reason = test.skipped { lines.append(#"      <skipped message="\#(reason.markup)"/>"#) }
    if !test.output.isEmpty {
      lines.append("      <system-out>\(test.output.joined(separator: "\n").markup)</system-out>")
    }
    return lines + ["    </testcase>"]
  }
}
