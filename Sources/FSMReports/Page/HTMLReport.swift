import FSMModel
import FSMRunner

/// `index.html`: one file with everything in it. The script only adds ways to look
/// round it.
package struct HTMLReport {
  private static let mostFindings: Int = 300

  private let run: RunResult
  /// One for each subject, in the run's order.
  private let sections: [SubjectSection]

  /// `pictures` has each subject's graph as SVG, and then its close-ups.
  package init(_ run: RunResult, pictures: [[String]]) {
    self.run = run
    sections = run.subjects.enumerated().map { number, subject in
      SubjectSection(
        subject: subject,
        verdict: run.verdict(of: subject),
        number: number,
        pictures: pictures[number],
        timelines: Timeline.all(of: subject))
    }
  }

  package var text: String { page.source }

  private var page: Markup {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" \
    content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
    <title>fsmcheck: \(run.verdict.rawValue)</title>
    <style>\(PageStyle.sheet)</style>
    </head>
    <body>
    <header><h1>fsmcheck \(run.verdict.badge)</h1><p>\(run.headline.capitalizedFirst).</p></header>
    <main>
    \(ChangesSection(run: run, sections: sections).markup)
    \(findings(run.findings.filter(\.isError), headed: "Errors"))
    \(overview)
    \(findings(run.findings.filter { !$0.isError }, headed: "Warnings"))

    \(worstFirst.map(\.markup).joinedByLines)
    </main>
    <script>\(PageScript.whole)</script>
    </body>
    </html>

    """
  }

  private var worstFirst: [SubjectSection] {
    sections.sorted { left, right in
      left.verdict == right.verdict ? left.number < right.number : left.verdict > right.verdict
    }
  }

  // MARK: Findings

  private func findings(_ all: [Finding], headed heading: String) -> Markup {
    guard !all.isEmpty else { return "" }

    var articles: [Markup] = all.prefix(Self.mostFindings).map(article)
    let leftOut: Int = all.count - articles.count
    if leftOut > 0 {
      articles.append("<p>… and \(leftOut) more, all in report.json.</p>")
    }

    return """
      <section><h2>\(heading)</h2>
      \(articles.joinedByLines)
      </section>
      """
  }

  private func article(for finding: Finding) -> Markup {
    let place: String = finding.position?.fileAndLine ?? ""
    let section: SubjectSection? = sections.first { $0.subject.name.text == finding.subject }
    let link: Markup = section.map { " · " + $0.link(saying: "see the graph") } ?? ""
    let evidence: Markup = finding.detail.isEmpty ? "" : .preformatted(finding.detail)
    let timeline: Markup = section?.timelines.first { $0.finding == finding }.map(figure) ?? ""

    return """
      <article class="finding \(finding.severity)">\
      <h3>\(finding.message)</h3>\
      <p class="meta">\(finding.severity) · \(finding.code.rawValue) · \(place)\(link)</p>\
      \(timeline)\(evidence)\
      </article>
      """
  }

  private func figure(showing timeline: Timeline) -> Markup {
    #"<div class="timeline" role="group" aria-label="Timeline" tabindex="0">\#(Markup(svg: timeline.svg))</div>"#
  }

  // MARK: Subjects

  private var overview: Markup {
    guard !sections.isEmpty else { return "" }

    let headings: [Markup] = Overview.headings.map { "<th>\($0)</th>" }
    return """
      <section class="overview"><h2>Subjects</h2>
      <table><thead><tr>\(headings.joined())</tr></thead><tbody>
      \(worstFirst.map(row).joinedByLines)
      </tbody></table></section>
      """
  }

  private func row(for section: SubjectSection) -> Markup {
    var facts: [Markup] = Overview.facts(about: section.subject).map { "\($0)" }
    let coverage: Markup = facts.removeLast()
    facts.append(bar(showing: section.subject.coverage.itemTotals) + coverage)
    let cells: [Markup] = facts.map { "<td>\($0)</td>" }

    return """
      <tr>\
      <th scope="row">\(section.link(saying: section.subject.name.text))</th>\
      <td>\(section.verdict.badge)</td>\
      \(cells.joined())\
      </tr>
      """
  }

  /// The text beside it says the same, so it is hidden from screen readers.
  private func bar(showing totals: Coverage.Totals) -> Markup {
    let shares: [(Diagram.Look, Int)] = [
      (.covered, totals.byScenarios),
      (.generated, totals.byAny - totals.byScenarios),
      (.uncovered, totals.total - totals.byAny),
    ]
    let parts: [Markup] = shares.filter { $1 > 0 }.map { look, count in
      #"<i class="\#(look.name)" style="flex: \#(count)"></i>"#
    }
    return #"<span class="bar" aria-hidden="true">\#(parts.joined())</span>"#
  }
}

extension Verdict {
  var badge: Markup { #"<span class="badge \#(rawValue)">\#(rawValue)</span>"# }
}

extension Markup {

  static func preformatted(_ lines: [String]) -> Markup {
    "<pre>\(lines.joined(separator: "\n"))</pre>"
  }
}
