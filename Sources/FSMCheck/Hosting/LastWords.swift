import Foundation

/// Lets parts of this process write something down when it traps, before it ends as it would have.
///
/// A signal handler can reach only globals, so they are in plain memory.
package enum LastWords {
  package typealias Speaker = @convention(c) () -> Void

  private static let signals: [Int32] = [SIGILL, SIGTRAP, SIGABRT]
  /// The journals and the host.
  private static let mostSpeakers: Int = 2
  private static let lock: NSLock = .init()

  nonisolated(unsafe) private static let speakers: UnsafeMutableBufferPointer<Speaker?> = {
    let speakers: UnsafeMutableBufferPointer<Speaker?> = .allocate(capacity: mostSpeakers)
    speakers.initialize(repeating: nil)
    return speakers
  }()

  /// What handled each signal before, by its number. First use installs the handlers.
  nonisolated(unsafe) private static let earlierActions: UnsafeMutablePointer<sigaction> = {
    let actions: UnsafeMutablePointer<sigaction> = .allocate(capacity: Int(NSIG))
    for number in signals {
      sigaction(number, nil, actions + Int(number))
      signal(number) { LastWords.handle($0) }
    }
    return actions
  }()

  package static func add(_ speaker: Speaker) {
    lock.withLock {
      guard let free = speakers.firstIndex(where: { $0 == nil }) else {
        preconditionFailure("there is room for only \(mostSpeakers) speakers")
      }
      speakers[free] = speaker
      _ = earlierActions
    }
  }

  /// Lets them speak and stands aside, so that the signal comes again for whoever handled it before.
  private static func handle(_ number: Int32) {
    for speaker in speakers {
      speaker?()
    }
    sigaction(number, earlierActions + Int(number), nil)
    raise(number)
  }
}
