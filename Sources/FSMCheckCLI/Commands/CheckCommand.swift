import FSMCheck
import FSMModel
import FSMReports
import FSMRunner
import Foundation

enum CheckCommand: Command {
  static let name: String = "check"
  static let usage: String = "PATH... [OPTIONS]"
  static let summary: String =
    "Check specs against an implementation, and write reports (the default)"
  static let operandCount: ClosedRange<Int> = 1 ... .max
  static let options: [Option] = [
    .adapter, .build, .runs, .modelOnly, .out, .minCoverage, .strict, .filter, .seed, .extraStates,
    .timeout, .jobs,
    .shard,
    .maxConfigurations, .budget,
  ]

  static func run(_ arguments: Arguments) async throws -> Verdict {
    let settings = Settings(arguments)
    var (result, records): (RunResult, [RunRecord]) = (RunResult(general: settings.findings), [])
    result.sources = settings.sources
    do { if settings.findings.isEmpty { (result, records) = try await check(settings) } } catch {
      result.general.append(Finding(error))
    }
    let folder = ReportFolder(path: settings.arguments[.out] ?? "reports")
    var footer: String =
      result.subjects.isEmpty ? "" : "Reports: \(Spelling.printable(folder.file("index.html")))\n"
    do { try folder.write(&result, records: records) } catch {
      (result.general, footer) = (result.general + [error], "")
    }
    try show(result, footer: footer)
    return result.verdict
  }

  private static func check(_ settings: Settings) async throws -> (RunResult, [RunRecord]) {
    let specs = SpecSet(paths: settings.arguments.operands, loader: .withGraphviz)
    var options: CheckOptions = settings.arguments.checkOptions
    options.withoutAdapter = settings.withoutAdapter
    let pool: AdapterPool? =
      specs.isValid ? try AdapterPool(settings.arguments, folders: settings.folders) : nil
    defer { pool?.close() }
    let records: RecordSet? = try settings.arguments[.runs].map(RecordSet.init)
    var run = CheckRun(
      specs, source: pool.map { .live($0.connections) } ?? records.map { .records($0) } ?? .none,
      options: options)
    let result: RunResult = await run.run()
    return (
      result,
      options.shard == nil
        ? [] : result.subjects.compactMap { RunRecord($0, in: specs, shard: options.shard) }
    )
  }

  private static func show(_ result: RunResult, footer: String) throws(Finding) {
    let console: String =
      ConsoleReport(usesColor: Terminal.usesColor(STDOUT_FILENO)).text(result) + footer
    guard Terminal.environment("GITHUB_ACTIONS") == "true" else {
      return try Terminal.write(console)
    }
    let root: String = SpecFiles.identity(of: Terminal.environment("GITHUB_WORKSPACE") ?? ".") + "/"
    try Terminal.write(
      GitHubAnnotations.text(result, console: console) { file in
        SpecFiles.identity(of: file).hasPrefix(root)
          ? String(SpecFiles.identity(of: file).dropFirst(root.count)) : file
      })
    guard let summary = Terminal.environment("GITHUB_STEP_SUMMARY") else { return }
    let descriptor: Int32 = open(summary, O_WRONLY | O_APPEND | O_CREAT, 0o666)
    defer { close(descriptor) }
    if !writeAll(Array((MarkdownReport.text(result) + "\n").utf8), to: descriptor) {
      try Terminal.write("fsmcheck: cannot add to the step summary\n", to: STDERR_FILENO)
    }
  }
}

extension AdapterPool {
  /// The adapter that the options name, if they do, after the command that builds it has run.
  convenience init?(_ arguments: Arguments, folders: [Option: String] = [:]) throws(Finding) {
    guard let adapter = arguments[.adapter] else { return nil }
    if let build = arguments[.build] {
      Terminal.progress(build)
      let child = try ChildProcess(try ShellWords.split(build), in: folders[.build])
      let log: String =
        child.finish().map { String(decoding: $0.output, as: UTF8.self) + $0.errors } ?? ""
      guard child.succeeded else {
        throw Finding(
          .adapter, "the build, \(Spelling.cited(build)), \(child.ending)",
          detail: log.split(separator: "\n").suffix(30).map {
            Spelling.clipped(String($0), to: 300)
          })
      }
    }
    self.init(
      try ShellWords.split(adapter), in: folders[.adapter], jobs: arguments.whole(.jobs) ?? 1,
      timeout: arguments.number(.timeout))
  }
}
