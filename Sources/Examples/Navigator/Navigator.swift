/// The stack of screens of a shop. Nothing may cover the checkout.
package struct Navigator {
  package enum Route: Equatable {
    case product(id: Int)
    case reviews, checkout
  }

  package enum Intent {
    case push(Route)
    case back
    case openLink(id: Int)
  }

  package var path: [Route] = []

  package init() {}

  package mutating func handle(_ intent: Intent) {
    switch intent {
    case .push(let route):
      if canPush(route) { path.append(route) }
    case .back:
      _ = path.popLast()
    case .openLink(let id):
      path = [.product(id: id)]
    }
  }

  private func canPush(_ route: Route) -> Bool {
    switch (path.last, route) {
    case (.checkout, _): false
    case (_, .product), (.product, _): true
    default: false
    }
  }
}
