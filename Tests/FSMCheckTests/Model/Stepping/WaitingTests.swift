import FSMModel
import Testing

struct WaitingTests {
  /// Where each step leads. A number is a wait of so many milliseconds.
  private func trace(_ body: String, _ steps: String) throws -> String {
    let model = try machine("machine M { initial a; \(body) }")
    let signals = steps.split(separator: " ").map { word in
      Milliseconds(word).map(Signal.wait) ?? Signal(String(word))
    }
    let taken = model.play(signals)
    return zip(taken.dropFirst(), taken).map { model.summary(of: $0, from: $1.configuration) }
      .joined(separator: "; ")
  }

  @Test func timersStartOnEntryAndEndOnExit() throws {
    let body =
      "state a, b, c; a -> b after 10ms; a -> self on stay; a -> a on again; a -> c on leave"
    let cases = ["9 1", "5 stay 5", "5 again 5 5", "5 leave 100"]
    expect(
      try cases.map { "\($0): \(try trace(body, $0))" }.joined(separator: "\n"),
      is: """
        9 1: -> a; -> b
        5 stay 5: -> a; -> a; -> b
        5 again 5 5: -> a; -> a; -> a; -> b
        5 leave 100: -> a; -> c; -> c
        """)
  }

  @Test func oneWaitPassesManyDeadlinesAndADelayIsWorkedOutOnEntry() throws {
    let body =
      "state a; var n: 1...9 = 1; a -> a after n s if n < 4 do n += 1 emit tick; a -> self on grow do n = 9"
    expect(
      try [trace(body, "5999 1 100000"), trace(body, "grow 1000 9000")].joined(separator: "\n"),
      is: """
        -> a -> a (n: 3) emit tick, tick; -> a (n: 4) emit tick; -> a
        -> a (n: 9); -> a; -> a
        """)
  }

  @Test func aParentsTimerOutlastsItsChildren() throws {
    let body = "state a { initial x; state x, y; x -> y on go }; state b; a -> b after 10ms"
    #expect(try trace(body, "6 go 4").hasSuffix("-> b"))
  }

  @Test func timersThatAreDueTogetherRunOutInEitherOrder() throws {
    let model = try machine(
      "machine M { initial p; state p { initial x; state x; x -> early after 5ms }; state early, late; p -> late after 5ms }"
    )
    let ends = model.steps(from: model.starts()[0].configuration, on: .wait(5)).map {
      model.describe($0.configuration)
    }

    #expect(ends.sorted() == ["early", "late"])
  }

  @Test func aCallIsMadeOnEntryAndOnlyTheLiveOneIsAnswered() throws {
    let body =
      "state a, c; state b calls load; a, b -> b on go; b -> self on stay; b -> a on leave; * -> c on load.success"
    expect(
      try [trace(body, "go stay go load.success"), trace(body, "go leave load.success")].joined(
        separator: "\n"),
      is: """
        -> b calls load; -> b; -> b calls load; -> c
        -> b calls load; -> a; not taken
        """)
  }

  @Test func aWaitThroughTooManyDeadlinesIsALimit() throws {
    let model = try machine("machine M { state a; a -> a after 1ms }")
    let step = model.steps(from: model.starts()[0].configuration, on: .wait(Limits.longestTime))[0]

    #expect(step.fault?.code == .limit)
  }
}
