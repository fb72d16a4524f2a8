import FSMModel
import FSMRunner

/// `index.html`: one file with everything in it. The script only adds highlighting, stepping and zooming.
package struct HTMLReport {
  private let run: RunResult
  private let pictures: [[String]]

  /// `pictures` has each subject's graph as SVG, and then its close-ups.
  package init(_ run: RunResult, pictures: [[String]]) {
    (self.run, self.pictures) = (run, pictures)
  }

  package var text: String {
    let order: [Int] = run.subjects.indices.sorted {
      (run.verdict(of: run.subjects[$1]), $0) < (run.verdict(of: run.subjects[$0]), $1)
    }
    let rows: [String] = order.map { index in
      let subject: SubjectResult = run.subjects[index]
      let cells: [String] = [subject.modePhrase, subject.scenariosPhrase, subject.coveragePhrase]
        .map {
          "<td>\($0.markup)</td>"
        }
      return
        ##"<tr><th scope="row"><a href="#subject-\##(index)">\##(subject.name.text.markup)</a></th><td>\##(badge(run.verdict(of: subject)))</td>\##(cells.joined())</tr>"##
    }
    let table: String =
      "<table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>\n"
      + rows.joined(separator: "\n") + "\n</tbody></table>"
    let findings: [String] =
      run.findingsByWeight.prefix(300).map(finding)
      + (run.findings.count > 300
        ? ["<p>… and \(run.findings.count - 300) more, all in report.json.</p>"] : [])
    return """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <title>fsmcheck: \(run.verdict.rawValue)</title>
      <style>\(PageAssets.style)</style>
      </head>
      <body>
      <header><h1>fsmcheck \(badge(run.verdict))</h1><p>\(run.headline.capitalizedFirst.markup).</p></header>
      <main>
      \(findings.isEmpty ? "" : "<section><h2>Findings</h2>\n" + findings.joined(separator: "\n") + "\n</section>")
      \(rows.isEmpty ? "" : "<section class=\"overview\"><h2>Subjects</h2>\n\(table)</section>")
      \(order.map(section).joined(separator: "\n"))
      </main>
      <script>\(PageAssets.script)</script>
      </body>
      </html>

      """
  }

  private func badge(_ verdict: Verdict) -> String {
    #"<span class="badge \#(verdict.rawValue)">\#(verdict.rawValue)</span>"#
  }

  private func finding(_ finding: Finding) -> String {
    let place: String = finding.position.map { "\($0.file):\($0.line)".markup } ?? ""
    let link: String =
      run.subjects.firstIndex { $0.name.text == finding.subject }.map {
        ##" · <a href="#subject-\##($0)">see the graph</a>"##
      } ?? ""
    return
      #"<article class="finding \#(finding.severity)"><h3>\#(finding.message.markup)</h3><p class="meta">\#(finding.severity) · \#(finding.code.rawValue) · \#(place)\#(link)</p>"#
      + (finding.detail.isEmpty
        ? "" : "<pre>\(finding.detail.joined(separator: "\n").markup)</pre>") + "</article>"
  }

  private func section(_ index: Int) -> String {
    let subject: SubjectResult = run.subjects[index]
    let facts: [String] = [subject.modePhrase] + subject.effortPhrases + subject.notes
    let figures: [String] = (pictures[index].dropFirst() + pictures[index].prefix(1)).map { svg in
      #"<figure><div class="canvas" role="group" aria-label="Graph of \#(subject.name.text.markup)">\#(svg[(svg.firstRange(of: "<svg")?.lowerBound ?? svg.startIndex)...])</div></figure>"#
    }
    let failedFirst: [ScenarioResult] =
      subject.evidence.scenarios.filter { $0.verdict != .passed }
      + subject.evidence.scenarios.filter { $0.verdict == .passed }
    let untested: [String] = subject.untested.prefix(500).map { item in
      let advice: String =
        subject.suggestions[item].map { "<pre>\($0.joined(separator: "\n").markup)</pre>" }
        ?? "<p>No scenario is suggested for it.</p>"
      return
        #"<details class="pick" data-keys="i\#(item)"><summary><code>\#(subject.name(ofItem: item).markup)</code></summary>\#(advice)</details>"#
    }
    return """
      <section class="subject" id="subject-\(index)">
      <h2>\(subject.name.text.markup) \(badge(run.verdict(of: subject)))</h2>
      <p class="meta">\(facts.joined(separator: " · ").markup)</p>
      <div class="panes"><div class="figures">\(figures.joined())</div>
      <div class="lists"><h3>Scenarios</h3>
      \(failedFirst.isEmpty ? "<p>There are none.</p>" : failedFirst.map { scenario($0, of: subject) }.joined(separator: "\n"))
      \(untested.isEmpty ? "" : "<h3>No scenario takes</h3>\n" + untested.joined(separator: "\n"))
      </div></div>
      </section>
      """
  }

  private func scenario(_ scenario: ScenarioResult, of subject: SubjectResult) -> String {
    let steps: [String] = scenario.steps.prefix(1000).map { visit in
      let items: [Int] = subject.kind == .rules ? visit.rules.map(\.rule) : visit.transitions
      let keys: [String] =
        items.map { "i\($0)" } + (visit.states + visit.leaves).distinct.map { "s\($0)" }
      var result = ""
      if let machine = subject.machine {
        let passed: [Int] = visit.states.filter {
          machine.states[$0].isLeaf && !visit.leaves.contains($0)
        }
        result =
          visit.transitions.isEmpty && visit.states.isEmpty
          ? " rejected"
          : " → "
            + (passed.map(machine.states.name) + [machine.describe(visit.leaves)]).joined(
              separator: " → ")
        if !visit.rules.isEmpty {
          result += "; fired " + visit.rules.map(\.description).joined(separator: ", ")
        }
      }
      return
        #"<li data-keys="\#(keys.joined(separator: " "))"><code>\#(visit.label.markup)</code>\#(result.markup)</li>"#
    }
    let mark: String =
      #"<span class="tick \#(scenario.verdict.rawValue)" role="img" aria-label="\#(scenario.verdict.rawValue)">\#(scenario.verdict == .passed ? "✓" : "✗")</span>"#
    return
      #"<details class="pick scenario"><summary>\#(mark) \#(scenario.name.text.markup)</summary><ol start="\#(subject.kind == .rules ? 1 : 0)">\#(steps.joined())</ol>"#
      + (scenario.failure.map { #"<p class="why">\#($0.markup)</p>"# } ?? "") + "</details>"
  }
}
