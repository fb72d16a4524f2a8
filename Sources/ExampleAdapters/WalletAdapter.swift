import Examples
import FSMCheckSimulation

package func walletAdapter() -> some MachineAdapter {
  SimulatedAdapter(
    "Wallet", events: ["spend"],
    make: { _ in Wallet() },
    send: { wallet, _ in await wallet.spend() },
    state: { wallet in await wallet.ledger.balance > 0 ? "funded" : "empty" }
  )
  .data { wallet in ["balance": await wallet.ledger.balance] }
}
