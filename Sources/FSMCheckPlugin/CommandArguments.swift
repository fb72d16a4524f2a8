import Foundation

/// The arguments for `fsmcheck`, to which the plugin adds what the user left out.
struct CommandArguments {
  private static let defaultSpecFolder: String = "specs"
  private static let commandsWithoutAdapter: Set<String> = [
    "graph", "generate", "diff", "convert", "serve", "fmt", "init", "completions", "help",
  ]

  private(set) var words: [String]

  var isCheckOrDiscovery: Bool {
    if let first = words.first, Self.commandsWithoutAdapter.contains(first) { return false }
    return !hasAny(of: "--help", "-h", "--version")
  }

  var needsAdapter: Bool {
    !hasAny(of: "--adapter", "--runs", "--model-only")
  }

  var usesDefaultReportFolder: Bool {
    words.first != "discover" && !hasAny(of: "--out")
  }

  mutating func addDefaultSpecFolder() {
    if words.isEmpty || words[0].hasPrefix("-") {
      words.insert(Self.defaultSpecFolder, at: 0)
    } else if words == ["check"] {
      words.append(Self.defaultSpecFolder)
    }
  }

  /// `--adapter` is split into words as a shell would, so the path is quoted.
  mutating func addAdapter(at executable: URL) {
    let escaped: String = executable.path.replacingOccurrences(of: "'", with: #"'\''"#)
    words += ["--adapter", "'\(escaped)'"]
  }

  mutating func addReportFolder(_ folder: URL) {
    words += ["--out", folder.path]
  }

  /// Whether one of these options is given, alone or as `--option=value`.
  private func hasAny(of options: String...) -> Bool {
    words.contains { word in
      let option = String(word.prefix { $0 != "=" })
      return options.contains(option)
    }
  }
}
