/// A payment to be made, with what the fraud checks know of it.
package struct Charge: Priced {
  package let amount: Int
  package let chargesToday: Int
  package let knownDevice: Bool
  package let usualCountry: Bool

  package init(amount: Int, chargesToday: Int, knownDevice: Bool, usualCountry: Bool) {
    self.amount = amount
    self.chargesToday = chargesToday
    self.knownDevice = knownDevice
    self.usualCountry = usualCountry
  }
}

/// A charge is suspect if any of these asserts its fact.
package let fraudChecks: FactSystem<Charge> = .init([
  .overLimit,
  FactRule("tooFrequent") { charge, _ in charge.chargesToday >= 5 },
  FactRule("unknownDevice") { charge, _ in !charge.knownDevice },
  FactRule("unusualLocation") { charge, _ in !charge.usualCountry },
])

/// A payment with a class for each state.
///
/// Entering `Init` runs the fraud checks, and moves on by itself.
package final class Payment {
  final class Idle: ClassState {
    override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Init.self }
  }

  final class Init: ClassState {
    var check: () -> Bool = { true }
    private(set) var isSuspect: Bool = false

    override func isValidNextState(_ next: ClassState.Type) -> Bool {
      next == Pending.self || next == Failed.self
    }

    override func didEnter(from previous: ClassState?) {
      isSuspect = check()
      machine?.enter(isSuspect ? Failed.self : Pending.self)
    }
  }

  final class Pending: ClassState {
    override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Settled.self }
  }

  final class Failed: ClassState {}
  final class Settled: ClassState {}

  package enum Command {
    case pay(Charge)
    case settle
  }

  package let machine: ClassStateMachine = .init(states: [
    Idle(), Init(), Pending(), Failed(), Settled(),
  ])
  private let checks: FactSystem<Charge>

  package init(checks: FactSystem<Charge> = fraudChecks, observer: ((ClassState) -> Void)? = nil) {
    self.checks = checks
    machine.observer = observer
    machine.enter(Idle.self)
  }

  package var isSuspect: Bool { machine.state(Init.self)?.isSuspect ?? false }

  package func perform(_ command: Command) -> Bool {
    switch command {
    case .pay(let charge):
      machine.state(Init.self)?.check = { [checks] in !checks.evaluate(charge).isEmpty }
      return machine.enter(Init.self)
    case .settle:
      return machine.enter(Settled.self)
    }
  }
}
