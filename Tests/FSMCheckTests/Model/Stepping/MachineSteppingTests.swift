import FSMModel
import Testing

struct MachineSteppingTests {
  @Test(
    arguments: [
      (.double(2), "-> a emit got(n: 2)"),
      (.int(3), "not taken"),
      (.null, "not taken"),
    ] as [(Value, String)])
  func aForeignEventIsTakenOnlyIfItsArgumentsFit(value: Value, result: String) throws {
    let subject = try machine(
      "machine M { state a; event x(n: 0...2); a -> self on x emit got(n: n) }")
    let event = Signal("x", arguments: ["n": value])
    let steps = subject.steps(from: subject.starts()[0].configuration, onForeign: event)

    #expect(steps.map { subject.summary(ofFirst: $0) } == [result])
  }

  @Test func aTraceListsTheDataWorkInOrder() throws {
    let trace = try trace(of: "a -> self on x if n > 0; a -> self on x else do n = 1 emit y(k: n)")

    #expect(
      trace.entries.map { "\($0.work) \($0.expression)" } == [
        "test(outcome: false) n > 0", "assign(variable: 0) 1", "compute n",
      ])
    #expect(trace.isComplete)
  }

  @Test func aTraceSaysWhichRaisedEventAnArgumentIsFor() throws {
    let trace = try trace(of: "a -> self on x raise y(k: n)")
    guard case .pass(let parameter, event: 0) = trace.entries.first?.work else {
      Issue.record("\(trace.entries)")
      return
    }
    #expect(parameter.name.text == "k")
  }

  @Test func theRulesThatAGuardConsultsAreOnTheRoute() throws {
    let subject = try machine(
      """
      machine M { state a; a -> self on x if R(n: 1).isEmpty }
      rules R first { input n: Int; rule positive if n > 0 }
      """)
    let step = subject.play([Signal("x")])[1]

    #expect(!step.isHandled)
    #expect(step.route.rules.map(\.description) == ["R.positive"])
  }

  @Test func theWaysThatAreFollowedAreBounded() throws {
    // Three choices in a row, each of 22 alternatives, come to just over 10,000 ways.
    let targets = repeatElement("self", count: 22).joined(separator: " or ")
    let subject = try machine(
      "machine M { state a; var n: Int = 0; a -> \(targets) auto if n < 3 do n += 1 }")
    let fault = try #require(subject.starts().last?.fault)

    #expect(
      ModelText.line(for: fault)
        == "1:9: one event can turn out in too many ways to follow them all [limit]")
  }

  @Test func aLoopThatFillsAListEndsAtItsFirstFault() throws {
    let subject = try machine(
      "machine M { initial a; state a, b; var l: [Bool] = []; a, b -> a or b auto do l += [true] }")
    #expect(subject.starts().map(\.fault?.code) == [.outOfRange, .limit])
  }

  private func trace(of arrows: String) throws -> StepTrace {
    let subject = try machine(
      "machine M { state a; var n: 0...1 = 0; event y(k: Int); \(arrows) }")
    return subject.traces(from: subject.starts()[0].configuration, on: Signal("x"))[0]
  }
}
