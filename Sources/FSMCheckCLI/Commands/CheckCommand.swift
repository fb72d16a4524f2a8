import FSMModel
import FSMReports
import FSMRunner
import Foundation

enum CheckCommand: Command {
  /// A run's result, with the records that a shard leaves.
  private struct Outcome {
    var result: RunResult
    var records: [RunRecord] = []
  }

  static let name: String = "check"
  static let usage: String = "PATH... [OPTIONS]"
  static let summary: String =
    "Check specs against an implementation, and write reports (the default)"
  static let operandCount: ClosedRange<Int> = 1 ... .max
  static let options: [Option] = [
    .adapter, .build, .runs, .modelOnly, .out, .base, .minCoverage, .strict, .filter, .seed,
    .extraStates,
    .timeout, .jobs, .shard, .maxConfigurations, .budget,
  ]

  static func run(_ arguments: Arguments) async throws -> Verdict {
    Interrupts.allowWindingDown()
    let settings = Settings(arguments)
    let folder = ReportFolder(
      path: settings.arguments[.out] ?? "reports", shard: settings.arguments.checkOptions.shard)
    // The base may be the folder that is about to be written.
    let base: BaseFolder? = settings.arguments[.base].map(BaseFolder.init)
    folder.markUnfinished()

    let outcome: Outcome = await check(settings, into: folder)
    var result: RunResult = outcome.result
    base?.addChanges(to: &result)
    let graphs: [ReportFolder.Graphs] = folder.drawGraphs(of: &result)
    if let signal = Interrupts.signal {
      result.noteInterruption(by: ExitStatus.name(ofSignal: signal))
    }

    var footer = ""
    do {
      try folder.write(result, graphs: graphs, records: outcome.records)
      if !result.subjects.isEmpty { footer = "Reports: \(Spelling.printable(folder.page))\n" }
    } catch {
      result.general.append(error)
    }

    let console = ConsoleReport(usesColor: Terminal.usesColor(STDOUT_FILENO))
    try GitHubActions.show(result, console: console.text(result) + footer)
    return result.verdict
  }

  private static func check(_ settings: Settings, into folder: ReportFolder) async -> Outcome {
    var unchecked = RunResult(general: settings.findings)
    unchecked.sources = settings.sources
    guard settings.findings.isEmpty else { return Outcome(result: unchecked) }

    do {
      return try await checkSpecs(settings, into: folder)
    } catch {
      unchecked.general.append(error)
      return Outcome(result: unchecked)
    }
  }

  private static func checkSpecs(
    _ settings: Settings, into folder: ReportFolder
  ) async throws(Finding) -> Outcome {
    let specs = SpecSet(paths: settings.arguments.operands, loader: .withGraphviz)
    var options: CheckOptions = settings.arguments.checkOptions
    options.withoutAdapter = settings.withoutAdapter
    folder.removeResults(of: specs.subjectNames(matching: options.filter))

    var source: CheckRun.Source = .none
    let pool: AdapterPool? =
      specs.isValid ? try AdapterPool(settings.arguments, folders: settings.folders) : nil
    defer { withExtendedLifetime(pool) {} }
    if let pool {
      source = .live(pool.connections)
    } else if let runs = settings.arguments[.runs] {
      source = .records(try RecordSet(folder: runs))
    }

    let result: RunResult = await CheckRun(specs, source: source, options: options).run()
    guard let shard = options.shard else { return Outcome(result: result) }
    return Outcome(
      result: result, records: result.subjects.compactMap { RunRecord($0, in: specs, shard: shard) }
    )
  }
}
