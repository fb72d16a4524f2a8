import FSMFormats
import FSMLanguage
import FSMModel
import FSMRunner
import Foundation

enum FormatCommand: Command {
  static let name: String = "fmt"
  static let usage: String = "[--check] PATH..."
  static let summary: String = "Format specs, keeping comments"
  static let operandCount: ClosedRange<Int> = 1 ... .max
  static let options: [Option] = [check]

  private static let check: Option = .init(
    "check",
    help: "Change nothing; list what would change, and exit 1 if anything would")

  static func run(_ arguments: Arguments) throws -> Verdict {
    var verdict: Verdict = .passed
    var batch = FileBatch()

    for file in try SpecFiles.find(arguments.operands) {
      guard let text = RoomyStack.run({ formatted(file) }) else {
        verdict = .invalid
        continue
      }
      guard Data(text.utf8) != FileManager.default.contents(atPath: file) else { continue }

      try Terminal.write(Spelling.printable(file) + "\n")
      if arguments.isSet(check) {
        verdict = max(verdict, .failed)
      } else {
        // A link stays a link, and the file that it leads to is replaced.
        batch.add(SpecFiles.identity(of: file), text: text)
      }
    }

    try batch.commit()
    return verdict
  }

  /// The file's new text; or, after saying why, none.
  private static func formatted(_ file: String) -> String? {
    let specs = SpecSet(paths: [file], loader: .withGraphviz)
    let text: String = specs.sources[file] ?? ""
    let start = SourcePosition(file: file)

    func refuse(_ errors: [Finding]) -> String? {
      Terminal.report(errors, sources: specs.sources)
      return nil
    }

    guard Format(file: file, text: text) == .fsm else {
      return refuse([Finding(.usage, "only .fsm files can be formatted", at: start)])
    }
    guard specs.ownErrors.isEmpty else { return refuse(specs.ownErrors) }

    let result: String = SpecFormatter.format(text)
    guard meaning(of: result, file: file) == meaning(of: text, file: file) else {
      let message = "formatting would change this file's meaning"
      return refuse([Finding(.unsupported, message, at: start)])
    }
    return result
  }

  /// The spec with its layout and comments taken away.
  private static func meaning(of text: String, file: String) -> String {
    SpecWriter.write(SpecReader.read(text, file: file, diagnostics: Diagnostics()))
  }
}
