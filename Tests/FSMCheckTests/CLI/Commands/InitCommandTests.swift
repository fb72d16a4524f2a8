import Testing

struct InitCommandTests {
  @Test func aStarterIsWrittenWithAdvice() throws {
    let workspace = try Workspace()
    #expect(
      try workspace.printed(by: "init") == """
        Wrote specs/door.fsm.
        Wrote specs/fsmcheck.json.

        'fsmcheck specs/' now checks the spec alone. To check your code against it:

        1. Add to Package.swift, with the URL that you got fsmcheck from and the name of your own target:

             platforms: [.macOS(.v13), .iOS(.v16)],
             dependencies: [.package(url: "FSMCHECK_URL", branch: "main")],

             .executableTarget(
               name: "SpecHost",
               dependencies: ["MyLibrary", .product(name: "FSMCheck", package: "fsmcheck")]),

        2. Write Sources/SpecHost/main.swift, where next(_:_:) is your reducer and returns nil to reject:

             import FSMCheck
             import MyLibrary

             let door = ReducerAdapter("Door", initial: DoorState.closed, events: DoorEvent.allCases) { next($0, $1) }
             await AdapterHost.serve([door])

        3. Run 'swift package fsmcheck'. Or add these to specs/fsmcheck.json, and run 'fsmcheck specs/':

             "build": "swift build --product SpecHost",
             "adapter": "../.build/debug/SpecHost",
        exit 0
        """)
    #expect(
      workspace["specs/door.fsm"] == """
        // Replace this with a machine of your own. Name its states and events as your Swift cases are named.
        machine Door {
          initial closed
          state closed, open, locked

          closed -> open on push
          open -> closed on pull
          closed -> locked on lock
          locked -> closed on unlock

          require can always reach open
        }

        scenario "a locked door stays shut" {
          lock -> locked
          push rejected
          unlock; push -> open
        }

        """)
    #expect(
      workspace["specs/fsmcheck.json"] == """
        {
          "out": "../reports"
        }

        """)
  }

  @Test func nothingIsOverwritten() throws {
    let workspace = try Workspace(["specs/door.fsm": "mine"])
    let outcome = try workspace.run("init")
    #expect(
      outcome.output.split(separator: "\n").prefix(2).joined(separator: "\n") == """
        Kept specs/door.fsm, which was already there.
        Wrote specs/fsmcheck.json.
        """)
    #expect(outcome.status == 0)
    #expect(workspace["specs/door.fsm"] == "mine")
  }
}
