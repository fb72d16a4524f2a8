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
    defer { withExtendedLifetime(pool) {} }

    Interrupts.allowWindingDown()
    var result: DiscoveryRun.Result = await DiscoveryRun(
      on: pool.connections, options: arguments.checkOptions
    )
    .run(subject: arguments[.subject])
    if let signal = Interrupts.signal {
      result.noteInterruption(by: ExitStatus.name(ofSignal: signal))
    }

    try Terminal.write(result.specs.joined(separator: "\n"))
    Terminal.report(result.findings)
    return Verdict(of: result.findings)
  }
}
