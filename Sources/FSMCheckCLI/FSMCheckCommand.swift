import FSMModel
import Foundation

/// The `fsmcheck` program.
package enum FSMCheckCommand {
  static let version: String = "1.0.0"
  static let commands: [any Command.Type] = [
    CheckCommand.self, GraphCommand.self, GenerateCommand.self, DiscoverCommand.self,
    DiffCommand.self,
    ConvertCommand.self, ServeCommand.self, FormatCommand.self, InitCommand.self,
    CompletionsCommand.self,
  ]

  package static func main() async -> Never {
    Interrupts.install()
    exit(await run(CommandLine.arguments.dropFirst()))
  }

  private static func run(_ words: ArraySlice<String>) async -> Int32 {
    if words.first == Renderer.command, words.count == 3 {
      return Renderer.layOut(
        engine: words[words.startIndex + 1], format: words[words.startIndex + 2])
    }
    let named: (any Command.Type)? = commands.first {
      $0.name == (words.first == "help" ? words.dropFirst() : words).first
    }
    let flags: ArraySlice<String> = words.prefix { $0 != "--" }
    do {
      if words.isEmpty || words.first == "help" || flags.contains("--help") || flags.contains("-h")
      {
        try Terminal.write(help(named), to: words.isEmpty ? STDERR_FILENO : STDOUT_FILENO)
        return words.isEmpty ? Verdict.invalid.exitCode : 0
      }
      if flags.contains("--version") {
        try Terminal.write("fsmcheck \(version)\n")
        return 0
      }
      if named == nil, let first = words.first, !first.hasPrefix("-"), !first.contains("/"),
        !first.contains("."),
        !FileManager.default.fileExists(atPath: first),
        let nearest = NearestName.find(first, among: commands.map { $0.name })
      {
        throw Finding(
          .usage,
          "there is no command, file or folder \(Spelling.cited(first)); did you mean '\(nearest)'?"
        )
      }
      let command: any Command.Type = named ?? CheckCommand.self
      return try await command.run(Arguments(words.dropFirst(named == nil ? 0 : 1), for: command))
        .exitCode
    } catch is AlreadyReported {
      return Verdict.invalid.exitCode
    } catch {
      Terminal.report([Finding(error)])
      return max(Finding(error).code.verdict, .inconclusive).exitCode
    }
  }

  private static func help(_ command: (any Command.Type)?) -> String {
    func table(_ rows: [(String, String)]) -> String {
      let width: Int = rows.map(\.0.count).max() ?? 0
      return rows.map {
        "  " + $0.padding(toLength: width + 2, withPad: " ", startingAt: 0) + $1 + "\n"
      }.joined()
    }
    let options: String = table(
      (command ?? CheckCommand.self).options.map { ("\($0.spelling) \($0.placeholder)", $0.help) })
    if let command {
      return "\(command.summary).\n\nUsage: fsmcheck \(command.name) \(command.usage)\n"
        + (options.isEmpty ? "" : "\nOptions:\n" + options)
    }
    return """
      fsmcheck proves that a state machine or rule system does what its spec says.

      Usage: fsmcheck [COMMAND] PATH... [OPTIONS]

      Commands:
      \(table(commands.map { ($0.name, $0.summary) }))
      Options of check, which fsmcheck.json can also hold:
      \(options)
      Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 a limit stopped a search.
      See 'fsmcheck COMMAND --help' for a command's options, and --version for the version.

      """
  }
}
