import Examples
import FSMCheck

package func signupScreensAdapter(
  _ handle: @escaping (SignupEvent) -> StateMonad<SignupScreens.Stage, SignupScreen?> =
    SignupScreens.handle
) -> ReducerAdapter<SignupScreens.Stage, SignupEvent> {
  ReducerAdapter("SignupScreens", initial: .showing(.root), events: signupEvents) {
    stage, event, recorder in
    let (next, screen): (SignupScreens.Stage, SignupScreen?) = handle(event).run(stage)
    recorder.emit(screen)
    return next
  }
  .rejects(.byEntering { $0 == .invalid })
  .namingStates { if case .showing(let screen) = $0 { screen } else { $0 } }
}
