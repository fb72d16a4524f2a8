import FSMModel
import FSMRunner
import Testing

/// The whole text of each fault of the adapter, as opposed to the implementation behind it.
struct AdapterWordingTests {
  func headlines(helloGives reply: AdapterReply) async throws -> String {
    try await run(Sample.door) { exchange in
      if exchange.request == .hello { exchange.reply = reply }
    }.headlines
  }

  @Test func aHelloThatIsNoUse() async throws {
    let door = SubjectOffer(name: "Door", kind: .machine)
    let others = ["Gate", "Hatch"].map { SubjectOffer(name: $0, kind: .machine) }
    let replies: [AdapterReply] = [
      .error("no licence"),
      .machine(MachineReply()),
      .subjects([door, door]),
      .subjects([]),
      .subjects(others),
      .subjects([SubjectOffer(name: "Door", kind: .rules)]),
    ]
    var lines: [String] = []
    for reply in replies {
      lines.append(try await headlines(helloGives: reply))
    }
    expect(
      lines.joined(separator: "\n"),
      is: """
        fsmcheck: error: the adapter answered hello with an error: no licence [adapter]
        fsmcheck: error: the adapter's answer to hello lists no subjects [adapter]
        fsmcheck: error: the adapter serves two subjects of one name [adapter]
        spec.fsm:1:9: error: the adapter does not serve 'Door' (it serves nothing); to check only its spec, list it under "withoutAdapter" in fsmcheck.json [adapter]
        spec.fsm:1:9: error: the adapter does not serve 'Door' (it serves 'Gate', 'Hatch'); to check only its spec, list it under "withoutAdapter" in fsmcheck.json [adapter]
        spec.fsm:1:9: error: the adapter serves 'Door' as a rule set, which the spec says it is not [adapter]
        """)
  }

  @Test func noAnswerToHello() async throws {
    let died = try await run(Sample.door) { _ in
      throw ConnectionFailure.died("exited with status 7", log: ["no licence"])
    }
    let hung = try await run(Sample.door) { _ in throw ConnectionFailure.hang }
    expect(
      died.errorText + hung.errorText,
      is: """
        fsmcheck: error: the adapter exited with status 7 before it answered hello [adapter]

          The adapter's last lines:

            no licence

        fsmcheck: error: the adapter did not answer hello within 10 seconds; does it flush each line? [adapter]
        """)
  }

  @Test func missingEvents() async throws {
    let result = try await run(Sample.door, changing: "on pu", to: "on Pu")
    expect(
      result.headlines,
      is: """
        spec.fsm:4:21: error: the adapter for 'Door' lacks the events 'push', 'pull'; did you mean 'Push'? [adapter]
        """)
  }

  @Test func anErrorAtTheStart() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.isStart { exchange.reply = .error("no database") }
    }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:9: error: the adapter could not start an instance: no database [adapter]
        """)
  }

  @Test func anEventThatCannotBeMade() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.path.last == "lock" { exchange.reply = .unusable("the adapter has no key") }
    }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:9: error: the adapter has no key [adapter]
        """)
  }

  @Test func aStateThatIsShownOnlySometimes() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.path.last == "unlock" { exchange.machine.states = nil }
    }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:9: error: the adapter shows the state of 'Door' after some events, but not after 'unlock', where the spec says 'closed' [adapter]
        """)
  }

  @Test func nothingToCompare() async throws {
    let result = try await run(Sample.door) { $0.machine = MachineReply() }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:9: error: the adapter shows nothing of 'Door' that the spec speaks of, so nothing was compared; report its state [adapter]
        """)
  }

  @Test func acceptingEverythingShowsNothingWhereTheSpecIgnoresEvents() async throws {
    let spec = Sample.door.replacing("initial", with: "unhandled ignored; initial")
    let result = try await run(spec) { $0.machine = MachineReply(accepted: true) }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:9: error: the adapter shows nothing of 'Door' that the spec speaks of, so nothing was compared; report its state [adapter]
        """)
  }

  @Test func whatIsNeverShownIsNamed() async throws {
    let result = try await run(Sample.till) { exchange in
      exchange.machine = MachineReply(accepted: exchange.machine.accepted)
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:9: warning: the spec gives 'Till' outputs, but the adapter shows none, so they were not compared [not-compared]

        ✓ Till (live): no scenarios
            0 of 3 transitions by scenarios (0%), 3 by any test
            3 configurations; 329 events sent; compared acceptance
            model proved: the search covered every configuration and argument
            a complete suite was run: it finds every fault in an implementation of up to 3 states
            not compared, as the adapter does not show: its state, outputs, 'items'

        Passed: 1 subject, 1 warning
        """)
  }

  @Test func anAnswerWithNoOutcomes() async throws {
    let result = try await run(Sample.fare) { exchange in
      if !exchange.inputs.isEmpty { exchange.reply = .machine(MachineReply()) }
    }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:7: error: the adapter did not answer with outcomes [adapter]
        """)
  }
}
