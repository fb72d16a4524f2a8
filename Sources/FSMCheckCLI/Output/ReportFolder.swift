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
  /// The shard whose records go here, if the run is one.
  let shard: CheckOptions.Shard?

  var page: String { file("index.html") }

  /// Replaces the last run's reports with ones that say that this run has not finished. They are
  /// what is left if it is killed outright.
  func markUnfinished() {
    // If they cannot be written, neither can the real ones, and that is reported.
    try? write(.unfinished, graphs: [], records: [])
  }

  /// Removes what the last run left of the subjects that this one is about to check. It would be
  /// taken for this run's, should this one not get as far as replacing it.
  func removeResults(of subjects: [Name]) {
    let graphs: [String] = stems(of: subjects).flatMap(graphFiles).filter(Self.isOurs)
    let records: [String] = subjects.compactMap { recordFile(of: $0.text) }
    for name in graphs + records {
      unlink(name)
    }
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
    for (stem, drawn) in zip(stems(of: run.subjects.map(\.name)), graphs) {
      let names: [String] = graphFiles(stem: stem)
      for (name, svg) in zip(names, drawn) {
        batch.add(name, text: svg)
      }
      outdated += names.dropFirst(drawn.count)
    }

    for record in records {
      guard let name = recordFile(of: record.subject) else { continue }
      batch.add(name, text: record.text)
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

  /// Where a subject's graph goes, and then the close-ups of its failures.
  private func graphFiles(stem: String) -> [String] {
    [file("\(stem).svg")] + (1...Diagram.mostCloseUps).map { file("\(stem).failure-\($0).svg") }
  }

  private func recordFile(of subject: String) -> String? {
    shard.map { file("runs/" + RunRecord.fileName(for: subject, in: $0)) }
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
  private func stems(of subjects: [Name]) -> [String] {
    var taken: Set<String> = []
    return subjects.map { subject in
      let stem: String = FileName.safe(subject.text)
      let isFree: Bool = taken.insert(stem.lowercased()).inserted
      return isFree ? stem : stem + FileName.suffix(distinguishing: subject.text)
    }
  }

  private static func isOurs(_ file: String) -> Bool {
    guard let text = try? SourceText.read(file) else { return false }
    return text.prefix(signatureReach).contains(Layout.signature)
  }
}
