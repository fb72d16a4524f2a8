import Examples
import FSMCheck

package func postageAdapter(_ tariff: Tariff = Tariff()) -> some RuleAdapter {
  FunctionAdapter("Postage") { input in
    try tariff.price(grams: input.Grams, to: input.Zone, isExpress: input.Express)
  }
  .asTable()
}
