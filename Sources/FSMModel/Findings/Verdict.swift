/// How a run or a part of one ended. A worse verdict is greater.
package enum Verdict: String, Sendable, Comparable {
  case passed, inconclusive, failed, invalid

  /// The worst that the findings make of a run. If it is `strict`, a warning fails it.
  package init(of findings: [Finding], strict: Bool = false) {
    let ofWarning: Verdict = strict ? .failed : .passed
    let verdicts: [Verdict] = findings.map { $0.isError ? $0.code.verdict : ofWarning }
    self = verdicts.max() ?? .passed
  }

  package var exitCode: Int32 {
    switch self {
    case .passed: 0
    case .failed: 1
    case .invalid: 2
    case .inconclusive: 3
    }
  }

  package static func < (left: Verdict, right: Verdict) -> Bool {
    left.rank < right.rank
  }

  private var rank: Int {
    switch self {
    case .passed: 0
    case .inconclusive: 1
    case .failed: 2
    case .invalid: 3
    }
  }
}
