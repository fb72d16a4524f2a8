import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Writes a run's graphs and reports into the output folder.
struct ReportFolder {
  let path: String

  /// A graph that cannot be drawn adds a warning to the run, and changes nothing else.
  func write(_ run: inout RunResult, records: [RunRecord]) throws(Finding) {
    var (batch, pictures): (FileBatch, [[String]]) = (FileBatch(), [])
    var (taken, outdated): (Set<String>, [String]) = ([], [])
    for subject in run.subjects {
      Terminal.progress("\(subject.name.text): drawing")
      var stem: String = FileName.safe(subject.name.text)
      // Many file systems ignore case.
      if !taken.insert(stem.lowercased()).inserted {
        stem += "_" + Fingerprint.of(subject.name.text).prefix(8)
      }
      let verdict: Verdict = run.verdict(of: subject)
      let drawn: [String] =
        ([Diagram(subject, verdict: verdict)] + Diagram.closeUps(of: subject, verdict: verdict)).map
      { diagram in
        do { return String(decoding: try Renderer.draw(diagram), as: UTF8.self) } catch {
          let cause: String = Finding(error).message
          run.general.append(
            Finding(
              .drawing, "the graph of \(subject.name.cited) could not be drawn: \(cause)",
              at: subject.name.position))
          return diagram.placeholder(because: cause)
        }
      }
      let names: [String] =
        [file("\(stem).svg")] + (1...10).map { file("\(stem).failure-\($0).svg") }
      for (name, svg) in zip(names, drawn) { batch.add(name, text: svg) }
      outdated += names.dropFirst(drawn.count)
      pictures.append(drawn)
    }
    for record in records { batch.add(file("runs/" + record.shardFileName), text: record.text) }
    batch.add(file("index.html"), text: HTMLReport(run, pictures: pictures).text)
    batch.add(file("summary.md"), text: MarkdownReport.text(run))
    batch.add(file("junit.xml"), text: JUnitReport.text(run))
    batch.add(file("report.json"), text: JSONReport.text(run))
    try batch.commit()
    // The close-up of a failure that is gone would mislead. Only one that bears our signature is removed.
    for name in outdated
    where (try? SourceText.read(name))?.prefix(200).contains(Layout.signature) == true {
      unlink(name)
    }
  }

  func file(_ name: String) -> String { path.hasSuffix("/") ? path + name : path + "/" + name }
}
