/// What a customer is about to buy, and when.
package struct Basket: Priced {
  package let amount: Int
  package let hour: Int
  package let isMember: Bool

  package init(amount: Int, hour: Int, isMember: Bool) {
    self.amount = amount
    self.hour = hour
    self.isMember = isMember
  }
}

/// Grades how good an offer to make. Later rules build on the facts of earlier ones.
package let offerRules: FactSystem<Basket> = .init([
  .overLimit,
  FactRule("inWindow", salience: 30) { basket, _ in (17..<20).contains(basket.hour) },
  FactRule("offer", grade: 0.6, salience: 20) { basket, grade in
    grade("inWindow") > 0.5 && basket.amount >= 2000
  },
  FactRule("offer", grade: 0.3, salience: 10) { basket, grade in
    basket.isMember && grade("offer") > 0
  },
  FactRule("offer", grade: -0.6, salience: 5) { _, grade in grade("overLimit") > 0 },
])
