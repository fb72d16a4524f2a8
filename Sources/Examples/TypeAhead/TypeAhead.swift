import Observation

/// A search field that looks its text up once the typing has paused.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable package final class TypeAhead {
  package enum Phase {
    case idle, typing, loading, loaded, failed
  }

  package private(set) var phase: Phase = .idle
  package private(set) var results: [String] = []

  private let clock: any Clock<Duration>
  private let lookUp: (String) async throws -> [String]
  @ObservationIgnored private var search: Task<Void, Never>?

  package init(clock: any Clock<Duration>, lookUp: @escaping (String) async throws -> [String]) {
    self.clock = clock
    self.lookUp = lookUp
  }

  package func type(_ text: String) {
    search?.cancel()
    phase = text.isEmpty ? .idle : .typing
    search = text.isEmpty ? nil : Task { await searchAfterAPause(for: text) }
  }

  private func searchAfterAPause(for text: String) async {
    do {
      try await clock.sleep(for: .milliseconds(300))
      try Task.checkCancellation()
      phase = .loading

      let found: [String] = try await lookUp(text)
      try Task.checkCancellation()
      results = found
      phase = .loaded
    } catch {
      if !Task.isCancelled { phase = .failed }
    }
  }
}
