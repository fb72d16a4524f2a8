import FSMModel

/// One of the things that `fsmcheck` can be asked to do.
protocol Command: SendableMetatype {
  static var name: String { get }
  /// What follows the name.
  static var usage: String { get }
  static var summary: String { get }
  static var options: [Option] { get }
  static var operandCount: ClosedRange<Int> { get }

  /// A finding that is thrown is shown, and its verdict is the command's.
  static func run(_ arguments: Arguments) async throws -> Verdict
}

/// Thrown when a command has shown why it cannot go on.
struct AlreadyReported: Error {}
