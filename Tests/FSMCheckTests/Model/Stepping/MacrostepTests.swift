import FSMModel
import Testing

struct MacrostepTests {
  @Test func aMachineThatIsRunStartsAfresh() throws {
    let subject = try machine(
      """
      machine Outer {
        initial out; state out; state inside runs Inner
        out -> inside on go; inside -> out on go
      }
      machine Inner { initial a; state a, b; var n: 0...3 = 0; a -> b on x do n += 1 }
      """)

    #expect(
      subject.trace("x go x go go") == [
        "out", "not taken", "-> a (n: 0)", "-> b (n: 1)", "-> out", "-> a (n: 0)",
      ])
  }

  @Test func aParameterHidesAVariable() throws {
    let subject = try machine(
      """
      machine M {
        state a; var n: 0...9 = 1; event add(n: 0...3)
        a -> self on add if self.n < 5 do n += n
      }
      """)
    let steps = subject.play([Signal("add", arguments: ["n": .int(3)])])

    #expect(steps.last?.configuration.values == [.int(4)])
  }

  @Test func autoTransitionsGoBeforeRaisedEvents() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b, c, d, wrong; event next(n: 0...2)
        a -> b on x raise lost, next(n: 2)
        b -> wrong on next; b -> c auto
        c -> d on next emit got(n: n)
      }
      """)

    #expect(subject.trace("x") == ["a", "-> b -> c -> d emit got(n: 2)"])
  }

  @Test(arguments: [
    ("do n = 1 / n", "'1 / n' divides by zero"),
    ("do n = 9223372036854775807 + (n + 1)", "'9223372036854775807 + (n + 1)' overflows"),
    ("do n = -9223372036854775808 % (n - 1)", "'-9223372036854775808 % (n - 1)' overflows"),
    ("do n = maybe + 1", "'maybe' is nil here"),
    ("do small += 3", "'small' would be 3, which is outside 0...2"),
    ("raise y(k: n + 2)", "'k' would be 2, which is outside 0...1"),
  ])
  func whatWouldTrapIsAFinding(action: String, message: String) throws {
    let subject = try machine(
      """
      machine M {
        state a; var n: Int = 0; var small: 0...2 = 0; var maybe: Int?; event y(k: 0...1)
        a -> self on x \(action)
      }
      """)

    #expect(subject.play([Signal("x")])[1].fault?.message == message)
  }

  @Test(arguments: [
    ("a -> b auto; b -> a auto", "'s', 'a', 'b'"),
    ("a -> b or self auto; b -> a auto", "'s', 'a'"),
    ("a -> self on x raise x, x; a -> self auto if false", "'a'"),
    ("var n: Int = 0; a -> self auto do n += 1", "'a'"),
  ])
  func anEndlessStepIsAFinding(lines: String, states: String) throws {
    let subject = try machine(
      "machine M { initial s; state s, a, b; s -> a on go raise x; \(lines) }")
    let fault = try #require(subject.play([Signal("go")])[1].fault)

    #expect(fault.code == .autoLoop)
    #expect(fault.message == "transitions that need no new event go on for ever, through \(states)")
  }

  @Test(arguments: ["*", "done.*", "done.state.*", "done.state.job"])
  func aCompletionIsTakenByWhateverMatchesIt(trigger: String) throws {
    let subject = try machine(
      """
      machine M {
        initial job; final after
        state job { initial running; state running; final finished }
        running -> finished on finish
        job -> after on \(trigger)
      }
      """)
    #expect(subject.trace("finish").last == "-> finished -> after")
  }
}
