import FSMCheck
import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Shows a run on the console, and under GitHub Actions as annotations and a step summary too.
enum GitHubActions {
  private static let newFileMode: mode_t = 0o666

  static func show(_ result: RunResult, console: String) throws(Finding) {
    guard Terminal.environment("GITHUB_ACTIONS") == "true" else {
      return try Terminal.write(console)
    }

    try Terminal.write(GitHubAnnotations.text(result, console: console) { pathInWorkspace($0) })
    if let file = Terminal.environment("GITHUB_STEP_SUMMARY") {
      try append(MarkdownReport.text(result) + "\n", toSummary: file)
    }
  }

  /// An annotation is shown beside its line only if its path is from the repository's root.
  private static func pathInWorkspace(_ file: String) -> String {
    let root: String = SpecFiles.identity(of: Terminal.environment("GITHUB_WORKSPACE") ?? ".") + "/"
    let absolute: String = SpecFiles.identity(of: file)
    return absolute.hasPrefix(root) ? String(absolute.dropFirst(root.count)) : file
  }

  private static func append(_ text: String, toSummary file: String) throws(Finding) {
    let descriptor: Int32 = open(file, O_WRONLY | O_APPEND | O_CREAT, newFileMode)
    defer { close(descriptor) }

    if !writeAll(Array(text.utf8), to: descriptor) {
      try Terminal.write("fsmcheck: cannot add to the step summary\n", to: STDERR_FILENO)
    }
  }
}
