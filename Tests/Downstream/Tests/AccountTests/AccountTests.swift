import AccountApp
import FSMCheckSimulation
import FSMCheckTesting
import Testing

/// The example's types come from the plugin.
struct AccountTests {
  @Test(arguments: [true, false]) func theThirdAttemptIsTheLast(isLastCorrect: Bool) {
    var answers = [false, false, isLastCorrect]
    var outputs: [Account.Output] = []
    let end = signIn(
      Account.start(), isCodeCorrect: { answers.removeFirst() }, perform: { outputs.append($0) }
    )?.machine

    let asking: [Account.Output] = [
      .sendCode, .startAskingForCodeTimer(after: .seconds(300)), .cancelAskingForCodeTimer,
    ]
    #expect(answers.isEmpty)
    #expect(end?.state == (isLastCorrect ? .browsing : nil))
    #expect(outputs == asking + (isLastCorrect ? [.startSync] : []))
  }

  @Test func onlyABasketWithSomethingInItIsCharged() {
    guard let browsing = signIn(Account.start(), isCodeCorrect: { true }, perform: { _ in }) else {
      Issue.record("The right code was refused.")
      return
    }
    var charges: [[Account.Item]] = []
    let charge = { (basket: [Account.Item]) in
      charges.append(basket)
      return true
    }

    let unchanged = checkOut(browsing, charge: charge)
    let end = checkOut(unchanged.add(item: .tea), charge: charge).machine
    #expect(charges == [[.tea]])
    #expect(end.outputs == [.thank])
    #expect(end.basket == [])
  }

  @MainActor @Test func theTitleComesFromTheTypedState() {
    let model = AccountModel(clock: ContinuousClock(), charge: {}, notify: { _ in })
    model.handle(.requestCode)
    model.handle(.enterCode(isCorrect: false))
    #expect(model.title == "Enter the code (attempt 2 of 3)")

    model.handle(.enterCode(isCorrect: true))
    #expect(model.title == "0 in the basket")
  }

  @Test func theModelRunsItsTimerAndItsCallAsTheSpecSays() async {
    let taps: [Account.Event] = [
      .requestCode, .enterCode(isCorrect: true), .enterCode(isCorrect: false),
      .add(item: .tea), .add(item: .coffee), .checkOut, .signOut,
    ]
    let adapter = SimulatedAdapter(
      "Account", events: taps,
      make: { world in
        AccountModel(
          clock: world.clock, charge: { try await world.call("charge") }, notify: { world.emit($0) }
        )
      },
      send: { model, event in model.handle(event) },
      state: { model in model.machine.state.rawValue })

    await assertConforms(adapter, to: "Sources/AccountApp/account.fsm", strict: true)
  }
}
