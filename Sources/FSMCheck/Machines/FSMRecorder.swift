import Foundation

/// Takes down what a machine tells its callbacks, from any thread.
public final class FSMRecorder: @unchecked Sendable {
  struct Notes {
    var outputs: [FSMSignal] = []
    var entered: [Any]?
    var wasRejected: Bool = false
  }

  private let lock: NSLock = .init()
  private var notes: Notes = .init()

  init() {}

  /// Notes an output, named by its case or type. An array is several outputs, and `nil` is none.
  public func emit(_ output: Any?) {
    let signals: [FSMSignal] = output.map(Reflection.signals) ?? []
    lock.withLock { notes.outputs += signals }
  }

  /// Notes that a state was entered, so that those passed through are checked too.
  public func entered(_ state: Any) {
    lock.withLock { notes.entered = (notes.entered ?? []) + [state] }
  }

  /// Notes that the event being sent was rejected.
  public func reject() {
    lock.withLock { notes.wasRejected = true }
  }

  func takeRejection() -> Bool {
    lock.withLock {
      defer { notes.wasRejected = false }
      return notes.wasRejected
    }
  }

  func takeNotes() -> Notes {
    lock.withLock {
      defer { notes = Notes(entered: notes.entered.map { _ in [] }) }
      return notes
    }
  }
}
