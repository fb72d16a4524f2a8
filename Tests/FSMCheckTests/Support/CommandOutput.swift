import Foundation

extension Workspace {
  /// All that a command prints: its output, each line of its standard error, and its exit code.
  func printed(by arguments: [String]) throws -> String {
    let outcome = try run(more: arguments)
    let errors = outcome.errors.split(separator: "\n").map { "stderr: \($0)\n" }
    return outcome.output + errors.joined() + "exit \(outcome.status)"
  }

  /// The same, for arguments that have no spaces in them.
  func printed(by commandLine: String) throws -> String {
    try printed(by: commandLine.split(separator: " ").map(String.init))
  }

  /// Specs for the commands to work on.
  static func withSampleSpecs() throws -> Workspace {
    try Workspace([
      "lamp.fsm": """
      machine Lamp {
        initial off
        state off, on
        off -> on on press emit light
        on -> off on press emit dark
        on -> self on dim
      }
      """,
      "two.fsm": """
      machine First { initial a; final a }
      machine Second { initial b; final b }
      rules Size first { input n: 0...1; rule small if n == 0; rule large else }
      """,
      "rules.fsm": "rules Size first { input n: 0...1; rule small if n == 0; rule large else }",
      "discovered.fsm": "machine Door from implementation",
      "broken.fsm": "machine Broken { state a; a -> b on x }",
    ])
  }
}
