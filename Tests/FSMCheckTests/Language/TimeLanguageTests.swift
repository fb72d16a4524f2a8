import FSMModel
import Testing

/// Timers and calls as a spec writes them.
struct TimeLanguageTests {
  @Test func everySpellingIsWrittenBack() throws {
    let text = """
      machine M {
        initial idle
        state idle, late
        state loading calls lookUp(page: n + 1) calls log
        var n: 1...3 = 1
        idle -> loading after 1.5s
        loading -> late after n * 2 min if n < 3 do n += 1 emit slow
        loading -> idle on lookUp.success
        late -> idle after 2h
        require loading leads to idle within 3h
      }
      scenario "all" {
        wait 1500ms -> loading
        schedule 1, 0, 2
        lookUp.success & log.failure
        stale 2 lookUp.failure -> idle
      }
      """
    let written = try SpecProbe.rewritten(text)

    #expect(try SpecProbe.rewritten(written) == written)
    expect(
      written,
      is: """
        machine M {
          initial idle
          state idle, late
          state loading calls lookUp(page: n + 1) calls log

          var n: 1...3 = 1

          idle -> loading after 1.5s
          loading -> late after n * 2 min if n < 3 do n += 1 emit slow
          loading -> idle on lookUp.success
          late -> idle after 2h

          require loading leads to idle within 3h
        }

        scenario "all" for M {
          wait 1.5s -> loading
          schedule 1, 0, 2
          lookUp.success & log.failure
          stale 2 lookUp.failure -> idle
        }
        """)
  }

  @Test func theNewWordsAreStillFreeAsNames() throws {
    let text = """
      machine M {
        initial after
        state after, calls, timer, ms
        var s: 0...1 = 0
        after -> calls on wait
        calls -> timer on stale do s = 1
        timer -> ms on schedule
        ms -> after on after
      }
      scenario "old" { wait -> calls; stale -> timer; schedule -> ms; after -> after }
      """
    #expect(try SpecProbe.errors(in: text) == [])
  }

  @Test func mistakesAreNamed() throws {
    let lines = [
      "a -> b after 300", "a -> b after 3 sec", "a -> b after 0.5ms", "a -> b after -1s",
      "a -> b after 999999999h", #"a -> b after "soon" s"#, "a -> b after m s", "a -> b after k s",
      "state c calls", "state c calls load(id: missing)",

      "require a leads to b within 5",
    ]
    expect(
      try lines.map { "\($0)\n  \(try SpecProbe.errors(inMachine: $0).joined(separator: "\n  "))" }
        .joined(separator: "\n"),
      is: """
        a -> b after 300
          2:17: expected a unit of time: ms, s, min or h, but found the end of the line [syntax]
        a -> b after 3 sec
          2:16: expected a unit of time: ms, s, min or h, but found 'sec' [syntax]
        a -> b after 0.5ms
          2:14: 0.5ms is not a whole number of milliseconds from 0 to 100000h [type]
        a -> b after -1s
          2:14: -1s is not a whole number of milliseconds from 0 to 100000h [type]
        a -> b after 999999999h
          2:14: 999999999h is not a whole number of milliseconds from 0 to 100000h [type]
        a -> b after "soon" s
          2:14: '"soon"' is String, but Int is needed here [type]
        a -> b after m s
          2:14: there is no variable or argument 'm'; the choices are 'n' [unknown-name]
        a -> b after k s
          2:14: there is no variable or argument 'k'; the choices are 'n' [unknown-name]
        state c calls
          2:14: expected the name of a call, but found the end of the line [syntax]
        state c calls load(id: missing)
          2:24: there is no variable or argument 'missing'; the choices are 'n' [unknown-name]
        require a leads to b within 5
          2:30: expected 'steps', or a unit of time: ms, s, min or h, but found the end of the line [syntax]
        """)
  }

  @Test func mistakesInScenariosAreNamed() throws {
    let machine =
      "machine M { initial a; state a; state b calls load; a -> b on go; b -> a on load.success }"
    let steps = [
      "wait 5", "wait 5 s s", "stale go", "go &", "go & wait 1s", "go & go & go & go & go",
      "go; schedule 1",
    ]
    expect(
      try steps.map {
        "\($0)\n  \(try SpecProbe.errors(in: machine + "\nscenario \"s\" { \($0) }").joined(separator: "\n  "))"
      }.joined(separator: "\n"),
      is: """
        wait 5
          2:23: expected a unit of time: ms, s, min or h, but found '}' [syntax]
        wait 5 s s
          2:25: expected the end of the line, but found 's' [syntax]
        stale go
          2:22: there is no answer to a call named 'go'; the choices are 'load.failure', 'load.success' [unknown-name]
        go &
          2:21: expected an event, but found '}' [syntax]
        go & wait 1s
          2:26: expected the end of the line, but found '1' [syntax]
        go & go & go & go & go
          2:16: at most 4 events can be sent together [too-large]
        go; schedule 1
          2:20: a schedule must be followed by the event, wait or answer that it is for [syntax]
        """)
  }
}
