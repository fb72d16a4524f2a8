import FSMModel
import Testing

@testable import FSMCheckCLI

struct ShellWordsTests {
  @Test(arguments: [
    ("  python3   door.py ", ["python3", "door.py"]),
    (#"a\ b 'c d'"e f" '' $HOME"#, ["a b", "c de f", "", "$HOME"]),
    (#"'a\'"\"\n" z\"#, [#"a\"\n"#, #"z\"#]),
  ])
  func aCommandIsSplitAsAShellWouldSplitIt(command: String, words: [String]) throws {
    #expect(try ShellWords.split(command) == words)
  }

  @Test(arguments: [
    (" ", "the adapter's command is empty"),
    (#"a "b\""#, #"the command 'a "b\"' has a quote that is never closed"#),
  ])
  func aCommandThatCannotBe(command: String, cause: String) {
    let error = #expect(throws: Finding.self) { try ShellWords.split(command) }
    #expect(error?.message == cause)
  }
}
