import FSMModel

enum CompletionsCommand: Command {
  static let name: String = "completions"
  static let usage: String = "bash|zsh|fish"
  static let summary: String = "Print a shell's completion script"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = []

  private static var commands: [any Command.Type] { FSMCheckCommand.commands }
  private static var names: String { commands.map { $0.name }.joined(separator: " ") }

  static func run(_ arguments: Arguments) throws -> Verdict {
    guard let script = ["bash": bash, "zsh": zsh, "fish": fish][arguments.operands[0]] else {
      throw Finding(
        .usage,
        "there are completions for bash, zsh and fish, not \(Spelling.cited(arguments.operands[0]))"
      )
    }
    try Terminal.write(script + "\n")
    return .passed
  }

  /// The body that bash and zsh share: it sets `offer` from `command`, `previous` and `word`.
  private static var cases: String {
    let flags: [String] = (commands.dropFirst() + commands.prefix(1)).map { command in
      "      \(command.name == CheckCommand.name ? "*" : command.name)) offer='\((command.options.map(\.spelling) + ["--help"]).joined(separator: " "))' ;;"
    }
    let values: [String] = commands.flatMap { $0.options }.distinct.filter { !$0.choices.isEmpty }
      .map {
        "    \($0.spelling)) offer='\($0.choices.joined(separator: " "))' ;;"
      }
    return """
        case $word in -*)
          case $command in
      \(flags.joined(separator: "\n"))
          esac ;;
        esac
        case $previous in
      \(values.joined(separator: "\n"))
          \(name)) offer='bash zsh fish' ;;
        esac
      """
  }

  private static var bash: String {
    """
    _fsmcheck() {
      local command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD - 1]} word=${COMP_WORDS[COMP_CWORD]} offer=
      [ "$COMP_CWORD" = 1 ] && offer='\(names)'
    \(cases)
      COMPREPLY=($(compgen -W "$offer" -- "$word"))
    }
    complete -o default -F _fsmcheck fsmcheck
    """
  }

  private static var zsh: String {
    """
    #compdef fsmcheck
    _fsmcheck() {
      local command=$words[2] previous=$words[CURRENT-1] word=$words[CURRENT] offer=
      (( CURRENT == 2 )) && offer='\(names)'
    \(cases)
      compadd -- ${=offer} || _files
    }
    if [[ $funcstack[1] == _fsmcheck ]]; then _fsmcheck; else compdef _fsmcheck fsmcheck; fi
    """
  }

  private static var fish: String {
    commands.flatMap { command in
      let others: String = commands.dropFirst().map { $0.name }.joined(separator: " ")
      let condition: String =
        command.name == CheckCommand.name
        ? "not __fish_seen_subcommand_from \(others)"
        : "__fish_seen_subcommand_from \(command.name)"
      return [
        "complete -c fsmcheck -n __fish_use_subcommand -a \(command.name) -d \"\(command.summary)\""
      ]
        + command.options.map { option in
          let value: String =
            option.kind == .flag
            ? ""
            : option.choices.isEmpty ? " -r" : " -x -a '\(option.choices.joined(separator: " "))'"
          return
            "complete -c fsmcheck -n '\(condition)' -\(option.name.count == 1 ? "s" : "l") \(option.name)\(value) -d \"\(option.help)\""
        }
    }.joined(separator: "\n")
  }
}

extension Option {
  fileprivate var choices: [String] { if case .choice(let choices) = kind { choices } else { [] } }
}
