// Sign-in with a shop inside, written on the types that the plugin generates from account.fsm.

/// Asks for the code until it is right, or there have been too many attempts.
package func signIn(
  _ signedOut: consuming Account.SignedOut, isCodeCorrect: () -> Bool
) -> Account.Browsing? {
  var asking: Account.AskingForCode = signedOut.requestCode()
  while true {
    switch asking.enterCode(isCorrect: isCodeCorrect()) {
    case .browsing(let browsing): return browsing
    case .askingForCode(let again): asking = again
    case .signedOut: return nil
    }
  }
}

/// Only someone who is signed in has a `Browsing` to pass.
package func buy(_ items: [Account.Item], from start: consuming Account.Browsing)
  -> Account.Browsing
{
  var browsing: Account.Browsing = start
  for item in items {
    browsing = browsing.add(item: item)
  }

  switch browsing.checkOut() {
  case .paying(let paying): return paying.pay()
  case .notTaken(let withEmptyBasket): return withEmptyBasket
  }
}
