import ExampleAccount
import Testing

/// The example's types come from the plugin.
struct ExampleAccountTests {
  @Test func theThirdAttemptIsTheLast() {
    var answers = [false, false, true]
    let late = signIn(Account.start()) { answers.removeFirst() }?.machine
    #expect(late?.outputs == [.startSync])

    var attempts = 0
    let never = signIn(Account.start()) {
      attempts += 1
      return false
    }?.machine
    #expect(never == nil)
    #expect(attempts == 3)
  }

  @Test(arguments: [([Account.Item.tea, .coffee], [Account.Output.thank]), ([], [])])
  func onlyABasketWithSomethingInItIsPaidFor(items: [Account.Item], outputs: [Account.Output]) {
    guard let browsing = signIn(Account.start(), isCodeCorrect: { true }) else {
      Issue.record("The right code was refused.")
      return
    }
    let after = buy(items, from: browsing).machine
    #expect(after.outputs == outputs)
    #expect(after.basket == [])
  }

  @Test func theShopStartsAfreshWithEachSignIn() {
    var outputs: [Account.Output] = []
    var model = AccountModel { outputs.append($0) }
    let signingIn: [Account.Event] = [.requestCode, .enterCode(isCorrect: true)]
    let events = signingIn + [.add(item: .tea), .signOut, .add(item: .tea)] + signingIn

    let verdicts = events.map { model.handle($0) }
    #expect(verdicts == [true, true, true, true, false, true, true])
    #expect(model.title == "0 in the basket")
    #expect(outputs == [.sendCode, .startSync, .stopSync, .sendCode, .startSync])
  }
}
