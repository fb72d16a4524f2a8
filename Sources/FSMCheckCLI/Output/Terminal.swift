import FSMCheck
import FSMModel
import FSMReports
import Foundation

/// Standard output and standard error.
enum Terminal {
  /// Work that is over sooner than this shows no progress at all.
  private static let progressDelay: Duration = .milliseconds(500)
  private static let progressInterval: Duration = .milliseconds(200)
  /// A line that wrapped could not be written over.
  private static let progressWidth: Int = 70
  private static let eraseLine: String = "\r\u{1B}[K"

  nonisolated(unsafe) private static var nextProgress: ContinuousClock.Instant =
    .now + progressDelay
  nonisolated(unsafe) private static var isShowingProgress: Bool = false

  /// A variable's value, unless it is unset or empty.
  static func environment(_ name: String) -> String? {
    guard let value = ProcessInfo.processInfo.environment[name], !value.isEmpty else { return nil }
    return value
  }

  static func usesColor(_ stream: Int32) -> Bool {
    isInteractive(stream) && environment("NO_COLOR") == nil
  }

  static func write(_ text: String, to stream: Int32 = STDOUT_FILENO) throws(Finding) {
    if isShowingProgress {
      replaceProgress(with: "")
      isShowingProgress = false
    }

    // A reader such as `head` may stop early, but a full disk must not pass for success.
    guard writeAll(Array(text.utf8), to: stream) || errno == EPIPE else {
      throw Finding(.usage, "cannot write the output: \(String(cString: strerror(errno)))")
    }
  }

  /// Shows findings on standard error, for commands whose standard output is their result.
  static func report(_ findings: [Finding], sources: [String: String] = [:]) {
    let console = ConsoleReport(usesColor: usesColor(STDERR_FILENO))
    // If this fails, there is nowhere left to say so.
    try? write(console.text(findings, sources: sources), to: STDERR_FILENO)
  }

  /// Shows how long work is going, on one line that is written over.
  static func progress(_ text: String) {
    guard .now > nextProgress, isInteractive(STDERR_FILENO) else { return }

    nextProgress = .now + progressInterval
    isShowingProgress = true
    replaceProgress(with: Spelling.clipped(Spelling.printable(text), to: progressWidth) + "…")
  }

  private static func replaceProgress(with line: String) {
    _ = writeAll(Array((eraseLine + line).utf8), to: STDERR_FILENO)
  }

  private static func isInteractive(_ stream: Int32) -> Bool {
    isatty(stream) == 1 && environment("TERM") != "dumb"
  }
}
