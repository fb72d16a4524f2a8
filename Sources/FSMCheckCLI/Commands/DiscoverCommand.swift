import FSMModel
import FSMRunner

enum DiscoverCommand: Command {
  static let name: String = "discover"
  static let usage: String = "--adapter CMD [--subject NAME]"
  static let summary: String = "Print an implementation's real graph as a spec"
  static let operandCount: ClosedRange<Int> = 0...0
  static let options: [Option] = [.adapter, .subject, .timeout, .budget, .maxConfigurations, .seed]

  static func run(_ arguments: Arguments) async throws -> Verdict {
    _ = try arguments.required(.adapter)
    guard let pool = try AdapterPool(arguments) else { return .invalid }
    defer { pool.close() }
    let machines: [SubjectOffer] = try await pool.connections[0].hello().filter {
      $0.kind == .machine
    }
    let chosen: [SubjectOffer] = machines.filter {
      arguments[.subject] == nil || $0.name == arguments[.subject]
    }
    guard !chosen.isEmpty else {
      throw Finding(
        .adapter,
        "the adapter serves no machine"
          + (arguments[.subject].map {
            " " + Spelling.cited($0) + NearestName.hint($0, machines.map(\.name))
          } ?? ""))
    }
    var findings: [Finding] = []
    for (index, offer) in chosen.enumerated() {
      let (machine, problems): (DiscoveredMachine, [Finding]) =
        try await DiscoveredMachine.verified(
          offer, on: pool.connections, options: arguments.checkOptions)
      try Terminal.write(
        (index == 0 ? "" : "\n")
          + (machine.isComplete ? "" : "// Incomplete: discovery stopped early.\n")
          + machine.text)
      findings += problems
    }
    Terminal.report(findings)
    return Verdict(of: findings)
  }
}
