import App
import FSMCheckTesting
import Testing
import XCTest

// Every assertion here must fail.
let broken = ReducerAdapter("Signup", initial: Screen.root, events: Tap.allCases) { screen, tap in
  if screen == .emailSignUp, tap == .back { return .home }
  return next(screen, tap)
}

@Test func wrongInSwiftTesting() async {
  await assertPath(broken, [.showRegisterRoot], reaches: .home)
  await assertRejects(broken, .showRegisterRoot)
  await assertConforms(broken, to: "specs/signup.fsm")
  await assertConforms(broken, to: "specs/absent.fsm")
}

final class WrongCases: XCTestCase {
  func testWrong() async {
    await assertPath(broken, [.showRegisterRoot], reaches: .home)
    await assertRejects(broken, .showRegisterRoot)
    await assertConforms(broken, to: "specs/signup.fsm")
    await assertConforms(broken, to: "specs/absent.fsm")
  }
}

final class TrappingCases: XCTestCase {
  func testTrap() async {
    let trapping = ReducerAdapter("Signup", initial: Screen.root, events: Tap.allCases) {
      screen, tap in
      precondition(screen != .home || tap != .submit, "submitted twice")
      return next(screen, tap)
    }
    await assertConforms(trapping, to: "specs/signup.fsm")
  }
}
