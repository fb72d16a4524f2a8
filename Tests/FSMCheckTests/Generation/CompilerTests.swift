import FSMRunner
import Testing

/// What the Swift compiler makes of code that is written on generated types.
struct CompilerTests {
  let account = load(path: projectRoot + "/Tests/Downstream/Sources/AccountApp/account.fsm")

  @Test(arguments: [[], ["-default-isolation", "MainActor"]])
  func aLegalPathCompiles(flags: [String]) throws {
    let code = """
      nonisolated func visit() -> Account.SignedOut? {
        switch Account.start().requestCode().enterCode(isCorrect: true) {
        case .browsing(let browsing): browsing.add(item: .tea).signOut()
        default: nil
        }
      }
      """
    expect(try account.compilerErrors(in: code, flags: flags), is: "")
  }

  @Test func anIllegalStepIsRefused() throws {
    let code = "func pay(_ browsing: consuming Account.Browsing) { _ = browsing.chargeSuccess() }"
    expect(
      try account.compilerErrors(in: code),
      is: "App.swift:1:65: error: value of type 'Account.Browsing' has no member 'chargeSuccess'")
  }

  @Test func aStateThatIsUsedTwiceIsRefused() throws {
    let code = """
      func payTwice(_ paying: consuming Account.Paying) {
        _ = paying.chargeSuccess()
        _ = paying.chargeSuccess()
      }
      """
    expect(
      try account.compilerErrors(in: code),
      is: "App.swift:1:17: error: 'paying' consumed more than once")
  }

  @Test func theMainWorkflowDoesNotExistWhileSignedOut() throws {
    let code = """
      func checkOut() { _ = Account.start().checkOut() }
      func look() { _ = Account.start().basket }
      func startTheShop() { _ = Shop.start() }
      func forge() { _ = Account.Browsing(Account.Machine()) }
      """
    expect(
      try account.compilerErrors(in: code),
      is: """
        App.swift:1:39: error: value of type 'Account.SignedOut' has no member 'checkOut'
        App.swift:2:35: error: value of type 'Account.SignedOut' has no member 'basket'
        App.swift:3:27: error: cannot find 'Shop' in scope
        App.swift:4:20: error: 'Account.Browsing' initializer is inaccessible due to 'fileprivate' protection level
        """)
  }
}
