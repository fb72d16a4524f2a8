import Examples
import FSMCheck

package func signupScreensAdapter(
  _ handle: @escaping (SignupEvent) -> StateMonad<SignupScreens.Stage, SignupScreen?> =
    SignupScreens.handle
) -> ReducerAdapter<SignupScreens.Stage, SignupEvent> {
  ReducerAdapter("SignupScreens", initial: .showing(.root), events: signupEvents) {
    stage, event, recorder in
    let (next, screen) = handle(event).run(stage)
    recorder.emit(screen)
    return next
  }
  .rejects(.byEntering { stage in stage == .invalid })
  .namingStates { stage in
    guard case .showing(let screen) = stage else { return stage }
    return screen
  }
}
