import FSMCheckTesting
import Testing

// Everything here belongs to the main actor, by the target's default.
enum Screen { case root, registerRoot, emailSignUp, home }
enum Tap: CaseIterable { case showRegisterRoot, registerWithEmail, submit, back }

func next(_ screen: Screen, _ tap: Tap) -> Screen? {
  MainActor.preconditionIsolated()
  let rows: [Screen: [Tap: Screen]] = [
    .root: [.showRegisterRoot: .registerRoot],
    .registerRoot: [.registerWithEmail: .emailSignUp, .back: .root],
    .emailSignUp: [.submit: .home, .back: .registerRoot],
  ]
  return rows[screen]?[tap]
}

final class Router {
  var screen = Screen.root

  func handle(_ tap: Tap) {
    screen = next(screen, tap) ?? screen
  }
}

let signup = ReducerAdapter("Signup", initial: Screen.root, events: Tap.allCases) { next($0, $1) }
let router = ObjectAdapter(
  "Signup",
  events: Tap.allCases,
  make: { Router() },
  send: { router, tap in router.handle(tap) },
  state: { router in router.screen }
)

@Test func theSameLinesWorkOnTheMainActor() async {
  await assertPath(signup, [.showRegisterRoot, .registerWithEmail], reaches: .emailSignUp)
  await assertConforms(signup, to: "specs/signup.fsm")
  await assertConforms(router, to: "specs/signup.fsm")
}
