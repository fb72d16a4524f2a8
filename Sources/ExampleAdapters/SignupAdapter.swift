import Examples
import FSMCheck

/// Every event, with one sample of each payload.
package let signupEvents: [SignupEvent] = [
  .showRegisterRoot,
  .registerWithEmail,
  .registerWithFacebook,
  .showProfileRegister(email: "a@example.com"),
  .confirmSMS(phone: "555 0100"),
  .loginAndShowHome,
  .codeAccepted,
  .resendCode,
  .facebookAuthorized(token: "token"),
  .startWithPartner,
  .partnerFound(account: "42"),
  .acceptTerms,
  .showLogin,
  .loginWithEmail,
  .loginWithPhone,
  .loggedIn,
  .forgotPassword,
  .resetLinkSent,
  .back,
]

package func signupAdapter(
  _ flow: SignupFlow = SignupFlow()
) -> ReducerAdapter<SignupScreen, SignupEvent> {
  ReducerAdapter("Signup", initial: .root, events: signupEvents) { screen, event in
    flow.next(screen, event)
  }
}
