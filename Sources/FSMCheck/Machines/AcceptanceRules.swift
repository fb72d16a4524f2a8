/// Decides whether an event was accepted, from what happened while it was sent.
///
/// Both ways of sending ask this, so they cannot disagree. It is not generic, which keeps it fast;
/// sink states need the machine's types, and are left to the adapter.
package struct AcceptanceRules {
  /// Whether the adapter was told of any way in which the machine rejects.
  private var hasDeclaredWay: Bool = false
  private var rejectsSilently: Bool = false
  /// Each says whether an error is a rejection.
  private var errorTests: [(any Error) -> Bool] = []

  package init() {}

  package mutating func add<State>(_ rejection: FSMRejection<State>) {
    hasDeclaredWay = true
    switch rejection.way {
    case .silently:
      rejectsSilently = true
    case .byThrowing(let isRejection):
      errorTests.append(isRejection)
    case .byCallback, .byEntering:
      // The recorder's `reject()` counts whether or not it is declared.
      break
    }
  }

  /// What sending has answered by throwing: `false` for a rejection. Any other error is rethrown.
  package func answer(forThrown error: any Error) throws -> Bool {
    guard errorTests.contains(where: { isRejection in isRejection(error) }) else { throw error }
    return false
  }

  /// Whether the event was accepted, or `nil` if there is no telling.
  package func acceptance(answer: Bool?, recorder: FSMRecorder) -> Bool? {
    if recorder.takeRejection() || answer == false { return false }
    if rejectsSilently { return nil }
    return hasDeclaredWay ? true : answer
  }
}
