import FSMAnalysis
import FSMFormats
import FSMLanguage
import FSMModel
import FSMRunner

func formatFixture(_ name: String) -> SpecSet {
  load(path: "\(fixtures)/Formats/\(name)")
}

/// What reading a file gives: its findings, and then the spec unless one of them is an error.
func importedText(_ text: String, as name: String) throws -> String {
  let specs = try load(text, as: name)
  let spec = specs.isValid ? SpecWriter.write(specs.specification) : ""
  return transcript(of: specs.findings, and: spec)
}

/// What writing a spec's machine gives: the warnings, and then the file.
func exportedText(_ spec: String, as format: Format) throws -> String {
  let export = Export(try load(spec).machine)
  let file = format == .json ? Export.json([export]) : export.text(as: format)
  return transcript(of: export.warnings, and: file)
}

private func transcript(of findings: [Finding], and file: String) -> String {
  let messages = findings.map { finding in
    let place = finding.position.map { "\($0.line):\($0.column): " } ?? ""
    return "\(place)\(finding.message) [\(finding.code.rawValue)]"
  }
  // The file's last newline leaves an empty piece.
  let lines = file.split(separator: "\n", omittingEmptySubsequences: false).dropLast()
  return (messages + lines.map(String.init)).joined(separator: "\n")
}

extension Machine {
  var spelledTransitions: [String] {
    transitions.indices.map(describe(transition:))
  }
}

extension BehaviourDiff.Result {
  /// The length of the path that tells the machines apart, if one was found.
  var length: Int? {
    guard case .different(let path, _, _) = self else { return nil }
    return path.count
  }
}
