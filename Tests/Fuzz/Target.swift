import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

@testable import FSMFormats

/// The parser under test: a format's name, `pattern` or `wire`.
let parser = ProcessInfo.processInfo.environment["FUZZ_PARSER"] ?? "fsm"

/// An input may be refused. What must not happen is a trap, a hang or a broken precondition.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)

  switch parser {
  case "pattern": fuzzPattern(text)
  case "wire": fuzzWireFormat(text)
  case "dot": fuzzDOTLines(text)
  case "fsm": fuzzSpec(text)
  default: fuzzImport(text, as: Format(rawValue: parser)!)
  }
  return 0
}

private func fuzzPattern(_ text: String) {
  guard let pattern = try? TextPattern(text, at: SourcePosition(file: "")) else { return }
  _ = pattern.matches("aaaa b1 é")

  // Outside ASCII, and after a carriage return, neighbours may join into one character.
  guard let example = pattern.example, example.allSatisfy(\.isASCII) else { return }
  guard !example.utf8.contains(UInt8(ascii: "\r")) else { return }
  precondition(pattern.matches(example))
}

private func fuzzWireFormat(_ text: String) {
  guard let json = try? JSON(parsing: text, file: "") else { return }

  _ = try? WireFormat.request(from: json)
  _ = try? WireFormat.reply(from: json, to: .hello)
  _ = try? WireFormat.reply(from: json, to: .start(subject: ""))
  _ = try? WireFormat.reply(from: json, to: .evaluate(subject: "", inputs: [:]))

  let readAgain = try? JSON(parsing: json.line, file: "")
  precondition(readAgain == json)
}

/// Graphviz parses DOT. This is the part that the project reads for itself.
private func fuzzDOTLines(_ text: String) {
  _ = try? DOTLines(text, ImportContext(file: "f", diagnostics: Diagnostics()))
}

private func fuzzSpec(_ text: String) {
  let diagnostics = Diagnostics()
  let specification = SpecReader.read(text, file: "f", diagnostics: diagnostics)

  if diagnostics.errorCount == 0 {
    let formatted = SpecFormatter.format(text)
    precondition(SpecFormatter.format(formatted) == formatted)

    let readAgain = SpecReader.read(formatted, file: "f", diagnostics: diagnostics)
    precondition(SpecWriter.write(readAgain) == SpecWriter.write(specification))
  }
  use(specification, diagnostics: diagnostics)
}

private func fuzzImport(_ text: String, as format: Format) {
  let diagnostics = Diagnostics()
  let read = try? ImportContext(file: "f", diagnostics: diagnostics).read(text, as: format)
  use(read ?? Specification(), diagnostics: diagnostics)
}

/// Whatever is read must also link, run and be written.
private func use(_ specification: Specification, diagnostics: Diagnostics) {
  // Small, so that the time goes on trying many inputs.
  let eventLimit = 12
  let configurationLimit = 30

  let linker = Linker(specification, diagnostics: diagnostics)
  for machine in specification.machines.compactMap(linker.link) {
    _ = linker.link(specification.scenarios, to: .machine(machine))
    guard diagnostics.errorCount == 0 else { return }

    let whole = Alphabet(machine)
    let isSmall: Bool = whole.inputs.count <= eventLimit
    let alphabet: Alphabet =
      isSmall ? whole : Alphabet(inputs: Array(whole.inputs.prefix(eventLimit)))
    let graph = StateGraph(exploring: machine, alphabet: alphabet, limit: configurationLimit)
    _ = graph.findings
    _ = graph.tour()
    _ = Export(machine).text(as: .scxml)
    _ = Export(machine).text(as: .mermaid)
  }

  guard diagnostics.errorCount == 0 else { return }

  let written = SpecWriter.write(specification)
  let ruleSets = specification.ruleSets.compactMap { linker.ruleSets[$0.name.text] }
  ruleSets.forEach(use)

  // A table survives a trip through a spec.
  guard !ruleSets.isEmpty, ruleSets.allSatisfy(\.isTable), specification.machines.isEmpty else {
    return
  }
  let readAgain = SpecReader.read(written, file: "f", diagnostics: diagnostics)
  _ = Linker(readAgain, diagnostics: diagnostics)
  precondition(diagnostics.errorCount == 0)
}

/// A table survives a trip through CSV too. Only a small one is analysed.
private func use(_ rules: RuleSet) {
  guard rules.isTable else { return }
  if rules.inputs.count <= 2, rules.rules.count <= 4 {
    _ = RuleAnalysis(rules).findings
  }

  _ = try? TableExport(rules, as: .markdown)
  guard rules.feeds.isEmpty, !rules.inputs.isEmpty, let csv = try? TableExport(rules, as: .csv)
  else { return }

  let diagnostics = Diagnostics()
  let copy = try? ImportContext(file: "f", diagnostics: diagnostics).read(csv.text, as: .csv)
  precondition(
    diagnostics.errorCount == 0 && copy?.ruleSets.first?.rules.count == rules.rules.count)
}
