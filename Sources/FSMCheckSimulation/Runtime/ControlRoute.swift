import Foundation

/// How far a simulation takes over the runtime.
package enum ControlRoute: Sendable {
  /// Every hop is scheduled, and the system's clocks and sleeps are virtual too.
  case exact
  /// Only the runtime's hooks are used, so only `world.clock` is virtual.
  case hooks

  /// The routes to try, the best first.
  static var candidates: [ControlRoute] {
    let wantsHooks: Bool = ProcessInfo.processInfo.environment["FSMCHECK_SIMULATION"] == "hooks"
    return wantsHooks || !ExactPool.isAvailable ? [.hooks] : [.exact, .hooks]
  }
}
