import FSMLanguage
import FSMModel
import FSMRunner
import Foundation
import Testing

struct SpecLoaderTests {
  @Test(arguments: [
    ("gone.fsm", "spec.fsm:1:16: cannot read 'gone.fsm': No such file or directory [unknown-name]"),
    (
      "two.fsm",
      #"spec.fsm:1:16: 'two.fsm' has 2 machines; write "two.fsm#A" or "two.fsm#B" [unknown-name]"#
    ),
    (
      "two.fsm#C",
      "spec.fsm:1:16: there is no machine in 'two.fsm' named 'C'; the choices are 'A', 'B' [unknown-name]"
    ),
    ("none.fsm", "spec.fsm:1:16: 'none.fsm' has 0 machines [unknown-name]"),
    (
      "back.fsm",
      "spec.fsm:1:16: 'M' comes from 'back.fsm', which leads back here in a cycle [syntax]"
    ),
  ])
  func aMachineMustComeFromExactlyOneOther(origin: String, error: String) throws {
    let files = [
      "spec.fsm": "machine M from \"\(origin)\"",
      "two.fsm": "machine A { state a }\nmachine B { state b }",
      "none.fsm": "",
      "back.fsm": "machine B from \"spec.fsm\"",
    ]

    #expect(try SpecProbe.errors(inFiles: files) == [error])
  }

  @Test func aMachineFromAFileGetsTheNameAndDeclarationsOfEachThatTakesIt() throws {
    let workspace = try Workspace([
      "spec.fsm": #"machine Outer from "parts/middle.fsm" { ordered }"#,
      "parts/middle.fsm": #"machine Middle from "two.fsm#B" { unhandled ignored }"#,
      "parts/two.fsm": "machine A { state a }; machine B { state b }; scenario s for B { x }",
    ])

    let written = """
      machine Outer {
        state b

        ordered
        unhandled ignored
      }

      """
    #expect(SpecWriter.write(load(path: workspace.path + "/spec.fsm").specification) == written)
  }

  @Test func aChosenMachineComesWithItsOwnScenarios() throws {
    let workspace = try Workspace([
      "two.fsm": """
      machine A { state a }; scenario ofA for A { reach a }
      machine B { state b }; scenario ofB for B { reach b }
      """
    ])

    let specification = load(path: workspace.path + "/two.fsm#B").specification

    #expect(specification.machines.map(\.name.text) == ["B"])
    #expect(specification.scenarios.map(\.name.text) == ["ofB"])
  }

  @Test(
    arguments: SpecProbe.importedFiles + [
      projectRoot + "/specs/payment.fsm", projectRoot + "/specs/deep-links.fsm",
    ])
  func damagedFilesAreReadOrRefused(file: String) throws {
    var random = SeededRandom(seed: 7)
    let original = Array(contents(file).utf8)
    let workspace = try Workspace()
    let name = "damaged." + URL(fileURLWithPath: file).pathExtension

    for _ in 0..<80 {
      try workspace.write(name, Data(damaged(original, using: &random)))
      let specs = load(path: workspace.path + "/" + name)

      if specs.isValid {
        #expect(!specs.subjects.isEmpty)
      } else {
        let refusals = specs.findings.filter { $0.code.verdict == .invalid }
        #expect(refusals.contains { $0.position != nil })
      }
    }
  }

  /// The bytes with a few short stretches replaced by others.
  private func damaged(_ original: [UInt8], using random: inout SeededRandom) -> [UInt8] {
    var bytes = original
    for _ in 0...random.below(3) {
      let start = random.below(bytes.count)
      let source = random.below(original.count)
      let end = min(bytes.count, start + random.below(12))
      bytes.replaceSubrange(start..<end, with: original[source...].prefix(1 + random.below(12)))
    }
    return bytes
  }
}
