/// The screens of an app's signup and login.
package enum SignupScreen: Sendable {
  case root, home
  case registerRoot, emailSignUp, facebook, profileRegister, confirmSMS
  case startWithPartner, registerWithPartner
  case accountLogin, emailLogin, resetPassword, passCode
}

/// What a user, or a server's answer, does to the flow.
package enum SignupEvent: Sendable {
  case showRegisterRoot, registerWithEmail, registerWithFacebook
  case showProfileRegister(email: String)
  case confirmSMS(phone: String)
  case loginAndShowHome, codeAccepted, resendCode
  case facebookAuthorized(token: String)
  case startWithPartner
  case partnerFound(account: String)
  case acceptTerms
  case showLogin, loginWithEmail, loginWithPhone, loggedIn, forgotPassword, resetLinkSent, back

  /// The case alone. Rows match on this, whatever the payload is.
  var kind: String {
    Mirror(reflecting: self).children.first?.label ?? String(describing: self)
  }
}

/// A flow written as a table of rows.
package struct SignupFlow: Sendable {
  package typealias Row = (from: SignupScreen, event: SignupEvent, to: SignupScreen)

  package static let rows: [Row] = [
    (.root, .showRegisterRoot, .registerRoot),
    (.root, .startWithPartner, .startWithPartner),
    (.root, .showLogin, .accountLogin),

    (.registerRoot, .registerWithEmail, .emailSignUp),
    (.registerRoot, .registerWithFacebook, .facebook),
    (.registerRoot, .back, .root),
    (.emailSignUp, .showProfileRegister(email: ""), .profileRegister),
    (.emailSignUp, .back, .registerRoot),
    (.facebook, .facebookAuthorized(token: ""), .profileRegister),
    (.facebook, .back, .registerRoot),
    (.profileRegister, .confirmSMS(phone: ""), .confirmSMS),
    (.profileRegister, .back, .registerRoot),
    (.confirmSMS, .loginAndShowHome, .home),
    (.confirmSMS, .resendCode, .confirmSMS),
    (.confirmSMS, .back, .profileRegister),

    (.startWithPartner, .partnerFound(account: ""), .registerWithPartner),
    (.startWithPartner, .back, .root),
    (.registerWithPartner, .acceptTerms, .home),

    (.accountLogin, .loginWithEmail, .emailLogin),
    (.accountLogin, .loginWithPhone, .passCode),
    (.accountLogin, .back, .root),
    (.emailLogin, .loggedIn, .home),
    (.emailLogin, .forgotPassword, .resetPassword),
    (.emailLogin, .back, .accountLogin),
    (.resetPassword, .resetLinkSent, .emailLogin),
    (.passCode, .codeAccepted, .home),
    (.passCode, .back, .accountLogin),
  ]

  private var table: [SignupScreen: [String: SignupScreen]] = [:]

  package init(rows: [Row] = Self.rows) {
    for row in rows {
      table[row.from, default: [:]][row.event.kind] = row.to
    }
  }

  /// The screen to show next, or `nil` if the event makes no sense here.
  package func next(_ screen: SignupScreen, _ event: SignupEvent) -> SignupScreen? {
    table[screen]?[event.kind]
  }
}
