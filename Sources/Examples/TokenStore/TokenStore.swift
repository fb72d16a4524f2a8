/// Hands out an access token that lasts an hour. Requests that arrive during a refresh share it.
package actor TokenStore<Time: Clock<Duration>> {
  package enum Status {
    case expired, refreshing, valid
  }

  private let lifetime: Duration = .seconds(3600)
  private let clock: Time

  private let refresh: @Sendable () async throws -> String
  private var current: (token: String, expiry: Time.Instant)?
  private var refreshing: Task<String, any Error>?

  package init(clock: Time, refresh: @escaping @Sendable () async throws -> String) {
    self.clock = clock
    self.refresh = refresh
  }

  package var status: Status {
    if refreshing != nil { return .refreshing }
    return validToken == nil ? .expired : .valid
  }

  package func token() async throws -> String {
    if let validToken { return validToken }

    let shared: Task<String, any Error> = refreshing ?? Task { try await renew() }
    refreshing = shared
    return try await shared.value
  }

  private var validToken: String? {
    guard let current, clock.now < current.expiry else { return nil }
    return current.token
  }

  private func renew() async throws -> String {
    defer { refreshing = nil }

    let token: String = try await refresh()
    current = (token, clock.now.advanced(by: lifetime))
    return token
  }
}
