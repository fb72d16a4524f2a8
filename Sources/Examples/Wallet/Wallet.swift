/// Keeps a balance that never goes below nothing.
package actor Ledger {
  package private(set) var balance: Int

  package init(balance: Int) {
    self.balance = balance
  }

  /// Checks and subtracts with no `await` in between, so that no other task can come between them.
  package func withdraw(_ amount: Int) {
    if balance >= amount { balance -= amount }
  }
}

/// Spends from a ledger, which is another actor.
package actor Wallet {
  package let ledger: Ledger = .init(balance: 2)

  package init() {}

  package func spend() async {
    await ledger.withdraw(1)
  }
}
