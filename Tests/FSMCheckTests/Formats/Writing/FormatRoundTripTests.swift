import FSMAnalysis
import FSMFormats
import FSMLanguage
import FSMModel
import FSMRunner
import Testing

struct FormatRoundTripTests {
  private let awkwardNames = [
    "state", "a b", " edge ", "[*]", "x --> y", "a/b [c]", "\"q\"", "<b>&amp;", "会員 🎉",
    "%% #35; //", "{;}", "\\N\\", "line\nbreak", "auto", "*", "e.*", "_s1", "_x0041_",
    "end note", "0", "a,b", "self", "--", "é", "'/", "go()", "else", "]]>", "-->", "«stay»",
  ]

  @Test(arguments: [Format.fsm, .json, .mermaid, .plantuml, .dot, .scxml])
  func eachWriterKeepsAMachineWithAwkwardNames(format: Format) throws {
    for seed in awkwardNames.indices {
      let specs = try load(randomSpec(seed: seed))
      let original = try specs.machine
      let text = try write(specs, as: format)
      let copy = try load(text, as: "copy.\(format.rawValue)").machine

      #expect(parts(of: copy, in: format) == parts(of: original, in: format), "\(text)")

      switch BehaviourDiff(original, copy, sharedEventsOnly: false).run(limit: 40) {
      case .equivalent, .unfinished: break
      default: Issue.record("the copy behaves differently:\n\(text)")
      }
    }
  }

  private func randomSpec(seed: Int) -> String {
    let names = (awkwardNames[seed...] + awkwardNames[..<seed]).map(Spelling.quoted)
    var random = RandomMachine(seed: seed)
    random.isWild = false
    random.names = names
    random.events = Array(names.suffix(3))
    return random.text()
  }

  private func write(_ specs: SpecSet, as format: Format) throws -> String {
    switch format {
    case .fsm: SpecWriter.write(specs.specification)
    case .json: Export.json([Export(try specs.machine)])
    default: Export(try specs.machine).text(as: format)
    }
  }

  private func parts(of machine: Machine, in format: Format) -> [String] {
    guard format == .scxml else { return description(of: machine) }
    // SCXML says `else` by its order.
    return description(of: machine).map { $0.replacing(#/ else$/#, with: "") }.sorted()
  }
}
