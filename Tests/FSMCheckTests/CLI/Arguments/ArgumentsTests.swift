import Testing

struct ArgumentsTests {
  @Test(arguments: [
    (
      "lamp.fsm --strcit",
      """
      stderr: fsmcheck: error: there is no option '--strcit'; did you mean '--strict'? [usage]
      exit 2
      """
    ),
    (
      "grpah",
      """
      stderr: fsmcheck: error: there is no command, file or folder 'grpah'; did you mean 'graph'? [usage]
      exit 2
      """
    ),
    (
      "diff lamp.fsm",
      """
      stderr: fsmcheck: error: too few arguments; the usage is: fsmcheck diff A B [--json] [--shared-events] [-o OUT.svg] [usage]
      exit 2
      """
    ),
    (
      "graph lamp.fsm two.fsm",
      """
      stderr: fsmcheck: error: too many arguments; the usage is: fsmcheck graph FILE -o OUT.svg [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --strict=yes",
      """
      stderr: fsmcheck: error: --strict takes no value, or else true or false [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --seed",
      """
      stderr: fsmcheck: error: --seed needs a value: --seed N [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --seed --strict",
      """
      stderr: fsmcheck: error: --seed needs a value: --seed N [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --seed x",
      """
      stderr: fsmcheck: error: --seed needs a whole number, not 'x' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --jobs 0",
      """
      stderr: fsmcheck: error: --jobs needs a whole number from 1 to 256, not '0' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --budget=1_000_000_001",
      """
      stderr: fsmcheck: error: --budget needs a whole number from 1 to 1,000,000,000, not '1_000_000_001' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --min-coverage 101%",
      """
      stderr: fsmcheck: error: --min-coverage needs a number from 0.0 to 100.0, not '101%' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --shard=3/2",
      """
      stderr: fsmcheck: error: --shard needs I/N, with I from 1 to N, not '3/2' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --shard 1/2/3",
      """
      stderr: fsmcheck: error: --shard needs I/N, with I from 1 to N, not '1/2/3' [usage]
      exit 2
      """
    ),
    (
      "lamp.fsm --filter=",
      """
      stderr: fsmcheck: error: --filter needs some text, not '' [usage]
      exit 2
      """
    ),
    (
      "fmt -- --check",
      """
      stderr: fsmcheck: error: there is no file or folder '--check' [usage]
      exit 2
      """
    ),
    (
      "fmt -",
      """
      stderr: fsmcheck: error: there is no file or folder '-' [usage]
      exit 2
      """
    ),
  ])
  func badUsageIsExplained(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test(arguments: [
    ("lamp.fsm --strict", 1),
    ("lamp.fsm --strict=true", 1),
    ("lamp.fsm --strict=false", 0),
    ("lamp.fsm --strict --model-only", 0),
    ("--seed -1_000 lamp.fsm", 0),
    ("lamp.fsm --min-coverage 0.5%", 1),
    ("lamp.fsm --min-coverage 50 --min-coverage 0", 0),
    ("lamp.fsm --max-configurations 1", 3),
  ])
  func eachSpellingOfAValueTakesEffect(commandLine: String, status: Int32) throws {
    let arguments = commandLine.split(separator: " ").map(String.init)
    #expect(try Workspace.withSampleSpecs().run(more: arguments).status == status)
  }
}
