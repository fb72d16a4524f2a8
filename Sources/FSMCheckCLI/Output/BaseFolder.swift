import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// The reports of an earlier run, which this one's are compared with.
struct BaseFolder {
  private let contents: Result<Baseline, Finding>

  init(at path: String) {
    contents = Result { () throws(Finding) in try Self.read(path) }
  }

  /// A base that cannot be read adds a warning, and changes nothing else.
  func addChanges(to run: inout RunResult) {
    switch contents {
    case .failure(let cause):
      let message =
        "the reports do not say what changed, as the base cannot be used: \(cause.message)"
      run.general.append(Finding(.base, message, at: cause.position))
    case .success(let baseline) where !run.subjects.isEmpty:
      run.compare(with: baseline)
    case .success:
      break
    }
  }

  private static func read(_ folder: String) throws(Finding) -> Baseline {
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      throw Finding(.base, "\(Spelling.cited(folder)) is not a folder that can be read")
    }

    var report: JSON?
    if names.contains(ReportFolder.jsonName) {
      let file = "\(folder)/\(ReportFolder.jsonName)"
      report = try JSON(parsing: SourceText.read(file), file: file)
    }

    // Of our pictures, only a subject's graph has no dot in its stem.
    let stems: [String] = names.filter { $0.hasSuffix(".svg") }.map {
      String($0.dropLast(".svg".count))
    }
    var graphs: [String: String] = [:]
    for stem in stems where !stem.contains(".") {
      let text: String? = try? SourceText.read("\(folder)/\(stem).svg")
      if text?.contains(Layout.signature) == true { graphs[stem] = text }
    }

    let baseline = Baseline(report: report, graphs: graphs)
    guard !baseline.isEmpty else {
      throw Finding(.base, "\(Spelling.cited(folder)) has no reports of any subject")
    }
    return baseline
  }
}
