/// What a view would hold: it has to be able to hold any state.
package struct AccountModel {
  package private(set) var machine: Account.Machine = .init()
  private let perform: (Account.Output) -> Void

  package init(perform: @escaping (Account.Output) -> Void) {
    self.perform = perform
  }

  package var title: String {
    switch machine.typed {
    case .signedOut: "Sign in"
    case .askingForCode(let asking): "Enter the code (attempt \(asking.attempts + 1) of 3)"
    case .browsing(let browsing): "\(browsing.basket.count) in the basket"
    case .paying: "Pay"
    }
  }

  @discardableResult
  package mutating func handle(_ event: Account.Event) -> Bool {
    let isAccepted: Bool = machine.send(event)
    machine.outputs.forEach(perform)
    return isAccepted
  }
}
