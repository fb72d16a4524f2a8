/// Something that a check has to say.
package struct Finding: Error, Hashable, Sendable {
  package var code: Code
  /// For people to read. Nothing may depend on its wording.
  package var message: String
  package var position: SourcePosition?
  package var subject: String?
  /// The events that lead from a fresh start to the trouble.
  package var path: [Signal]?
  /// The inputs on which a rule set goes wrong.
  package var inputs: [String: Value]?
  /// The evidence and the way out, as lines to show under the message.
  package var detail: [String]
  /// The name at `position` that nothing declares, if that is the trouble.
  package internal(set) var unknownName: String?

  package init(
    _ code: Code,
    _ message: String,
    at position: SourcePosition? = nil,
    subject: String? = nil,
    path: [Signal]? = nil,
    inputs: [String: Value]? = nil,
    detail: [String] = []
  ) {
    self.code = code
    self.message = message
    self.position = position
    self.subject = subject
    self.path = path
    self.inputs = inputs
    self.detail = detail
  }

  /// The finding that was thrown. Any other error is a fault of usage.
  package init(_ error: any Error) {
    self = error as? Finding ?? Finding(.usage, String(describing: error))
  }

  package var isError: Bool { code.verdict != .passed }
  package var severity: String { isError ? "error" : "warning" }
}
