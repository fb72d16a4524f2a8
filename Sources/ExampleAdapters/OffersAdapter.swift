import Examples
import FSMCheck

package func offersAdapter(_ rules: FactSystem<Basket> = offerRules) -> some RuleAdapter {
  GradedFactsAdapter("Offers") { input in
    let basket = try Basket(amount: input.amount, hour: input.hour, isMember: input.isMember)
    return rules.evaluate(basket)
  }
}
