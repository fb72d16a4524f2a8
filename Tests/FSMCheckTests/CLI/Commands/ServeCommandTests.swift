import Foundation
import Testing

struct ServeCommandTests {
  private static let requests = """
    {"op":"hello","protocol":1}
    {"op":"start","subject":"Lamp"}
    {"op":"send","event":"dim"}
    {"op":"send","event":"press"}
    {"op":"evaluate","subject":"Size","inputs":{"n":1}}

    """

  private func replies(_ options: String...) throws -> String {
    let workspace = try Workspace.withSampleSpecs()
    try workspace.write("requests", Data(Self.requests.utf8))

    let script = #"cd "$0" && "$@" < requests > replies"#
    let command = [product("fsmcheck"), "serve", "lamp.fsm", "rules.fsm"] + options
    let shell = URL(fileURLWithPath: "/bin/sh")
    let process = try Process.run(shell, arguments: ["-c", script, workspace.path] + command)
    process.waitUntilExit()

    try #require(process.terminationStatus == 0)
    return workspace["replies"]
  }

  @Test func theModelsAnswerEachRequest() throws {
    #expect(
      try replies() == """
        {"protocol":1,"subjects":[{"name":"Lamp","kind":"machine","events":[{"name":"press"},{"name":"dim"}]},{"name":"Size","kind":"rules"}]}
        {"state":"off","outputs":[]}
        {"accepted":false,"state":"off","outputs":[]}
        {"accepted":true,"state":"on","outputs":["light"]}
        {"outcomes":["large"]}

        """)
  }

  @Test func theStateCanBeHidden() throws {
    #expect(
      try replies("--hide-state") == """
        {"protocol":1,"subjects":[{"name":"Lamp","kind":"machine","events":[{"name":"press"},{"name":"dim"}]},{"name":"Size","kind":"rules"}]}
        {"outputs":[]}
        {"accepted":false,"outputs":[]}
        {"accepted":true,"outputs":["light"]}
        {"outcomes":["large"]}

        """)
  }

  @Test func thereMustBeAModelToServe() throws {
    #expect(
      try Workspace.withSampleSpecs().printed(by: "serve discovered.fsm") == """
        stderr: fsmcheck: error: there is no written machine or rule set to serve [usage]
        exit 2
        """)
  }
}
