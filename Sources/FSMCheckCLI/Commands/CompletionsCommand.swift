import FSMModel

enum CompletionsCommand: Command {
  private enum Shell: String, CaseIterable {
    case bash, zsh, fish
  }

  static let name: String = "completions"
  static let usage: String = "bash|zsh|fish"
  static let summary: String = "Print a shell's completion script"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = []

  static func run(_ arguments: Arguments) throws -> Verdict {
    let operand: String = arguments.operands[0]
    guard let shell = Shell(rawValue: operand) else {
      let cited: String = Spelling.cited(operand)
      throw Finding(.usage, "there are completions for bash, zsh and fish, not \(cited)")
    }

    let script: String =
      switch shell {
      case .bash: bash
      case .zsh: zsh
      case .fish: fish
      }
    try Terminal.write(script + "\n")
    return .passed
  }

  private static var commands: [any Command.Type] { FSMCheckCommand.commands }

  /// All but `check`, which is what runs when none of these is named.
  private static var namedCommands: [any Command.Type] {
    commands.filter { $0.name != CheckCommand.name }
  }

  // MARK: bash and zsh

  /// Since version 4, bash makes three words of `--to=m`.
  private static var bash: String {
    """
    _fsmcheck() {
      local command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD - 1]} \
    word=${COMP_WORDS[COMP_CWORD]} offer=
      [ "$word" = = ] && word=
      [ "$previous" = = ] && previous=${COMP_WORDS[COMP_CWORD - 2]}
      [ "$COMP_CWORD" = 1 ] && \(offer(commands.map { $0.name }))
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
      (( CURRENT == 2 )) && \(offer(commands.map { $0.name }))
    \(cases)
      compset -P 1 '--*='
      compadd -- ${=offer} || _files
    }
    if [[ $funcstack[1] == _fsmcheck ]]; then _fsmcheck; else compdef _fsmcheck fsmcheck; fi
    """
  }

  /// The body that bash and zsh share: it sets `offer` from `command`, `previous` and `word`.
  private static var cases: String {
    let optionCases: [String] = namedCommands.map { command in
      "      \(command.name)) \(offerOptions(of: command)) ;;"
    }
    let allOptions: [Option] = commands.flatMap { $0.options }.distinct
    let choiceCases: [String] = allOptions.compactMap { option in
      guard case .choice(let choices) = option.kind else { return nil }
      return "    \(option.spelling)) \(offer(choices)) ;;"
    }

    return """
        case $word in --*=*) previous=${word%%=*} word=${word#*=} ;; esac
        case $word in -*)
          case $command in
      \(optionCases.joined(separator: "\n"))
            *) \(offerOptions(of: CheckCommand.self)) ;;
          esac ;;
        esac
        case $previous in
      \(choiceCases.joined(separator: "\n"))
          \(name)) \(offer(Shell.allCases.map(\.rawValue))) ;;
        esac
      """
  }

  private static func offerOptions(of command: any Command.Type) -> String {
    offer(command.options.map(\.spelling) + ["--help"])
  }

  private static func offer(_ words: [String]) -> String {
    "offer='\(words.joined(separator: " "))'"
  }

  // MARK: fish

  private static var fish: String {
    var lines: [String] = []
    for command in commands {
      lines.append(fishLine("-n __fish_use_subcommand -a \(command.name)", help: command.summary))

      let condition: String = fishCondition(for: command)
      lines += command.options.map { option in
        fishLine("-n '\(condition)' \(fishSyntax(of: option))", help: option.help)
      }
    }

    let shells: String = Shell.allCases.map(\.rawValue).joined(separator: " ")
    lines.append("complete -c fsmcheck -n '\(fishCondition(for: self))' -f -a '\(shells)'")
    return lines.joined(separator: "\n")
  }

  private static func fishLine(_ arguments: String, help: String) -> String {
    #"complete -c fsmcheck \#(arguments) -d "\#(help)""#
  }

  private static func fishCondition(for command: any Command.Type) -> String {
    guard command.name == CheckCommand.name else {
      return "__fish_seen_subcommand_from \(command.name)"
    }
    let others: [String] = namedCommands.map { $0.name }
    return "not __fish_seen_subcommand_from \(others.joined(separator: " "))"
  }

  private static func fishSyntax(of option: Option) -> String {
    let name: String = (option.isShort ? "-s " : "-l ") + option.name
    return switch option.kind {
    case .flag: name
    case .choice(let choices): "\(name) -x -a '\(choices.joined(separator: " "))'"
    case .text, .path, .command, .shard, .whole, .number: "\(name) -r"
    }
  }
}
