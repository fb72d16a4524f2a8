import Testing

struct CompletionsCommandTests {
  @Test(arguments: [
    (
      "completions bash",
      """
      _fsmcheck() {
        local command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD - 1]} word=${COMP_WORDS[COMP_CWORD]} offer=
        [ "$word" = = ] && word=
        [ "$previous" = = ] && previous=${COMP_WORDS[COMP_CWORD - 2]}
        [ "$COMP_CWORD" = 1 ] && offer='check graph generate discover diff convert serve fmt init completions'
        case $word in --*=*) previous=${word%%=*} word=${word#*=} ;; esac
        case $word in -*)
          case $command in
            graph) offer='-o --subject --around --scenario --help' ;;
            generate) offer='--method --extra-states --format --subject --max-configurations --help' ;;
            discover) offer='--adapter --subject --timeout --budget --max-configurations --seed --help' ;;
            diff) offer='--json --shared-events -o --subject --max-configurations --help' ;;
            convert) offer='--to --subject --help' ;;
            serve) offer='--hide-state --seed --help' ;;
            fmt) offer='--check --help' ;;
            init) offer='--help' ;;
            completions) offer='--help' ;;
            *) offer='--adapter --build --runs --model-only --out --base --min-coverage --strict --filter --seed --extra-states --timeout --jobs --shard --max-configurations --budget --help' ;;
          esac ;;
        esac
        case $previous in
          --method) offer='tour complete' ;;
          --format) offer='fsm json' ;;
          --to) offer='fsm json mermaid plantuml dot scxml markdown csv swift' ;;
          completions) offer='bash zsh fish' ;;
        esac
        COMPREPLY=($(compgen -W "$offer" -- "$word"))
      }
      complete -o default -F _fsmcheck fsmcheck
      exit 0
      """
    ),
    (
      "completions zsh",
      """
      #compdef fsmcheck
      _fsmcheck() {
        local command=$words[2] previous=$words[CURRENT-1] word=$words[CURRENT] offer=
        (( CURRENT == 2 )) && offer='check graph generate discover diff convert serve fmt init completions'
        case $word in --*=*) previous=${word%%=*} word=${word#*=} ;; esac
        case $word in -*)
          case $command in
            graph) offer='-o --subject --around --scenario --help' ;;
            generate) offer='--method --extra-states --format --subject --max-configurations --help' ;;
            discover) offer='--adapter --subject --timeout --budget --max-configurations --seed --help' ;;
            diff) offer='--json --shared-events -o --subject --max-configurations --help' ;;
            convert) offer='--to --subject --help' ;;
            serve) offer='--hide-state --seed --help' ;;
            fmt) offer='--check --help' ;;
            init) offer='--help' ;;
            completions) offer='--help' ;;
            *) offer='--adapter --build --runs --model-only --out --base --min-coverage --strict --filter --seed --extra-states --timeout --jobs --shard --max-configurations --budget --help' ;;
          esac ;;
        esac
        case $previous in
          --method) offer='tour complete' ;;
          --format) offer='fsm json' ;;
          --to) offer='fsm json mermaid plantuml dot scxml markdown csv swift' ;;
          completions) offer='bash zsh fish' ;;
        esac
        compset -P 1 '--*='
        compadd -- ${=offer} || _files
      }
      if [[ $funcstack[1] == _fsmcheck ]]; then _fsmcheck; else compdef _fsmcheck fsmcheck; fi
      exit 0
      """
    ),
    (
      "completions fish",
      """
      complete -c fsmcheck -n __fish_use_subcommand -a check -d "Check specs against an implementation, and write reports (the default)"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l adapter -r -d "The program that serves the implementation"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l build -r -d "A command to run once before the adapter starts"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l runs -r -d "Merge run records instead of starting an adapter"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l model-only -d "Check the specs alone"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l out -r -d "Where reports go (default: reports)"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l base -r -d "Earlier reports, to lead with what changed since"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l min-coverage -r -d "The least that scenarios must cover of each subject"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l strict -d "Fail on warnings"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l filter -r -d "Run only the subjects or scenarios with this in their names"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l seed -r -d "The seed of random choices"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l extra-states -r -d "Find every fault in code with up to K more states"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l timeout -r -d "The time allowed for one reply (default: 10)"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l jobs -r -d "Adapter processes to run at once (default: 1)"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l shard -r -d "Run one share of the tests, and write records to OUT/runs"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l max-configurations -r -d "Where a search stops (default: 10000000)"
      complete -c fsmcheck -n 'not __fish_seen_subcommand_from graph generate discover diff convert serve fmt init completions' -l budget -r -d "Events to spend on each subject (default: as needed, up to 1000000)"
      complete -c fsmcheck -n __fish_use_subcommand -a graph -d "Draw a machine or rule set without running anything"
      complete -c fsmcheck -n '__fish_seen_subcommand_from graph' -s o -r -d "The picture to write: .svg, .png, .pdf or .dot"
      complete -c fsmcheck -n '__fish_seen_subcommand_from graph' -l subject -r -d "Which machine or rule set, where there are several"
      complete -c fsmcheck -n '__fish_seen_subcommand_from graph' -l around -r -d "Draw only this state and its neighbours, with whole labels"
      complete -c fsmcheck -n '__fish_seen_subcommand_from graph' -l scenario -r -d "Draw only the path of this scenario"
      complete -c fsmcheck -n __fish_use_subcommand -a generate -d "Print a test suite for a machine or rule set"
      complete -c fsmcheck -n '__fish_seen_subcommand_from generate' -l method -x -a 'tour complete' -d "tour (the default) or complete"
      complete -c fsmcheck -n '__fish_seen_subcommand_from generate' -l extra-states -r -d "Find every fault in code with up to K more states"
      complete -c fsmcheck -n '__fish_seen_subcommand_from generate' -l format -x -a 'fsm json' -d "fsm (the default) or json"
      complete -c fsmcheck -n '__fish_seen_subcommand_from generate' -l subject -r -d "Which machine or rule set, where there are several"
      complete -c fsmcheck -n '__fish_seen_subcommand_from generate' -l max-configurations -r -d "Where a search stops (default: 10000000)"
      complete -c fsmcheck -n __fish_use_subcommand -a discover -d "Print an implementation's real graph as a spec"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l adapter -r -d "The program that serves the implementation"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l subject -r -d "Which machine or rule set, where there are several"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l timeout -r -d "The time allowed for one reply (default: 10)"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l budget -r -d "Events to spend on each subject (default: as needed, up to 1000000)"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l max-configurations -r -d "Where a search stops (default: 10000000)"
      complete -c fsmcheck -n '__fish_seen_subcommand_from discover' -l seed -r -d "The seed of random choices"
      complete -c fsmcheck -n __fish_use_subcommand -a diff -d "Show what changed between two models, and where they behave differently"
      complete -c fsmcheck -n '__fish_seen_subcommand_from diff' -l json -d "Print JSON"
      complete -c fsmcheck -n '__fish_seen_subcommand_from diff' -l shared-events -d "Send only the events that both machines have"
      complete -c fsmcheck -n '__fish_seen_subcommand_from diff' -s o -r -d "The picture to write: .svg, .png, .pdf or .dot"
      complete -c fsmcheck -n '__fish_seen_subcommand_from diff' -l subject -r -d "Which machine or rule set, where there are several"
      complete -c fsmcheck -n '__fish_seen_subcommand_from diff' -l max-configurations -r -d "Where a search stops (default: 10000000)"
      complete -c fsmcheck -n __fish_use_subcommand -a convert -d "Print a model in another format"
      complete -c fsmcheck -n '__fish_seen_subcommand_from convert' -l to -x -a 'fsm json mermaid plantuml dot scxml markdown csv swift' -d "fsm, json, mermaid, plantuml, dot, scxml, markdown, csv or swift"
      complete -c fsmcheck -n '__fish_seen_subcommand_from convert' -l subject -r -d "Which machine or rule set, where there are several"
      complete -c fsmcheck -n __fish_use_subcommand -a serve -d "Play a model over the adapter protocol, as a stand-in implementation"
      complete -c fsmcheck -n '__fish_seen_subcommand_from serve' -l hide-state -d "Show only acceptance and outputs"
      complete -c fsmcheck -n '__fish_seen_subcommand_from serve' -l seed -r -d "The seed of random choices"
      complete -c fsmcheck -n __fish_use_subcommand -a fmt -d "Format specs, keeping comments"
      complete -c fsmcheck -n '__fish_seen_subcommand_from fmt' -l check -d "Change nothing; list what would change, and exit 1 if anything would"
      complete -c fsmcheck -n __fish_use_subcommand -a init -d "Write a starter spec and settings under specs/, overwriting nothing"
      complete -c fsmcheck -n __fish_use_subcommand -a completions -d "Print a shell's completion script"
      complete -c fsmcheck -n '__fish_seen_subcommand_from completions' -f -a 'bash zsh fish'
      exit 0
      """
    ),
    (
      "completions csh",
      """
      stderr: fsmcheck: error: there are completions for bash, zsh and fish, not 'csh' [usage]
      exit 2
      """
    ),
  ])
  func eachShellHasAScript(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }
}
