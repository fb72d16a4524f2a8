import Foundation

/// Takes down what a machine tells its callbacks, from any thread.
public final class FSMRecorder: @unchecked Sendable {
  /// What a machine has told since it was last observed.
  package struct Notes {
    package var outputs: [Signal] = []
    /// `nil` until a first state is noted, as until then there is no sign that any will be.
    var entered: [Any]?
    var wasRejected: Bool = false

    package func enteredStates<State>(as _: State.Type) throws -> [State]? {
      try entered?.map { value in
        guard let state = value as? State else {
          throw AdapterMisuse.enteredWrongType(given: type(of: value), wanted: State.self)
        }
        return state
      }
    }
  }

  /// Whether the machine was given this recorder. If not, its silence says nothing.
  private let isConnected: Bool
  /// Whether what sending returns is its outputs.
  private let takesResults: Bool
  private let lock: NSLock = .init()
  private var notes: Notes = .init()

  package init(isConnected: Bool, takesResults: Bool = false) {
    self.takesResults = takesResults
    self.isConnected = isConnected
  }

  /// Notes an output, named by its case or type. An array is several outputs, and `nil` is none.
  public func emit(_ output: Any?) {
    guard let output else { return }
    note(Reflection.signals(for: output))
  }

  /// Notes that a state was entered, so that those passed through are checked too.
  public func entered(_ state: Any) {
    lock.withLock { notes.entered = (notes.entered ?? []) + [state] }
  }

  /// Notes that the event being sent was rejected.
  public func reject() {
    lock.withLock { notes.wasRejected = true }
  }

  func note(_ outputs: [Signal]) {
    lock.withLock { notes.outputs += outputs }
  }

  /// Takes what sending returned, and says whether that means that the event was accepted.
  ///
  /// Only a `send` that is declared to return a `Bool` speaks of acceptance.
  package func acceptance<Result>(in result: Result) -> Bool? {
    guard !takesResults else {
      note(Reflection.outputs(returnedAs: result))
      return nil
    }
    guard Result.self == Bool.self || Result.self == Bool?.self else { return nil }
    return result as? Bool
  }

  /// Whether an event was rejected since this was last asked.
  package func takeRejection() -> Bool {
    guard isConnected else { return false }

    return lock.withLock {
      defer { notes.wasRejected = false }
      return notes.wasRejected
    }
  }

  /// Hands over the notes and starts afresh. There are none if the recorder is not connected.
  package func takeNotes() -> Notes? {
    guard isConnected else { return nil }

    return lock.withLock {
      let taken: Notes = notes
      notes = Notes(entered: taken.entered == nil ? nil : [])
      return taken
    }
  }
}
