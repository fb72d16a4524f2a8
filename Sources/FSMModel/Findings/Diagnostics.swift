/// Collects findings while input is read, so that all of a file's errors are reported at once.
package final class Diagnostics {
  package private(set) var findings: [Finding] = []
  package private(set) var errorCount: Int = 0
  private var seen: Set<Finding> = []

  package init() {}

  /// Whether so much is wrong that reading on would only bury the first errors.
  package var isFull: Bool { errorCount >= Limits.errors }

  /// Keeps a finding, unless it is a repeat or there is no more room.
  package func add(_ finding: Finding) {
    guard !isFull, seen.insert(finding).inserted else { return }

    findings.append(finding)
    if finding.isError {
      errorCount += 1
    }
    if isFull {
      let message = "stopped after \(Limits.errors) errors; mend these and run again"
      findings.append(Finding(.tooLarge, message))
    }
  }

  package func add(_ code: Finding.Code, _ message: String, at position: SourcePosition?) {
    add(Finding(code, message, at: position))
  }

  /// Runs `work`, and keeps what it throws.
  @discardableResult
  package func attempt<Result>(_ work: () throws -> Result) -> Result? {
    guard !isFull else { return nil }

    do {
      return try work()
    } catch {
      add(Finding(error))
      return nil
    }
  }
}
