import FSMCheck
import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Turns results into the failures of a test, and into run records.
extension CallSite {
  /// Where `FSMCHECK_RUNS` asks for run records to go.
  static var recordFolder: String? {
    guard let folder = ProcessInfo.processInfo.environment["FSMCHECK_RUNS"], !folder.isEmpty else {
      return nil
    }
    return folder
  }

  /// Runs the checks of a spec, and reports what they find.
  func check(_ adapter: some FSMAdapter, against path: String, options: CheckOptions) async {
    let specs = SpecSet(paths: [path])
    let result: RunResult = await CheckRun.inProcess(
      [adapter], specs, options: options, recordsIn: Self.recordFolder)
    for subject in result.subjects {
      keep(RunRecord(subject, in: specs, shard: nil))
    }

    var findings: [Finding] = result.findings
    if case .scenario = options.focus {
      // A test of one scenario is not where the faults of the whole model belong.
      findings.removeAll { !$0.isError || $0.code == .requirement || $0.code == .limit }
    }
    for finding in findings {
      report(finding, sources: result.sources, isStrict: options.isStrict)
    }

    // A scenario that was not run must not pass for one that held.
    let scenarios: [ScenarioResult] = result.subjects.flatMap(\.evidence.scenarios)
    if !findings.contains(where: \.isError),
      let unchecked = scenarios.first(where: { $0.verdict != .passed })
    {
      fail("\(unchecked.name.position): \(unchecked.failure ?? "")")
    }
  }

  /// Reports what came of an assertion that has no spec.
  func report(_ result: AssertionResult, test: String) {
    let place = "\(SpecFiles.baseName(of: fileID.description)):\(line)"
    keep(result.record(test: "\(test), \(place)"))
    if let failure = result.failure { fail(failure) }
  }

  private func report(_ finding: Finding, sources: [String: String], isStrict: Bool) {
    let text: String = ConsoleReport(usesColor: false).text([finding], sources: sources)
      .trimmingCharacters(in: .newlines)
    if finding.isError || isStrict {
      fail(text)
    } else {
      print(text)
    }
  }

  /// Writes a record where they are asked for. One that is lost would hide a result, so that fails.
  private func keep(_ record: @autoclosure () -> RunRecord?) {
    guard let folder = Self.recordFolder else { return }
    do {
      try record()?.write(to: folder)
    } catch {
      fail(error.message)
    }
  }
}
