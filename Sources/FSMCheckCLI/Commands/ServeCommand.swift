import FSMCheck
import FSMModel
import FSMRunner

enum ServeCommand: Command {
  static let name: String = "serve"
  static let usage: String = "FILE"
  static let summary: String =
    "Play a model over the adapter protocol, as a stand-in implementation"
  static let operandCount: ClosedRange<Int> = 1 ... .max
  static let options: [Option] = [hideState, .seed]

  private static let hideState: Option = .init(
    "hide-state",
    help: "Show only acceptance and outputs")

  static func run(_ arguments: Arguments) async throws -> Verdict {
    let specs: SpecSet = try .valid(arguments.operands)
    let models: [SubjectModel] = specs.writtenModels
    guard !models.isEmpty else {
      throw Finding(.usage, "there is no written machine or rule set to serve")
    }

    let showsState: Bool = !arguments.isSet(hideState)
    let seed: Int = arguments.whole(.seed) ?? 0
    await AdapterHost.serve(
      ModelServer(models, scenarios: specs.scenariosBySubject, showsState: showsState, seed: seed))
    return .passed
  }
}
