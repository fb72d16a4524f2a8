import FSMLanguage
import FSMModel
import Foundation

extension Journal {
  /// A journal is removed when its test ends, so one that is still there marks a test that never did.
  static func crash(in path: String) -> (subject: String, finding: Finding)? {
    let text = String(
      decoding: (FileManager.default.contents(atPath: path) ?? Data()).prefix { $0 != 0 },
      as: UTF8.self)
    let lines: [String] = text.split(separator: "\n").map(String.init)
    let position = SourcePosition(file: path)
    guard let head = lines.first, head.hasPrefix(Journal.header),
      let subject = SpecReader.expression(
        String(head.dropFirst(Journal.header.count)), at: position)?.constant?.text
    else { return nil }
    var evaluator = Evaluator()
    let events: [FSMSignal] = lines.dropFirst().map { line in
      guard
        case .emit(let template)? = SpecReader.actions(
          "emit " + (line.hasPrefix("(") ? "inputs" : "") + line, at: position)?.first
      else { return FSMSignal(line) }
      return (try? evaluator.signal(template)) ?? FSMSignal(line)
    }
    let isRules: Bool = lines.last?.hasPrefix("(") == true
    let occasion: String =
      lines.count == 1
      ? "at the start"
      : isRules ? "for \(lines[1])" : "on \(Spelling.cited(lines[lines.count - 1]))"
    let detail: [String] = ScenarioText.table(
      start: ScenarioText.Row("", "start"), lines.dropFirst().map { ScenarioText.Row($0) })
    let message = "\(subject) crashed or hung \(occasion): the test run stopped there"
    return (
      subject,
      Finding(
        .crash, message, path: isRules ? nil : events,
        inputs: isRules ? events.first?.arguments : nil, detail: detail)
    )
  }
}
