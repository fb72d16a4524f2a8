@_exported import FSMModel

/// The bridge between a spec and the code that implements it. Conform to `MachineAdapter` or `RuleAdapter`.
public protocol FSMAdapter: Sendable {
  /// The name of the machine or rule set in the spec.
  var name: String { get }
}

/// An adapter whose closures belong to an actor. Running there saves two hops on every event.
protocol IsolatedAdapter {
  var home: Home { get }
}

/// The adapter, rather than the implementation, cannot do what was asked of it.
struct AdapterMisuse: Error, CustomStringConvertible {
  let description: String
}
