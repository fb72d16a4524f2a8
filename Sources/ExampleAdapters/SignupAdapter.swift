import Examples
import FSMCheck

package let signupEvents: [SignupEvent] = [
  .showRegisterRoot, .registerWithEmail, .registerWithFacebook,
  .showProfileRegister(email: "a@example.com"),
  .confirmSMS(phone: "555 0100"), .codeAccepted, .resendCode, .facebookAuthorized(token: "token"),
  .startWithPartner,
  .partnerFound(account: "42"), .acceptTerms, .showLogin, .loginWithEmail, .loginWithPhone,
  .loggedIn,
  .forgotPassword, .resetLinkSent, .back,
]

package func signupAdapter(_ flow: SignupFlow = SignupFlow()) -> ReducerAdapter<
  SignupScreen, SignupEvent
> {
  ReducerAdapter("Signup", initial: .root, events: signupEvents) { flow.next($0, $1) }
}
