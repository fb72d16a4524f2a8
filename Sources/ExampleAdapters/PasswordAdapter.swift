import Examples
import FSMCheck

package func passwordAdapter(_ rules: [any PasswordRule] = passwordRules) -> some RuleAdapter {
  RuleListAdapter("Password", all: rules) { rule, input in
    try rule.evaluate(password: input.password, confirmation: input.confirmation)
  }
}
