import FSMCheck
import Foundation

/// How far a simulation takes over the runtime.
package enum ControlRoute: Sendable {
  /// Every hop is scheduled, and the system's clocks and sleeps are virtual too.
  case exact
  /// Only the runtime's hooks are used, so only `world.clock` is virtual.
  case hooks

  /// The routes to try, the best first.
  static func candidates() throws -> [ControlRoute] {
    switch ProcessInfo.processInfo.environment["FSMCHECK_SIMULATION"] ?? "" {
    case "":
      return ExactPool.isAvailable ? [.exact, .hooks] : [.hooks]
    case "hooks":
      return [.hooks]
    case let other:
      throw AdapterMisuse.outOfControl(
        "FSMCHECK_SIMULATION is \(Spelling.cited(other)), but it can only be 'hooks'")
    }
  }
}
