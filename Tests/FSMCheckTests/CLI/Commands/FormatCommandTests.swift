import Foundation
import Testing

struct FormatCommandTests {
  private static let broken = "machine  M { state a; a -> b on x }"
  private static let untidy = "machine  N { final a }"
  private let workspace: Workspace

  init() throws {
    workspace = try Workspace([
      "specs/broken.fsm": Self.broken,
      "specs/tidy.fsm": "machine T { final a }\n",
      "specs/untidy.fsm": Self.untidy,
      "diagram.mmd": "stateDiagram\n[*] --> a",
    ])
  }

  @Test func checkingListsWhatWouldChangeAndChangesNothing() throws {
    #expect(try workspace.printed(by: "fmt --check specs/tidy.fsm") == "exit 0")
    #expect(
      try workspace.printed(by: "fmt --check specs/untidy.fsm") == """
        specs/untidy.fsm
        exit 1
        """)
    #expect(workspace["specs/untidy.fsm"] == Self.untidy)
  }

  @Test func aBrokenFileIsLeftAloneAndTheRestAreFormatted() throws {
    #expect(
      try workspace.printed(by: "fmt specs") == """
        specs/untidy.fsm
        stderr: specs/broken.fsm:1:28: error: there is no state 'b'; the choices are 'a' [unknown-name]
        stderr:     machine  M { state a; a -> b on x }
        stderr:                                ^
        exit 2
        """)
    #expect(workspace["specs/broken.fsm"] == Self.broken)
    #expect(workspace["specs/untidy.fsm"] == "machine N { final a }\n")
  }

  @Test func otherFormatsAreRefused() throws {
    #expect(
      try workspace.printed(by: "fmt diagram.mmd") == """
        stderr: diagram.mmd:1:1: error: only .fsm files can be formatted [usage]
        stderr:     stateDiagram
        stderr:     ^
        exit 2
        """)
  }

  @Test func aLinkIsFollowedAndPermissionsAreKept() throws {
    let files = FileManager.default
    let target = workspace.path + "/specs/untidy.fsm"
    try files.setAttributes([.posixPermissions: 0o600], ofItemAtPath: target)
    try files.createSymbolicLink(atPath: workspace.path + "/link.fsm", withDestinationPath: target)

    #expect(try workspace.printed(by: "fmt link.fsm") == "link.fsm\nexit 0")
    #expect(workspace["specs/untidy.fsm"] == "machine N { final a }\n")
    #expect(try files.attributesOfItem(atPath: target)[.posixPermissions] as? Int == 0o600)
  }
}
