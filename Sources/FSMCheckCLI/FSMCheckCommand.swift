import FSMModel
import Foundation

/// The `fsmcheck` program.
package enum FSMCheckCommand {
  static let version: String = "1.0.0"
  static let commands: [any Command.Type] = [
    CheckCommand.self, GraphCommand.self, GenerateCommand.self, DiscoverCommand.self,
    DiffCommand.self, ConvertCommand.self, ServeCommand.self, FormatCommand.self, InitCommand.self,
    CompletionsCommand.self,
  ]

  /// It stays on the main thread, which on some systems is the only one with a large stack.
  @MainActor
  package static func main() async -> Never {
    let command: Task<Int32, Never> = Task {
      await run(Array(CommandLine.arguments.dropFirst()))
    }
    Interrupts.install { command.cancel() }

    let code: Int32 = await command.value
    exit(Interrupts.signal.map(Interrupts.exitCode(for:)) ?? code)
  }

  private static func run(_ words: [String]) async -> Int32 {
    if words.first == Renderer.command, words.count == 3 {
      return Renderer.layOut(engine: words[1], format: words[2])
    }

    do {
      return try await dispatch(words).exitCode
    } catch is AlreadyReported {
      return Verdict.invalid.exitCode
    } catch {
      let finding = Finding(error)
      Terminal.report([finding])
      return max(finding.code.verdict, .inconclusive).exitCode
    }
  }

  private static func dispatch(_ words: [String]) async throws -> Verdict {
    guard let first = words.first else {
      try Terminal.write(Help.overview, to: STDERR_FILENO)
      return .invalid
    }

    let flags: ArraySlice<String> = words.prefix { $0 != "--" }
    if first == "help" || flags.contains("--help") || flags.contains("-h") {
      let topic: String? = first == "help" ? words.dropFirst().first : first
      try Terminal.write(command(named: topic).map(Help.text(on:)) ?? Help.overview)
      return .passed
    }
    if flags.contains("--version") {
      try Terminal.write("fsmcheck \(version)\n")
      return .passed
    }

    if let command = command(named: first) {
      return try await command.run(Arguments(words.dropFirst(), for: command))
    }
    try rejectMisspeltCommand(first)
    return try await CheckCommand.run(Arguments(words[...], for: CheckCommand.self))
  }

  private static func command(named name: String?) -> (any Command.Type)? {
    commands.first { $0.name == name }
  }

  /// A first word that is no command is a path for `check`, unless it looks like a slip.
  private static func rejectMisspeltCommand(_ word: String) throws(Finding) {
    let isBareWord: Bool = !word.hasPrefix("-") && !word.contains("/") && !word.contains(".")
    guard isBareWord, !FileManager.default.fileExists(atPath: word),
      let nearest = NearestName.find(word, among: commands.map { $0.name })
    else { return }

    let message =
      "there is no command, file or folder \(Spelling.cited(word)); did you mean '\(nearest)'?"
    throw Finding(.usage, message)
  }
}
