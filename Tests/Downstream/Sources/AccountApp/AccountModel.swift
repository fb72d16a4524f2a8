/// What a view would hold. It can be in any state, and it runs the machine's timer and its call.
@MainActor
package final class AccountModel {
  package private(set) var machine: Account.Machine = .init()
  private var timer: Task<Void, Never>?
  private var payment: Task<Void, Never>?

  private let clock: any Clock<Duration>
  private let charge: @MainActor () async throws -> Void
  private let notify: (Account.Output) -> Void

  package init(
    clock: any Clock<Duration>,
    charge: @escaping @MainActor () async throws -> Void,
    notify: @escaping (Account.Output) -> Void
  ) {
    self.clock = clock
    self.charge = charge
    self.notify = notify
    machine.outputs.forEach(perform)
  }

  package var title: String {
    switch machine.typed {
    case .signedOut: "Sign in"
    case .askingForCode(let asking): "Enter the code (attempt \(asking.attempts + 1) of 3)"
    case .browsing(let browsing): "\(browsing.basket.count) in the basket"
    case .paying: "Paying"
    }
  }

  @discardableResult
  package func handle(_ event: Account.Event) -> Bool {
    let isAccepted: Bool = machine.send(event)
    machine.outputs.forEach(perform)
    return isAccepted
  }

  private func perform(_ output: Account.Output) {
    switch output {
    case .startAskingForCodeTimer(let delay):
      timer = sendingResult { [clock] in
        try? await clock.sleep(for: delay)
        return .askingForCodeTimerFired
      }
    case .charge:
      payment = sendingResult { [charge] in
        (try? await charge()) == nil ? .chargeFailure : .chargeSuccess
      }
    case .cancelAskingForCodeTimer: timer?.cancel()
    case .cancelCharge: payment?.cancel()
    case .sendCode, .thank, .startSync, .stopSync: notify(output)
    }
  }

  private func sendingResult(
    of work: @escaping @MainActor () async -> Account.Event
  ) -> Task<Void, Never> {
    Task {
      let event: Account.Event = await work()
      if !Task.isCancelled { handle(event) }
    }
  }
}
