import FSMCheck
import FSMModel
import FSMReports
import Foundation

/// Standard output and standard error.
enum Terminal {
  nonisolated(unsafe) private static var nextProgress: ContinuousClock.Instant =
    .now + .milliseconds(500)
  nonisolated(unsafe) private static var isShowingProgress: Bool = false

  static func environment(_ name: String) -> String? {
    ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
  }

  static func usesColor(_ stream: Int32) -> Bool {
    isInteractive(stream) && environment("NO_COLOR") == nil
  }

  static func write(_ text: String, to stream: Int32 = STDOUT_FILENO) throws(Finding) {
    if isShowingProgress { _ = writeAll(Array("\r\u{1B}[K".utf8), to: STDERR_FILENO) }
    isShowingProgress = false
    // A reader such as `head` may stop early, but a full disk must not pass for success.
    guard writeAll(Array(text.utf8), to: stream) || errno == EPIPE else {
      throw Finding(.usage, "cannot write the output: \(String(cString: strerror(errno)))")
    }
  }

  /// Shows findings on standard error, for commands whose standard output is their result.
  static func report(_ findings: [Finding], sources: [String: String] = [:]) {
    try? write(
      ConsoleReport(usesColor: usesColor(STDERR_FILENO)).text(findings, sources: sources),
      to: STDERR_FILENO)
  }

  /// Shows how long work is going, on one line that is written over.
  static func progress(_ text: String) {
    guard .now > nextProgress, isInteractive(STDERR_FILENO) else { return }
    (nextProgress, isShowingProgress) = (.now + .milliseconds(200), true)
    _ = writeAll(
      Array("\r\u{1B}[K\(Spelling.clipped(Spelling.printable(text), to: 70))…".utf8),
      to: STDERR_FILENO)
  }

  private static func isInteractive(_ stream: Int32) -> Bool {
    isatty(stream) == 1 && environment("TERM") != "dumb"
  }
}
