/// A computation that passes a state along, and yields a value on the way.
package struct StateMonad<State, Value> {
  package let run: (State) -> (state: State, value: Value)

  package init(_ run: @escaping (State) -> (state: State, value: Value)) { self.run = run }
}

/// The signup flow as a Mealy machine: each event is a function from a stage to the next, and the screen to show.
package enum SignupScreens {
  package enum Stage: Equatable {
    case showing(SignupScreen)
    /// Where an event that makes no sense leads. Nothing leads out.
    case invalid
  }

  package static func handle(_ event: SignupEvent) -> StateMonad<Stage, SignupScreen?> {
    StateMonad { stage in
      guard case .showing(let screen) = stage, let next = destination(from: screen, on: event)
      else {
        return (.invalid, nil)
      }
      return (.showing(next), next == screen ? nil : next)
    }
  }

  private static func destination(from screen: SignupScreen, on event: SignupEvent) -> SignupScreen?
  {
    switch (screen, event) {
    case (.root, .showRegisterRoot), (.emailSignUp, .back), (.facebook, .back),
      (.profileRegister, .back):
      .registerRoot
    case (.registerRoot, .registerWithEmail): .emailSignUp
    case (.registerRoot, .registerWithFacebook): .facebook
    case (.emailSignUp, .showProfileRegister), (.facebook, .facebookAuthorized),
      (.confirmSMS, .back):
      .profileRegister
    case (.profileRegister, .confirmSMS), (.confirmSMS, .resendCode): .confirmSMS
    case (.root, .startWithPartner): .startWithPartner
    case (.startWithPartner, .partnerFound): .registerWithPartner
    case (.root, .showLogin), (.emailLogin, .back), (.passCode, .back): .accountLogin
    case (.accountLogin, .loginWithEmail), (.resetPassword, .resetLinkSent): .emailLogin
    case (.accountLogin, .loginWithPhone): .passCode
    case (.emailLogin, .forgotPassword): .resetPassword
    case (.confirmSMS, .codeAccepted), (.passCode, .codeAccepted),
      (.registerWithPartner, .acceptTerms),
      (.emailLogin, .loggedIn):
      .home
    case (.registerRoot, .back), (.startWithPartner, .back), (.accountLogin, .back): .root
    default: nil
    }
  }
}
