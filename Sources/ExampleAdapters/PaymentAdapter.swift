import Examples
import FSMCheck

package func paymentAdapter(_ checks: FactSystem<Charge> = fraudChecks) -> some MachineAdapter {
  let sample = Charge(amount: 1, chargesToday: 0, knownDevice: true, usualCountry: true)

  return ObjectAdapter(
    "Payment",
    events: [Payment.Command.pay(sample), .settle],
    make: { recorder in Payment(checks: checks, observer: recorder.entered) },
    send: { payment, command in payment.perform(command) },
    state: { payment in payment.machine.currentState }
  )
  .event("pay") { arguments in .pay(try charge(from: arguments)) }
  .namingStates { state in "\(type(of: state))".lowercased() }
  .data { payment in ["suspect": payment.isSuspect] }
}

package func fraudAdapter() -> some RuleAdapter {
  FunctionAdapter("Fraud") { input in
    let grades: [String: Float] = fraudChecks.evaluate(try charge(from: input))
    return Array(grades.keys)
  }
}

private func charge(from given: FSMArguments) throws -> Charge {
  try Charge(
    amount: given.amount,
    chargesToday: given.chargesToday,
    knownDevice: given.knownDevice,
    usualCountry: given.usualCountry
  )
}
