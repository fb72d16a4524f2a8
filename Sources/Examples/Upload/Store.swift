/// Work that a reducer asks for.
package enum Effect<Action> {
  /// Runs a task, in place of any with that id, and sends the action that it returns.
  case run(id: String, @MainActor () async throws -> Action)
  case cancel(id: String)
}

/// Holds a reducer's state, and runs its effects.
@MainActor package final class Store<State, Action> {
  package typealias Reducer = (inout State, Action) -> [Effect<Action>]

  package private(set) var state: State
  private let reduce: Reducer
  private var tasks: [String: Task<Void, Never>] = [:]

  package init(_ initial: State, reduce: @escaping Reducer) {
    self.state = initial
    self.reduce = reduce
  }

  package func send(_ action: Action) {
    for effect in reduce(&state, action) {
      switch effect {
      case .run(let id, let work):
        tasks[id]?.cancel()
        tasks[id] = Task {
          guard let action = try? await work(), !Task.isCancelled else { return }
          send(action)
        }
      case .cancel(let id):
        tasks[id]?.cancel()
      }
    }
  }
}
