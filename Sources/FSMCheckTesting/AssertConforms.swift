import FSMReports
import FSMRunner
import Foundation

/// Checks an implementation against its spec: the model, the scenarios, and generated tests.
///
/// - Parameters:
///   - spec: A file or folder, from the root of the package.
///   - extraStates: Also runs a suite that finds every fault in an implementation with up to this many more states.
///   - strict: Fails on warnings, which are otherwise printed.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: String, extraStates: Int? = nil, seed: Int = 0,
  strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  var options = CheckOptions()
  (options.extraStates, options.seed, options.isStrict, options.only) = (
    extraStates.map { min(max(0, $0), 1000) }, seed, strict, (adapter.name, nil)
  )
  await CallSite(fileID: fileID, filePath: filePath, line: line, column: column).check(
    adapter, SpecLocator.path(spec, from: filePath), options)
}

/// Checks an implementation against the spec at a file URL.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: URL, extraStates: Int? = nil, seed: Int = 0,
  strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  await assertConforms(
    adapter, to: spec.absoluteURL.path, extraStates: extraStates, seed: seed, strict: strict,
    fileID: fileID,
    filePath: filePath, line: line, column: column)
}

/// Checks an implementation against a spec among a bundle's resources, as tests on a device must.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: String, in bundle: Bundle, extraStates: Int? = nil,
  seed: Int = 0,
  strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  await assertConforms(
    adapter, to: SpecLocator.path(spec, in: bundle), extraStates: extraStates, seed: seed,
    strict: strict,
    fileID: fileID, filePath: filePath, line: line,
    column: column)
}

extension CallSite {
  func check(_ adapter: some FSMAdapter, _ path: String, _ options: CheckOptions) async {
    let specs = SpecSet(paths: [path])
    let result: RunResult = await CheckRun.inProcess(
      [adapter], specs, options: options, recordsIn: Self.recordFolder)
    for subject in result.subjects { keep(RunRecord(subject, in: specs, shard: nil)) }
    // A test of one scenario is not where the faults of the whole model belong.
    let isOneScenario: Bool = options.only?.scenario != nil
    let findings: [Finding] = result.findings.filter {
      !isOneScenario || $0.isError && $0.code != .requirement && $0.code != .limit
    }
    for finding in findings {
      let text: String = ConsoleReport(usesColor: false).text([finding], sources: result.sources)
        .trimmingCharacters(
          in: .newlines)
      if finding.isError || options.isStrict { fail(text) } else { print(text) }
    }
    if !findings.contains(where: \.isError),
      let unsound = result.subjects.flatMap(\.evidence.scenarios).first(where: {
        $0.verdict != .passed
      })
    {
      fail("\(unsound.name.position): \(unsound.failure ?? "")")
    }
  }
}
