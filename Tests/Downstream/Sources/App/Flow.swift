public enum Screen { case root, registerRoot, emailSignUp, home }
public enum Tap: CaseIterable { case showRegisterRoot, registerWithEmail, submit, back }

public func next(_ screen: Screen, _ tap: Tap) -> Screen? {
  switch (screen, tap) {
  case (.root, .showRegisterRoot), (.emailSignUp, .back): .registerRoot
  case (.registerRoot, .registerWithEmail): .emailSignUp
  case (.registerRoot, .back): .root
  case (.emailSignUp, .submit): .home
  default: nil
  }
}
