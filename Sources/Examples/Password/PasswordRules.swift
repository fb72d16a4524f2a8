/// One requirement of a new password. If it is not met, the rule asserts a fact that says so.
package protocol PasswordRule: Sendable {
  func evaluate(password: String, confirmation: String) -> PasswordProblem?
}

package enum PasswordProblem: Sendable {
  case tooShort, noUpperCase, noLowerCase, noDigit, hasSpace, notConfirmed
}

package struct MinimumLength: PasswordRule {
  let length: Int

  package func evaluate(password: String, confirmation: String) -> PasswordProblem? {
    password.count >= length ? nil : .tooShort
  }
}

package struct ContainsCharacter: PasswordRule {
  let range: ClosedRange<Character>
  let problem: PasswordProblem

  package func evaluate(password: String, confirmation: String) -> PasswordProblem? {
    password.contains(where: range.contains) ? nil : problem
  }
}

package struct NoSpaces: PasswordRule {
  package func evaluate(password: String, confirmation: String) -> PasswordProblem? {
    password.contains(" ") ? .hasSpace : nil
  }
}

package struct Confirmed: PasswordRule {
  package func evaluate(password: String, confirmation: String) -> PasswordProblem? {
    password == confirmation ? nil : .notConfirmed
  }
}

/// A form shows every problem at once, so all of these are applied.
package let passwordRules: [any PasswordRule] = [
  MinimumLength(length: 8),
  ContainsCharacter(range: "A"..."Z", problem: .noUpperCase),
  ContainsCharacter(range: "a"..."z", problem: .noLowerCase),
  ContainsCharacter(range: "0"..."9", problem: .noDigit),
  NoSpaces(),
  Confirmed(),
]
