import Foundation

/// The parser under test: a format's name, `pattern` or `wire`.
let parser = ProcessInfo.processInfo.environment["FUZZ_PARSER"] ?? "fsm"

@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)
  let diagnostics = Diagnostics()
  var specification = Specification()
  switch parser {
  case "pattern":
    let pattern = try? TextPattern(text, at: SourcePosition(file: ""))
    if let example = pattern?.example {
      precondition(
        pattern?.matches(example) == true || !example.allSatisfy(\.isASCII)
          || example.utf8.contains(13))
    }
    _ = pattern?.matches("aaaa b1 é")
  case "wire":
    guard let json = try? JSON(parsing: text, file: "") else { return 0 }
    _ = try? WireFormat.request(from: json)
    for request in [AdapterRequest.hello, .start(subject: ""), .evaluate(subject: "", inputs: [:])]
    {
      _ = try? WireFormat.reply(from: json, to: request)
    }
    precondition((try? JSON(parsing: json.line, file: "")) == json)
  case "dot": _ = try? DOTLines(text, ImportContext(file: "f", diagnostics: diagnostics))
  case "fsm":
    specification = SpecReader.read(text, file: "f", diagnostics: diagnostics)
    if diagnostics.errorCount == 0 {
      let formatted = SpecFormatter.format(text)
      precondition(SpecFormatter.format(formatted) == formatted)
      precondition(
        SpecWriter.write(SpecReader.read(formatted, file: "f", diagnostics: diagnostics))
          == SpecWriter.write(specification))
    }
  default:
    let machines = try? ImportContext(file: "f", diagnostics: diagnostics).read(
      text, as: Format(rawValue: parser)!)
    specification = Specification(machines: machines ?? [])
  }
  // Whatever is read must also link, run and be written.
  let linker = Linker(specification, diagnostics: diagnostics)
  for machine in specification.machines.compactMap(linker.link) {
    _ = linker.link(specification.scenarios, to: .machine(machine))
    guard diagnostics.errorCount == 0 else { return 0 }
    let graph = StateGraph(
      exploring: machine, inputs: Array(Alphabet(machine).inputs.prefix(12)), limit: 30)
    _ = (
      graph.findings, graph.tour(), Export(machine).text(as: .scxml),
      Export(machine).text(as: .mermaid)
    )
  }
  if diagnostics.errorCount == 0 { _ = SpecWriter.write(specification) }
  return 0
}
