import Foundation
import Testing

struct AdapterHostTests {
  @Test func everyLineThatIsNotBlankIsAnsweredEvenALastOneWithNoNewline() throws {
    let requests = """
      {"op":"start","subject":"CircuitBreaker"}
      {"op":"send","event":"failure"}

      \t\r
      {"op":"send","event":"failure"}
      {"op":"stop"}
      {"op"
      {"op":"start","subject":"MainWorkflow"}
      {"op":"send","event":"showProfile"}
      """
    let workspace = try Workspace(["requests": requests])
    let (host, replies) = try launch("example-host", reading: workspace.path + "/requests")
    let output = replies.readDataToEndOfFile()
    host.waitUntilExit()

    #expect(host.terminationStatus == 0)
    #expect(
      String(decoding: output, as: UTF8.self) == #"""
        {"state":"closed","data":{"failures":0}}
        {"accepted":true,"state":"closed","data":{"failures":1}}
        {"accepted":true,"state":"closed","data":{"failures":2}}
        {"error":"\"op\" must be hello, start, send, wait, answer, together or evaluate","unusable":true}
        {"error":"not valid JSON: the text ends where ':' should follow","unusable":true}
        {"state":"feed"}
        {"accepted":true,"state":"profile"}

        """#)
  }

  @Test(arguments: ["trap", "exit", "hang"])
  func theRepliesBeforeABreakdownAreNotLost(event: String) throws {
    let sent = ["touch", "touch", event, "touch"].map { #"{"op":"send","event":"\#($0)"}"# }
    let requests = [#"{"op":"start","subject":"Fragile"}"#] + sent
    let workspace = try Workspace(["requests": requests.joined(separator: "\n")])
    let (host, replies) = try launch("faulty-host", reading: workspace.path + "/requests")
    defer { if host.isRunning { kill(host.processIdentifier, SIGKILL) } }

    let expected = """
      {"state":"whole"}
      {"accepted":true,"state":"whole"}
      {"accepted":true,"state":"whole"}

      """
    let output = try replies.read(upToCount: expected.utf8.count) ?? Data()
    #expect(String(decoding: output, as: UTF8.self) == expected)
  }

  @Test func aKillThatLosesRepliesIsStillTracedToItsEvent() throws {
    let workspace = try Workspace([
      "fragile.fsm":
        "machine Fragile { state whole; whole -> self on touch; whole -> self on kill }"
    ])
    let outcome = try workspace.run("fragile.fsm", "--adapter", product("faulty-host"))

    #expect(outcome.firstError?["code"] == .string("crash"))
    #expect(outcome.path == ["kill"])
  }

  private func launch(_ name: String, reading file: String) throws -> (Process, FileHandle) {
    let replies = Pipe()
    let host = Process()
    host.executableURL = URL(fileURLWithPath: product(name))
    host.standardInput = FileHandle(forReadingAtPath: file)
    host.standardOutput = replies
    host.standardError = FileHandle.nullDevice
    try host.run()
    return (host, replies.fileHandleForReading)
  }
}
