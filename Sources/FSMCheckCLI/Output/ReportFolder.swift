import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Writes a run's graphs and reports into the output folder.
struct ReportFolder {
  /// A subject's graph as SVG, and then the close-ups of its failures.
  typealias Graphs = [String]

  /// How far into a file of ours its signature is.
  private static let signatureReach: Int = 200

  let path: String

  var page: String { file("index.html") }

  /// Replaces the last run's reports with ones that say that this run has not finished. They are
  /// what is left if it is killed outright.
  func markUnfinished() {
    // If they cannot be written, neither can the real ones, and that is reported.
    try? write(.unfinished, graphs: [], records: [])
  }

  /// Draws each subject. A graph that cannot be drawn adds a warning, and changes nothing else.
  func drawGraphs(of run: inout RunResult) -> [Graphs] {
    run.subjects.map { subject in
      Terminal.progress("\(subject.name.text): drawing")
      let verdict: Verdict = run.verdict(of: subject)
      let diagrams: [Diagram] =
        [Diagram(subject, verdict: verdict)] + Diagram.closeUps(of: subject, verdict: verdict)
      return diagrams.map { draw($0, of: subject.name, warnings: &run.general) }
    }
  }

  func write(_ run: RunResult, graphs: [Graphs], records: [RunRecord]) throws(Finding) {
    var batch = FileBatch()
    var outdated: [String] = []
    for (stem, drawn) in zip(stems(of: run.subjects), graphs) {
      let closeUps: [String] = (1...Diagram.mostCloseUps).map { file("\(stem).failure-\($0).svg") }
      let names: [String] = [file("\(stem).svg")] + closeUps
      for (name, svg) in zip(names, drawn) {
        batch.add(name, text: svg)
      }
      outdated += names.dropFirst(drawn.count)
    }

    for record in records {
      batch.add(file("runs/" + record.shardFileName), text: record.text)
    }
    batch.add(page, text: HTMLReport(run, pictures: graphs).text)
    batch.add(file("summary.md"), text: MarkdownReport.text(run))
    batch.add(file("junit.xml"), text: JUnitReport.text(run))
    batch.add(file("report.json"), text: JSONReport.text(run))
    try batch.commit()

    // The close-up of a failure that is gone would mislead.
    for name in outdated where Self.isOurs(name) {
      unlink(name)
    }
  }

  private func file(_ name: String) -> String {
    path.hasSuffix("/") ? path + name : path + "/" + name
  }

  private func draw(_ diagram: Diagram, of subject: Name, warnings: inout [Finding]) -> String {
    let interrupted = "the run was interrupted"
    guard !Task.isCancelled else { return diagram.placeholder(because: interrupted) }

    do {
      return String(decoding: try Renderer.draw(diagram), as: UTF8.self)
    } catch {
      guard !Task.isCancelled else { return diagram.placeholder(because: interrupted) }

      let message = "the graph of \(subject.cited) could not be drawn: \(error.message)"
      warnings.append(Finding(.drawing, message, at: subject.position))
      return diagram.placeholder(because: error.message)
    }
  }

  /// The start of each subject's file names. They differ even on a file system that ignores case.
  private func stems(of subjects: [SubjectResult]) -> [String] {
    var taken: Set<String> = []
    return subjects.map { subject in
      let stem: String = FileName.safe(subject.name.text)
      let isFree: Bool = taken.insert(stem.lowercased()).inserted
      return isFree ? stem : stem + FileName.suffix(distinguishing: subject.name.text)
    }
  }

  private static func isOurs(_ file: String) -> Bool {
    guard let text = try? SourceText.read(file) else { return false }
    return text.prefix(signatureReach).contains(Layout.signature)
  }
}
