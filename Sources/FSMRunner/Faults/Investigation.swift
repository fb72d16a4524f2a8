import FSMModel

/// What came of looking into a failure.
struct Investigation<Found> {
  /// The fault, which is the failure as it stands if the investigation was cut short.
  private(set) var fault: Found
  /// What cut it short, and must end the tests once the fault is noted.
  private(set) var halt: Finding?

  /// - Throws: A breach of the protocol that the first restart shows. The failure then means
  ///   nothing. After that restart it is believed, whatever happens.
  init(
    of unexamined: Found,
    restart: () throws(Finding) -> Void,
    examine: () async throws(Finding) -> Found
  ) async throws(Finding) {
    fault = unexamined
    do {
      try restart()
    } catch {
      guard error.code == .interrupted else { throw error }
    }

    do {
      fault = try await examine()
    } catch {
      halt = error
    }
  }
}
