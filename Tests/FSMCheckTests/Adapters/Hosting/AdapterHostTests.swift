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
    let replies = Pipe()
    let host = Process()
    host.executableURL = URL(fileURLWithPath: product("example-host"))
    host.standardInput = FileHandle(forReadingAtPath: workspace.path + "/requests")
    host.standardOutput = replies

    try host.run()
    let output = replies.fileHandleForReading.readDataToEndOfFile()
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
}
