import Examples
import FSMCheck

private func charge(_ given: FSMArguments) throws -> Charge {
  try Charge(
    amount: given.amount, chargesToday: given.chargesToday, knownDevice: given.knownDevice,
    usualCountry: given.usualCountry)
}

package func paymentAdapter(_ checks: FactSystem<Charge> = fraudChecks) -> some MachineAdapter {
  ObjectAdapter(
    "Payment",
    events: [
      Payment.Command.pay(
        Charge(amount: 1, chargesToday: 0, knownDevice: true, usualCountry: true)), .settle,
    ],
    make: { recorder in Payment(checks: checks, observer: recorder.entered) },
    send: { $0.perform($1) }, state: { $0.machine.currentState }
  )
  .event("pay") { .pay(try charge($0)) }
  .namingStates { "\(type(of: $0))".lowercased() }
}

package func fraudAdapter() -> some RuleAdapter {
  FunctionAdapter("Fraud") { Array(fraudChecks.evaluate(try charge($0)).keys) }
}
