/// Something that a check has to say.
package struct Finding: Error, Hashable, Sendable {
  package enum Code: String, Sendable, CaseIterable {
    case syntax, type, unsupported, adapter, usage
    case unknownName = "unknown-name"
    case tooLarge = "too-large"
    case scenario, requirement, overlap, mismatch, crash, timeout, nondeterminism, coverage
    case outOfRange = "out-of-range"
    case autoLoop = "auto-loop"
    case staleRun = "stale-run"
    case vacuous, partial, drawing
    case unreachableState = "unreachable-state"
    case deadTransition = "dead-transition"
    case deadEnd = "dead-end"
    case ruleGap = "rule-gap"
    case ruleShadowed = "rule-shadowed"
    case lossyImport = "lossy-import"
    case lossyExport = "lossy-export"
    case modelOnly = "model-only"
    case limit

    /// What this finding makes of a run. A warning leaves it passing.
    package var verdict: Verdict {
      switch self {
      case .syntax, .type, .unsupported, .adapter, .usage, .unknownName, .tooLarge: .invalid
      case .scenario, .requirement, .overlap, .mismatch, .crash, .timeout, .nondeterminism,
        .coverage, .outOfRange,
        .autoLoop, .staleRun:
        .failed
      case .vacuous, .partial, .drawing, .unreachableState, .deadTransition, .deadEnd, .ruleGap,
        .ruleShadowed,
        .lossyImport, .lossyExport, .modelOnly:
        .passed
      case .limit: .inconclusive
      }
    }
  }

  package var code: Code
  package var message: String
  package var position: SourcePosition?
  package var subject: String?
  /// The events that lead from a fresh start to the trouble.
  package var path: [FSMSignal]?
  /// The inputs on which a rule set goes wrong.
  package var inputs: [String: FSMValue]?
  /// The evidence and the way out, as lines to show under the message.
  package var detail: [String]

  package init(
    _ code: Code, _ message: String, at position: SourcePosition? = nil, subject: String? = nil,
    path: [FSMSignal]? = nil, inputs: [String: FSMValue]? = nil, detail: [String] = []
  ) {
    self.code = code
    self.message = message
    self.position = position
    self.subject = subject
    self.path = path
    self.inputs = inputs
    self.detail = detail
  }

  package init(_ error: any Error) {
    self = error as? Finding ?? Finding(.usage, String(describing: error))
  }

  package var isError: Bool { code.verdict != .passed }
  package var severity: String { isError ? "error" : "warning" }
}
