import FSMGeneration
import FSMModel
import FSMReports
import FSMRunner
import Foundation

// What the FSMCheckStates plugin runs, with the file to write and then the specs. It does the work
// of `fsmcheck convert --to swift` without linking Graphviz.

guard CommandLine.arguments.count > 2 else {
  FileHandle.standardError.write(Data("usage: FSMCheckGenerator OUTPUT SPEC...\n".utf8))
  exit(Verdict.invalid.exitCode)
}

let specs = SpecSet(paths: Array(CommandLine.arguments.dropFirst(2)))
var (source, findings) = specs.swiftSource()
do {
  try source?.write(toFile: CommandLine.arguments[1], atomically: true, encoding: .utf8)
} catch {
  findings.append(Finding(error))
}

let report: String = ConsoleReport(usesColor: false).text(findings, sources: specs.sources)
FileHandle.standardError.write(Data(report.utf8))
exit(findings.contains(where: \.isError) ? Verdict.invalid.exitCode : 0)
