import FSMModel

extension AdapterPool {
  private static let buildLinesShown: Int = 30

  /// The adapter that the options name, if they do, after the command that builds it has run.
  ///
  /// - Parameter folders: Where each command is to run, if it came from a settings file.
  convenience init?(_ arguments: Arguments, folders: [Option: String] = [:]) throws(Finding) {
    guard let adapter = arguments[.adapter] else { return nil }
    if let build = arguments[.build] {
      try Self.build(with: build, in: folders[.build])
    }

    self.init(
      try ShellWords.split(adapter),
      in: folders[.adapter],
      jobs: arguments.whole(.jobs) ?? 1,
      timeout: arguments.number(.timeout))
  }

  private static func build(with command: String, in folder: String?) throws(Finding) {
    Terminal.progress(command)
    let child = try ChildProcess(ShellWords.split(command), in: folder)

    // With no time limit, only an interrupt leaves no result. The run then says so itself.
    guard let (output, errors) = child.finish(), !child.succeeded else { return }

    let log: [Substring] = (String(decoding: output, as: UTF8.self) + errors).split(separator: "\n")
    throw Finding(
      .adapter, "the build, \(Spelling.cited(command)), \(child.ending)",
      detail: log.suffix(buildLinesShown).map {
        Spelling.clipped(String($0), to: AdapterLog.longestLine)
      })
  }
}
