@_exported import FSMModel

/// The bridge between a spec and the code that implements it.
///
/// Conform to `MachineAdapter` or `RuleAdapter`.
public protocol FSMAdapter: Sendable {
  /// The name of the machine or rule set in the spec.
  var name: String { get }
}
