import FSMModel
import FSMReports
import FSMRunner

enum GraphCommand: Command {
  static let name: String = "graph"
  static let usage: String = "FILE -o OUT.svg"
  static let summary: String = "Draw a machine or rule set without running anything"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [.output, .subject]

  static func run(_ arguments: Arguments) throws -> Verdict {
    let path: String = try arguments.required(.output)
    let model = try SpecSet.valid(arguments.operands).model(named: arguments[.subject])
    try Renderer.draw(Diagram(model), into: path, sparing: arguments.operands)
    return .passed
  }
}
