/// Keeps a socket open. After each failure it waits twice as long, up to eight seconds.
@MainActor package final class Reconnector {
  package enum Status {
    case offline, connecting, online, waiting
  }

  package enum Event: CaseIterable {
    case start, drop, stop
  }

  package private(set) var status: Status = .offline
  package private(set) var delay: Int = 1

  private let clock: any Clock<Duration>
  private let connect: () async throws -> Void
  private var attempts: Task<Void, any Error>?

  package init(clock: any Clock<Duration>, connect: @escaping () async throws -> Void) {
    self.clock = clock
    self.connect = connect
  }

  package func handle(_ event: Event) {
    switch (status, event) {
    case (.offline, .start):
      status = .connecting
      attempts = Task { try await keepTrying() }

    case (.online, .drop):
      status = .waiting
      attempts = Task { try await keepTrying() }

    case (_, .stop):
      attempts?.cancel()
      status = .offline
      delay = 1

    default:
      break
    }
  }

  private func keepTrying() async throws {
    while status != .online {
      try Task.checkCancellation()
      if status == .waiting { try await backOff() }

      let hasConnected: Bool = (try? await connect()) != nil
      try Task.checkCancellation()
      status = hasConnected ? .online : .waiting
    }
    delay = 1
  }

  private func backOff() async throws {
    try await clock.sleep(for: .seconds(delay))
    try Task.checkCancellation()
    delay = min(8, delay * 2)
    status = .connecting
  }
}
