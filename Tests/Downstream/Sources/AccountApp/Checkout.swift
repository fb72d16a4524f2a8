// Sign-in with a shop inside, written on the types that the plugin generates from account.fsm.

/// Asks for the code until it is right, or there have been too many attempts.
package func signIn(
  _ signedOut: consuming Account.SignedOut,
  isCodeCorrect: () -> Bool,
  perform: (Account.Output) -> Void
) -> Account.Browsing? {
  var asking: Account.AskingForCode = signedOut.requestCode()
  while true {
    asking.outputs.forEach(perform)
    switch asking.enterCode(isCorrect: isCodeCorrect()) {
    case .askingForCode(let again):
      asking = again
    case .browsing(let browsing):
      browsing.outputs.forEach(perform)
      return browsing
    case .signedOut(let refused):
      refused.outputs.forEach(perform)
      return nil
    }
  }
}

/// Only someone who is signed in has a `Browsing` to pass.
package func checkOut(
  _ browsing: consuming Account.Browsing, charge: ([Account.Item]) -> Bool
) -> Account.Browsing {
  switch browsing.checkOut() {
  case .paying(let paying):
    return charge(paying.basket) ? paying.chargeSuccess() : paying.chargeFailure()
  case .notTaken(let withEmptyBasket):
    return withEmptyBasket
  }
}
