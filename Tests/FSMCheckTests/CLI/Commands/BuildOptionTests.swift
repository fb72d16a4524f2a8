import Testing

struct BuildOptionTests {
  private func printed(build script: String) throws -> String {
    let workspace = try Workspace([
      "m.fsm": "machine M { initial a; state a; final b; a -> b }", "build.sh": script,
    ])
    let adapter = "'\(product("fsmcheck"))' serve built.fsm"
    return try workspace.printed(by: ["m.fsm", "--build", "sh build.sh", "--adapter", adapter])
  }

  @Test func theBuildRunsQuietlyBeforeTheAdapter() throws {
    expect(
      try printed(build: "echo building; cp m.fsm built.fsm"),
      is: """
        ✓ M (live): no scenarios
            0 of 1 transition by scenarios (0%), 1 by any test
            2 configurations; 5,009 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Passed: 1 subject
        Reports: reports/index.html
        exit 0
        """)
  }

  @Test func aFailedBuildShowsItsLog() throws {
    #expect(
      try printed(build: "echo building; echo no such module >&2; exit 3") == """
        fsmcheck: error: the build, 'sh build.sh', exited with status 3 [adapter]

          building
          no such module

        Invalid: 0 subjects, 1 error; no implementation was checked
        exit 2
        """)
  }
}
