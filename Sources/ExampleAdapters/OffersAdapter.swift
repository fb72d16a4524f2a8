import Examples
import FSMCheck

package func offersAdapter(_ rules: FactSystem<Basket> = offerRules) -> some RuleAdapter {
  GradedFactsAdapter("Offers") {
    try rules.evaluate(Basket(amount: $0.amount, hour: $0.hour, isMember: $0.isMember))
  }
}
