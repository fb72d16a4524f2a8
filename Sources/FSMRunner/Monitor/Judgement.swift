/// What a monitor makes of one observation.
enum Judgement<Failure> {
  case agrees
  /// It is boxed, so that agreeing costs no more than a flag.
  indirect case differs(Failure)
  /// The spec does not say what should happen, so nothing was checked.
  case specIsSilent

  var failure: Failure? {
    guard case .differs(let failure) = self else { return nil }
    return failure
  }
}
