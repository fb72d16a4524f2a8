/// Sends a file, and gives up after thirty seconds. It is a reducer, whose effects a store runs.
package struct Upload {
  package enum State {
    case idle, sending, sent, failed
  }

  package enum Action {
    case start, cancel
    case finished(hasSucceeded: Bool)
  }

  private let clock: any Clock<Duration>
  private let put: @MainActor () async throws -> Void

  package init(clock: any Clock<Duration>, put: @escaping @MainActor () async throws -> Void) {
    self.clock = clock
    self.put = put
  }

  package func reduce(_ state: inout State, _ action: Action) -> [Effect<Action>] {
    switch (state, action) {
    case (.idle, .start), (.failed, .start):
      state = .sending
      return [.run(id: "transfer", transfer), .run(id: "deadline", deadline)]

    case (.sending, .finished(let hasSucceeded)):
      state = hasSucceeded ? .sent : .failed
      return [.cancel(id: "transfer"), .cancel(id: "deadline")]

    case (.sending, .cancel):
      state = .idle
      return [.cancel(id: "transfer"), .cancel(id: "deadline")]

    default:
      return []
    }
  }

  @MainActor private func transfer() async -> Action {
    .finished(hasSucceeded: (try? await put()) != nil)
  }

  @MainActor private func deadline() async throws -> Action {
    try await clock.sleep(for: .seconds(30))
    return .finished(hasSucceeded: false)
  }
}
