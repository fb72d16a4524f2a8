import FSMLanguage
import FSMModel
import Foundation

/// What a journal says: the events since the last start, or the last inputs of a rule set.
struct JournalContents {
  let subject: String
  /// Each as a scenario would write it.
  let lines: [String]

  init?(text: String) {
    let all: [String] = text.split(separator: "\n").map(String.init)
    guard let heading = all.first, heading.hasPrefix(Journal.heading),
      let name = SpecReader.expression(
        String(heading.trimmingPrefix(Journal.heading)), at: .nowhere),
      let subject = name.constant?.text
    else { return nil }

    self.subject = subject
    lines = Array(all.dropFirst())
  }

  init?(file: String) {
    guard let data = FileManager.default.contents(atPath: file) else { return nil }
    self.init(text: String(decoding: data.prefix { $0 != 0 }, as: UTF8.self))
  }

  var kind: SubjectKind { lines.last?.hasPrefix("(") == true ? .rules : .machine }

  var path: [Signal]? { kind == .machine ? lines.map(Self.signal) : nil }

  var inputs: [String: Value]? {
    kind == .rules ? Self.signal("inputs" + lines[0]).arguments : nil
  }

  /// Reads a name with arguments, which the language has after `emit`.
  private static func signal(_ line: String) -> Signal {
    var evaluator = Evaluator()
    guard case .emit(let template) = SpecReader.actions("emit " + line, at: .nowhere)?.first,
      let signal = try? evaluator.signal(template)
    else { return Signal(line) }
    return signal
  }
}

extension SourcePosition {
  fileprivate static let nowhere: SourcePosition = .init(file: "")
}
