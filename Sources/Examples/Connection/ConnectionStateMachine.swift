/// One HTTP connection, in the style of Swift's server libraries.
///
/// Its state is private. Each event is a method that returns what its caller is to do, and a call
/// that the caller should never make is a precondition failure.
package struct ConnectionStateMachine {
  package enum Action {
    case none, sendHead
    case succeed(Next)
    case fail
  }

  /// What becomes of the connection after a response.
  package enum Next {
    case keep, close
  }

  private enum State {
    case idle, waiting, closed
  }

  private var state: State = .idle

  package init() {}

  package var isIdle: Bool { state == .idle }
  package var isWaiting: Bool { state == .waiting }

  package mutating func request() -> Action {
    precondition(isIdle, "a request on a connection that is not idle")
    state = .waiting
    return .sendHead
  }

  package mutating func response(keepAlive: Bool) -> Action {
    precondition(isWaiting, "a response that nobody asked for")
    state = keepAlive ? .idle : .closed
    return .succeed(keepAlive ? .keep : .close)
  }

  package mutating func disconnect() -> Action {
    defer { state = .closed }
    return isWaiting ? .fail : .none
  }
}
