/// The text of `--help`.
enum Help {
  private struct Row {
    let term: String
    let meaning: String
  }

  static func text(on command: any Command.Type) -> String {
    let heading = "\(command.summary).\n\nUsage: fsmcheck \(command.name) \(command.usage)\n"
    return command.options.isEmpty ? heading : heading + "\nOptions:\n" + table(of: command.options)
  }

  static var overview: String {
    let commands: [Row] = FSMCheckCommand.commands.map { Row(term: $0.name, meaning: $0.summary) }
    return """
      fsmcheck tests a state machine or rule system against its spec.

      Usage: fsmcheck [COMMAND] PATH... [OPTIONS]

      Commands:
      \(table(commands))
      Options of check, which fsmcheck.json can also hold:
      \(table(of: CheckCommand.options))
      Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 a limit stopped a search.
      See 'fsmcheck COMMAND --help' for a command's options, and --version for the version.

      """
  }

  private static func table(of options: [Option]) -> String {
    table(options.map { Row(term: "\($0.spelling) \($0.placeholder)", meaning: $0.help) })
  }

  private static func table(_ rows: [Row]) -> String {
    let width: Int = rows.map(\.term.count).max() ?? 0
    let lines: [String] = rows.map { row in
      let padding = String(repeating: " ", count: width - row.term.count)
      return "  \(row.term)\(padding)  \(row.meaning)\n"
    }
    return lines.joined()
  }
}
