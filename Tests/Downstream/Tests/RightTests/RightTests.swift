import App
import FSMCheckTesting
import Foundation
import Testing
import XCTest

let signup = ReducerAdapter("Signup", initial: Screen.root, events: Tap.allCases) { next($0, $1) }

@Test func signupFollowsItsSpec() async {
  await assertConforms(signup, to: "specs/signup.fsm")
  await assertPath(signup, [.showRegisterRoot, .registerWithEmail], reaches: .emailSignUp)
  await assertRejects(signup, .submit, after: [.showRegisterRoot])
}

@Test(arguments: FSMScenario.all(in: "specs/signup.fsm"))
func scenario(_ scenario: FSMScenario) async {
  await assertScenario(signup, scenario)
}

final class RightCases: XCTestCase {
  func testSignup() async {
    await assertConforms(signup, to: "specs/signup.fsm")
    await assertPath(signup, [.showRegisterRoot, .back], reaches: .root)
    for scenario in FSMScenario.all(in: "specs/signup.fsm") {
      await assertScenario(signup, scenario)
    }
  }
}

final class BundleCases: XCTestCase {
  func testResource() async throws {
    await assertConforms(signup, to: "bundled.fsm", in: .module)
    await assertConforms(
      signup, to: try XCTUnwrap(Bundle.module.url(forResource: "bundled", withExtension: "fsm")))
  }
}
