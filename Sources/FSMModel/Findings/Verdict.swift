/// How a run or a part of one ended. A worse verdict is greater.
package enum Verdict: String, Sendable, Comparable {
  case passed, inconclusive, failed, invalid

  package init(of findings: [Finding], strict: Bool = false) {
    self = findings.map { strict && !$0.isError ? .failed : $0.code.verdict }.max() ?? .passed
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
    let order: [Verdict] = [.passed, .inconclusive, .failed, .invalid]
    return order.drop { $0 != left }.dropFirst().contains(right)
  }
}
