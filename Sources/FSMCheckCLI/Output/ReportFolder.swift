import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Writes a run's graphs and reports into the output folder.
struct ReportFolder {
  /// A subject's graph as SVG, and then the close-ups of its failures.
  typealias Graphs = [String]

  /// The pictures of one kind that a subject has.
  private enum Series: CaseIterable {
    case graph, table, timeline

    func name(at place: Int, stem: String) -> String {
      switch self {
      case .graph: place == 0 ? "\(stem).svg" : "\(stem).failure-\(place).svg"
      case .table: place == 0 ? "\(stem).table.svg" : "\(stem).table-\(place + 1).svg"
      case .timeline: "\(stem).timeline-\(place + 1).svg"
      }
    }
  }

  static let jsonName: String = "report.json"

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
    let pictures: [String] = FileName.stems(of: subjects).flatMap(existingPictures)
    let records: [String] = subjects.compactMap { recordFile(of: $0.text) }
    for name in pictures + records {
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
    let stems: [String] = FileName.stems(of: run.subjects.map(\.name))
    var outdated: Set<String> = Set(stems.flatMap(existingPictures))

    for (number, (subject, drawn)) in zip(run.subjects, graphs).enumerated() {
      let pictures: [(Series, [String])] = [
        (.graph, drawn),
        (.table, Grid(subject, verdict: run.verdict(of: subject))?.sheets ?? []),
        (.timeline, Timeline.all(of: subject).map(\.svg)),
      ]
      for (series, all) in pictures {
        for (place, svg) in all.enumerated() {
          let name: String = file(series.name(at: place, stem: stems[number]))
          batch.add(name, text: svg)
          outdated.remove(name)
        }
      }
    }

    for record in records {
      guard let name = recordFile(of: record.subject) else { continue }
      batch.add(name, text: record.text)
    }
    batch.add(page, text: HTMLReport(run, pictures: graphs).text)
    batch.add(file("summary.md"), text: MarkdownReport.text(run))
    batch.add(file("junit.xml"), text: JUnitReport.text(run))
    batch.add(file(Self.jsonName), text: JSONReport.text(run))
    try batch.commit()

    // The picture of a failure that is gone would mislead.
    for name in outdated {
      unlink(name)
    }
  }

  private func file(_ name: String) -> String {
    path.hasSuffix("/") ? path + name : path + "/" + name
  }

  /// The pictures of a subject that an earlier run left. Each series is followed past gaps for as
  /// far as close-ups can go, and then for as long as it has none.
  private func existingPictures(stem: String) -> [String] {
    Series.allCases.flatMap { series in
      let names = (0...).lazy.map { file(series.name(at: $0, stem: stem)) }
      let first: [String] = Array(names.prefix(Diagram.mostCloseUps + 1)).filter(Self.isOurs)
      return first + Array(names.dropFirst(Diagram.mostCloseUps + 1).prefix(while: Self.isOurs))
    }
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

  private static func isOurs(_ file: String) -> Bool {
    guard let text = try? SourceText.read(file) else { return false }
    return text.prefix(signatureReach).contains(Layout.signature)
  }
}
