import Testing

struct HelpTextTests {
  @Test(arguments: [
    (
      "--help",
      """
      fsmcheck tests a state machine or rule system against its spec.

      Usage: fsmcheck [COMMAND] PATH... [OPTIONS]

      Commands:
        check        Check specs against an implementation, and write reports (the default)
        graph        Draw a machine or rule set without running anything
        generate     Print a test suite for a machine or rule set
        discover     Print an implementation's real graph as a spec
        diff         Show what changed between two models, and where they behave differently
        convert      Print a model in another format
        serve        Play a model over the adapter protocol, as a stand-in implementation
        fmt          Format specs, keeping comments
        init         Write a starter spec and settings under specs/, overwriting nothing
        completions  Print a shell's completion script

      Options of check, which fsmcheck.json can also hold:
        --adapter CMD           The program that serves the implementation
        --build CMD             A command to run once before the adapter starts
        --runs DIR              Merge run records instead of starting an adapter
        --model-only            Check the specs alone
        --out DIR               Where reports go (default: reports)
        --base DIR              Earlier reports, to lead with what changed since
        --min-coverage PERCENT  The least that scenarios must cover of each subject
        --strict                Fail on warnings
        --filter TEXT           Run only the subjects or scenarios with this in their names
        --seed N                The seed of random choices
        --extra-states K        Find every fault in code with up to K more states
        --timeout SECONDS       The time allowed for one reply (default: 10)
        --jobs N                Adapter processes to run at once (default: 1)
        --shard I/N             Run one share of the tests, and write records to OUT/runs
        --max-configurations N  Where a search stops (default: 10000000)
        --budget EVENTS         Events to spend on each subject (default: as needed, up to 1000000)

      Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 a limit stopped a search.
      See 'fsmcheck COMMAND --help' for a command's options, and --version for the version.
      exit 0
      """
    ),
    (
      "check --help",
      """
      Check specs against an implementation, and write reports (the default).

      Usage: fsmcheck check PATH... [OPTIONS]

      Options:
        --adapter CMD           The program that serves the implementation
        --build CMD             A command to run once before the adapter starts
        --runs DIR              Merge run records instead of starting an adapter
        --model-only            Check the specs alone
        --out DIR               Where reports go (default: reports)
        --base DIR              Earlier reports, to lead with what changed since
        --min-coverage PERCENT  The least that scenarios must cover of each subject
        --strict                Fail on warnings
        --filter TEXT           Run only the subjects or scenarios with this in their names
        --seed N                The seed of random choices
        --extra-states K        Find every fault in code with up to K more states
        --timeout SECONDS       The time allowed for one reply (default: 10)
        --jobs N                Adapter processes to run at once (default: 1)
        --shard I/N             Run one share of the tests, and write records to OUT/runs
        --max-configurations N  Where a search stops (default: 10000000)
        --budget EVENTS         Events to spend on each subject (default: as needed, up to 1000000)
      exit 0
      """
    ),
    (
      "graph -h",
      """
      Draw a machine or rule set without running anything.

      Usage: fsmcheck graph FILE -o OUT.svg

      Options:
        -o FILE          The picture to write: .svg, .png, .pdf or .dot
        --subject NAME   Which machine or rule set, where there are several
        --around STATE   Draw only this state and its neighbours, with whole labels
        --scenario NAME  Draw only the path of this scenario
      exit 0
      """
    ),
    (
      "help generate",
      """
      Print a test suite for a machine or rule set.

      Usage: fsmcheck generate FILE [--method tour|complete] [--extra-states K] [--format fsm|json]

      Options:
        --method METHOD         tour (the default) or complete
        --extra-states K        Find every fault in code with up to K more states
        --format FORMAT         fsm (the default) or json
        --subject NAME          Which machine or rule set, where there are several
        --max-configurations N  Where a search stops (default: 10000000)
      exit 0
      """
    ),
    (
      "discover --help",
      """
      Print an implementation's real graph as a spec.

      Usage: fsmcheck discover --adapter CMD [--subject NAME]

      Options:
        --adapter CMD           The program that serves the implementation
        --subject NAME          Which machine or rule set, where there are several
        --timeout SECONDS       The time allowed for one reply (default: 10)
        --budget EVENTS         Events to spend on each subject (default: as needed, up to 1000000)
        --max-configurations N  Where a search stops (default: 10000000)
        --seed N                The seed of random choices
      exit 0
      """
    ),
    (
      "diff --help",
      """
      Show what changed between two models, and where they behave differently.

      Usage: fsmcheck diff A B [--json] [--shared-events] [-o OUT.svg]

      Options:
        --json                  Print JSON
        --shared-events         Send only the events that both machines have
        -o FILE                 The picture to write: .svg, .png, .pdf or .dot
        --subject NAME          Which machine or rule set, where there are several
        --max-configurations N  Where a search stops (default: 10000000)
      exit 0
      """
    ),
    (
      "convert --help",
      """
      Print a model in another format.

      Usage: fsmcheck convert FILE --to FORMAT

      Options:
        --to FORMAT     fsm, json, mermaid, plantuml, dot, scxml, markdown, csv or swift
        --subject NAME  Which machine or rule set, where there are several
      exit 0
      """
    ),
    (
      "serve --help",
      """
      Play a model over the adapter protocol, as a stand-in implementation.

      Usage: fsmcheck serve FILE

      Options:
        --hide-state   Show only acceptance and outputs
        --seed N       The seed of random choices
      exit 0
      """
    ),
    (
      "fmt --help",
      """
      Format specs, keeping comments.

      Usage: fsmcheck fmt [--check] PATH...

      Options:
        --check   Change nothing; list what would change, and exit 1 if anything would
      exit 0
      """
    ),
    (
      "completions --help",
      """
      Print a shell's completion script.

      Usage: fsmcheck completions bash|zsh|fish
      exit 0
      """
    ),
    (
      "--version",
      """
      fsmcheck 1.0.0
      exit 0
      """
    ),
  ])
  func helpIsPrinted(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test func withNoArgumentsTheHelpIsAnError() throws {
    let workspace = try Workspace()
    let outcome = try workspace.run()
    #expect(outcome.status == 2)
    #expect(try outcome.errors == workspace.run("--help").output)
  }
}
