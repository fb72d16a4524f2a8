/// A computation that passes a state along, and yields a value on the way.
package struct StateMonad<State, Value> {
  package let run: (State) -> (state: State, value: Value)

  package init(_ run: @escaping (State) -> (state: State, value: Value)) {
    self.run = run
  }
}

/// The signup flow as a Mealy machine.
///
/// Each event is a function from a stage to the next, and the screen to show.
package enum SignupScreens {
  package enum Stage: Equatable {
    case showing(SignupScreen)
    /// Where an event that makes no sense leads. Nothing leads out.
    case invalid
  }

  package static func handle(_ event: SignupEvent) -> StateMonad<Stage, SignupScreen?> {
    StateMonad { stage in
      guard case .showing(let current) = stage, let next = screen(after: current, on: event) else {
        return (.invalid, nil)
      }
      let screenToShow: SignupScreen? = next == current ? nil : next
      return (.showing(next), screenToShow)
    }
  }

  private static func screen(after current: SignupScreen, on event: SignupEvent) -> SignupScreen? {
    switch (current, event) {
    case (.root, .showRegisterRoot): .registerRoot
    case (.root, .startWithPartner): .startWithPartner
    case (.root, .showLogin): .accountLogin

    case (.registerRoot, .registerWithEmail): .emailSignUp
    case (.registerRoot, .registerWithFacebook): .facebook
    case (.emailSignUp, .showProfileRegister), (.facebook, .facebookAuthorized): .profileRegister
    case (.profileRegister, .confirmSMS), (.confirmSMS, .resendCode): .confirmSMS
    case (.confirmSMS, .loginAndShowHome): .home

    case (.startWithPartner, .partnerFound): .registerWithPartner
    case (.registerWithPartner, .acceptTerms): .home

    case (.accountLogin, .loginWithEmail), (.resetPassword, .resetLinkSent): .emailLogin
    case (.accountLogin, .loginWithPhone): .passCode
    case (.emailLogin, .forgotPassword): .resetPassword
    case (.emailLogin, .loggedIn), (.passCode, .codeAccepted): .home

    case (.registerRoot, .back), (.startWithPartner, .back), (.accountLogin, .back): .root
    case (.emailSignUp, .back), (.facebook, .back), (.profileRegister, .back): .registerRoot
    case (.confirmSMS, .back): .profileRegister
    case (.emailLogin, .back), (.passCode, .back): .accountLogin

    default: nil
    }
  }
}
