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
    "check", help: "Change nothing; list what would change, and exit 1 if anything would")

  static func run(_ arguments: Arguments) throws -> Verdict {
    var (verdict, batch): (Verdict, FileBatch) = (.passed, FileBatch())
    for file in try SpecFiles.find(arguments.operands) {
      guard let text = formatted(file) else {
        verdict = .invalid
        continue
      }
      guard Data(text.utf8) != FileManager.default.contents(atPath: file) else { continue }
      try Terminal.write(Spelling.printable(file) + "\n")
      if arguments.isSet(check) {
        verdict = max(verdict, .failed)
      } else {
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
    var errors: [Finding] = specs.ownErrors
    if Format(file: file, text: text) != .fsm {
      errors = [Finding(.usage, "only .fsm files can be formatted", at: SourcePosition(file: file))]
    }
    let result: String = errors.isEmpty ? SpecFormatter.format(text) : text
    let meanings: [String] =
      errors.isEmpty
      ? [text, result].map {
        SpecWriter.write(SpecReader.read($0, file: file, diagnostics: Diagnostics()))
      } : []
    if meanings.first != meanings.last {
      errors = [
        Finding(
          .unsupported, "formatting would change this file's meaning",
          at: SourcePosition(file: file))
      ]
    }
    Terminal.report(errors, sources: specs.sources)
    return errors.isEmpty ? result : nil
  }
}
