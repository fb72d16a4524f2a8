import FSMLanguage
import FSMModel
import FSMRunner
import Testing

/// Shows what reading makes of some text.
enum SpecProbe {
  static func errors(in text: String) throws -> [String] {
    try errors(inFiles: ["spec.fsm": text]).map { $0.replacing(#/^spec\.fsm:/#, with: "") }
  }

  /// The errors when this is line 2, inside a small machine.
  static func errors(inMachine line: String) throws -> [String] {
    try errors(
      in: "machine M { initial a; state a, b; var n: 0...1 = 0; event go(k: Int)\n\(line)\n}")
  }

  /// The errors of loading `spec.fsm` from among these files.
  static func errors(inFiles files: [String: String]) throws -> [String] {
    let workspace = try Workspace(files)
    let findings = load(path: workspace.path + "/spec.fsm").findings.filter(\.isError)
    return findings.map { line(for: $0).replacing(workspace.path + "/", with: "") }
  }

  static func line(for finding: Finding) -> String {
    let place = finding.position.map { "\($0): " } ?? ""
    return "\(place)\(finding.message) [\(finding.code.rawValue)]"
  }

  /// The text as it is written back.
  static func rewritten(_ text: String) throws -> String {
    let diagnostics = Diagnostics()
    let specification = SpecReader.read(text, file: "spec.fsm", diagnostics: diagnostics)
    try #require(diagnostics.findings == [])
    return SpecWriter.write(specification)
  }

  /// A file in every format that is read.
  static let importedFiles = files(in: fixtures + "/Releases/0a177cf/specs/imported")
}
