import Testing

/// The whole text of the specs that discovery writes.
struct DiscoverCommandTests {
  func discover(_ model: String, _ options: String...) throws -> Workspace.Outcome {
    let adapter = "'\(product("fsmcheck"))' serve model.fsm"
    return try Workspace(["model.fsm": model]).run("discover", "--adapter", adapter, more: options)
  }

  @Test func dataBecomesVariablesAndGuards() throws {
    let outcome = try discover(Sample.door + Sample.till + Sample.fare)
    #expect(outcome.status == 0)
    expect(
      outcome.output,
      is: """
        machine Door {
          initial closed
          state closed, open, locked

          closed -> open on push
          closed -> locked on lock
          open -> closed on pull
          locked -> closed on unlock
        }

        machine Till {
          initial idle
          state idle, selling

          var items: [0, 1, 2] = 0

          idle -> selling on scan do items = 1 emit beep
          selling -> self on scan if items == 1 do items = 2 emit beep
          selling -> idle on pay do items = 0 emit receipt
        }
        """)
  }

  @Test func argumentsAreGuardedOnlyWhereTheyMatter() throws {
    let outcome = try discover(
      """
      machine Gate {
        initial shut; state shut, open
        event code(isRight: Bool, isSlow: Bool); event knock
        shut -> open on code if isRight
        open -> shut on code
      }
      """)
    expect(
      outcome.output,
      is: """
        machine Gate {
          initial shut
          state shut, open

          event code(isRight: Bool, isSlow: Bool)
          event knock

          shut -> open on code if isRight == true
          open -> shut on code
        }
        """)
  }

  @Test func statesThatArePassedThroughBecomeAutoTransitions() throws {
    let outcome = try discover(
      """
      machine M {
        initial a; state a, v, w, b, c
        var isLeft: Bool = false
        a -> v on x do isLeft = true; a -> v on y; b, c -> w on back
        v -> b auto if isLeft do isLeft = false; v -> c auto else; w -> a auto
      }
      """)
    #expect(outcome.status == 0)
    expect(
      outcome.output,
      is: """
        machine M {
          initial a
          state a, b, c, v, w

          var isLeft: [false] = false
          var route: 0...2 = 0

          v -> b auto if route == 1 do route = 0
          a -> v on x do route = 1
          v -> c auto if route == 2 do route = 0
          a -> v on y do route = 2
          w -> a auto else
          b -> w on back
          c -> w on back
        }
        """)
  }

  @Test func aGraphThatIsCutShortSaysSo() throws {
    let outcome = try discover(
      "machine M { state s; var n: Int = 0; s -> self on x do n += 1 }", "--budget=4")
    #expect(outcome.status == 3)
    expect(
      outcome.output + outcome.errors,
      is: """
        // Incomplete: discovery stopped early.
        machine M {
          initial s
          state s

          var n: [0, 1, 2, 3] = 0

          s -> self on x do n += 1
        }
        fsmcheck: error: the discovery of 'M' stopped at 4 configurations: 'n' never stops growing; bound it with the line 'exclude x in * if n >= 3' [limit]
        """)
  }

  @Test func aSubjectThatIsNotServed() throws {
    let outcome = try discover(Sample.door, "--subject=Dor")
    #expect(outcome.status == 2)
    expect(
      outcome.errors,
      is: """
        fsmcheck: error: the adapter serves no machine 'Dor'; did you mean 'Door'? [adapter]
        """)
  }
}
