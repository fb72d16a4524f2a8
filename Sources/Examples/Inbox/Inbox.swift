/// A screen of messages, as a reducer that changes its state in place and returns an effect.
package enum Inbox {
  package struct State {
    package var messages: [Int] = []
    package var isLoading: Bool = false
    package var error: String?

    package init() {}
  }

  package enum Failure: Error {
    case offline
  }

  package enum Action {
    case refresh, dismissError
    case response(Result<[Int], Failure>)
  }

  package enum Effect {
    case none, fetch
    case scroll(to: Int)
  }

  package static func reduce(_ state: inout State, _ action: Action) -> Effect {
    switch action {
    case .refresh where !state.isLoading:
      state.isLoading = true
      state.error = nil
      return .fetch

    case .response(.success(let messages)) where state.isLoading:
      state.isLoading = false
      state.messages = messages
      return messages.first.map(Effect.scroll) ?? .none

    case .response(.failure) where state.isLoading:
      state.isLoading = false
      state.error = "You are offline."
      return .none

    case .dismissError:
      state.error = nil
      return .none

    case .refresh, .response:
      return .none
    }
  }
}
