extension Finding {
  /// The kind of a finding. Its raw value is what reports and run records hold.
  package enum Code: String, Sendable, CaseIterable {
    case syntax
    case type
    case unsupported
    case adapter
    case usage
    case unknownName = "unknown-name"
    case tooLarge = "too-large"

    case scenario
    case requirement
    case overlap
    case mismatch
    case crash
    case timeout
    case nondeterminism
    case race
    case coverage
    case outOfRange = "out-of-range"
    case autoLoop = "auto-loop"
    case staleRun = "stale-run"

    case vacuous
    case sampled
    case notCompared = "not-compared"
    case notTaken = "not-taken"
    case partial
    case drawing
    case base

    case unreachableState = "unreachable-state"
    case deadTransition = "dead-transition"
    case deadEnd = "dead-end"
    case ruleGap = "rule-gap"
    case ruleShadowed = "rule-shadowed"
    case lossyImport = "lossy-import"
    case lossyExport = "lossy-export"
    case modelOnly = "model-only"
    case adapterExit = "adapter-exit"

    case limit
    case interrupted

    /// What this finding makes of a run. A warning leaves it passing.
    package var verdict: Verdict {
      switch self {
      case .syntax, .type, .unsupported, .adapter, .usage, .unknownName, .tooLarge:
        .invalid
      case .scenario, .requirement, .overlap, .mismatch, .crash, .timeout, .nondeterminism, .race,
        .coverage, .outOfRange, .autoLoop, .staleRun:
        .failed
      case .vacuous, .sampled, .notCompared, .notTaken, .partial, .drawing, .base,
        .unreachableState,
        .deadTransition, .deadEnd, .ruleGap,
        .ruleShadowed, .lossyImport, .lossyExport, .modelOnly, .adapterExit:
        .passed
      case .limit, .interrupted:
        .inconclusive
      }
    }
  }
}
