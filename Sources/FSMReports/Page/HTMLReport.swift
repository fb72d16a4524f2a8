import FSMModel
import FSMRunner

/// `index.html`: one file with everything in it. The script only adds highlighting, stepping and
/// zooming.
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
        pictures: pictures[number])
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
    <style>\(PageAssets.style)</style>
    </head>
    <body>
    <header><h1>fsmcheck \(run.verdict.badge)</h1><p>\(run.headline.capitalizedFirst).</p></header>
    <main>
    \(findings)
    \(overview)
    \(worstFirst.map(\.markup).joinedByLines)
    </main>
    <script>\(PageAssets.script)</script>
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

  private var findings: Markup {
    let all: [Finding] = run.findingsWithErrorsFirst
    guard !all.isEmpty else { return "" }

    var articles: [Markup] = all.prefix(Self.mostFindings).map(article)
    let leftOut: Int = all.count - articles.count
    if leftOut > 0 {
      articles.append("<p>… and \(leftOut) more, all in report.json.</p>")
    }

    return """
      <section><h2>Findings</h2>
      \(articles.joinedByLines)
      </section>
      """
  }

  private func article(for finding: Finding) -> Markup {
    let place: String = finding.position?.fileAndLine ?? ""
    let section: SubjectSection? = sections.first { $0.subject.name.text == finding.subject }
    let link: Markup = section.map { " · " + $0.link(saying: "see the graph") } ?? ""
    let evidence: Markup = finding.detail.isEmpty ? "" : .preformatted(finding.detail)

    return """
      <article class="finding \(finding.severity)">\
      <h3>\(finding.message)</h3>\
      <p class="meta">\(finding.severity) · \(finding.code.rawValue) · \(place)\(link)</p>\
      \(evidence)\
      </article>
      """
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
    let facts: [Markup] = Overview.facts(about: section.subject).map { "<td>\($0)</td>" }
    return """
      <tr>\
      <th scope="row">\(section.link(saying: section.subject.name.text))</th>\
      <td>\(section.verdict.badge)</td>\
      \(facts.joined())\
      </tr>
      """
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
