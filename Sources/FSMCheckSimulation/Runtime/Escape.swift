import CSimulation
import FSMCheck

/// A reason why a simulation cannot answer for what the code does.
struct Escape: Error {
  enum Way {
    case queue
    case thread
    case timer
    case blockingSleep
    case mainQueueSync
    /// The code was heard from outside the simulation, and how it got there was not seen.
    case stray
    case noHooks
  }

  let way: Way
  let route: ControlRoute

  /// - Parameter occasion: Such as "on 'push'".
  func misuse(_ occasion: String) -> AdapterMisuse {
    .outOfControl("\(occasion), \(cause); \(remedy)")
  }

  private var cause: String {
    switch way {
    case .queue: "work escaped the simulation to a dispatch queue, group or source"
    case .thread: "work escaped the simulation to a real thread that the code started"
    case .timer: "work escaped the simulation to a real timer"
    case .blockingSleep: "the code blocked its thread with a sleep, which cannot be simulated"
    case .mainQueueSync: "the code blocked its thread on the main queue, which cannot be simulated"
    case .stray: "work escaped the simulation, and came back from a real thread"
    case .noHooks: "the runtime's hooks are missing, or are in use by a simulation round this one"
    }
  }

  private var remedy: String {
    switch way {
    case .queue, .thread, .stray:
      "use a task or an actor there, or pass in a stand-in that awaits world.call"
    case .timer, .blockingSleep:
      route == .exact
        ? "await Task.sleep or world.clock in its place"
        : "sleep on world.clock, as no other clock is virtual here"
    case .mainQueueSync:
      "await MainActor.run in its place"
    case .noHooks:
      SelfTest.remedy
    }
  }
}

extension Escape.Way {
  init?(_ exit: FSMExit) {
    switch exit {
    case .none: return nil
    case .queue: self = .queue
    case .thread: self = .thread
    case .timer: self = .timer
    case .blockingSleep: self = .blockingSleep
    case .mainQueueSync: self = .mainQueueSync
    }
  }
}
