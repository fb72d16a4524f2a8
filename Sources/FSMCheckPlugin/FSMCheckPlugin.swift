import Foundation
import PackagePlugin

/// `swift package fsmcheck [--host NAME] [ARGUMENTS]`: builds the package's adapter host, and checks its specs against it.
@main
struct FSMCheckPlugin: CommandPlugin {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private static let otherCommands: Set<String> = [
    "graph", "generate", "diff", "convert", "serve", "fmt", "init", "completions", "help",
  ]

  func performCommand(context: PluginContext, arguments: [String]) throws {
    var extractor = ArgumentExtractor(arguments)
    let named: String? = extractor.extractOption(named: "host").last
    var words: [String] = extractor.remainingArguments
    func has(_ flags: String...) -> Bool {
      words.contains { flags.contains(String($0.prefix { $0 != "=" })) }
    }

    if !Self.otherCommands.contains(words.first ?? ""), !has("--help", "-h", "--version") {
      if words.first?.hasPrefix("-") ?? true { words.insert("specs", at: 0) }
      if words == ["check"] { words.append("specs") }
      if !has("--adapter", "--runs", "--model-only") {
        words += [
          "--adapter",
          "'"
            + (try buildHost(named: named, in: context.package)).replacingOccurrences(
              of: "'", with: #"'\''"#) + "'",
        ]
      }
      // Where SwiftPM sandboxes plugins, the package is read-only unless the user says otherwise.
      if words.first != "discover", !has("--out"),
        !FileManager.default.isWritableFile(atPath: context.package.directoryURL.path)
      {
        words += ["--out", context.pluginWorkDirectoryURL.path]
      }
    }
    let process = Process()
    process.executableURL = try
      ((try? context.tool(named: "fsmcheck")) ?? context.tool(named: "FSMCheckMain")).url
    (process.arguments, process.currentDirectoryURL) = (words, context.package.directoryURL)
    try process.run()
    process.waitUntilExit()
    if process.terminationStatus != 0 {
      throw Failure(description: "fsmcheck exited with status \(process.terminationStatus)")
    }
  }

  /// Builds the executable of this name, or else the only one that uses the adapter library. Returns its path.
  private func buildHost(named name: String?, in package: Package) throws -> String {
    let hosts: [ExecutableProduct] = package.products(ofType: ExecutableProduct.self).filter {
      product in
      name.map { $0 == product.name }
        ?? product.mainTarget.recursiveTargetDependencies.contains { $0.name == "FSMCheck" }
    }
    guard hosts.count == 1 else {
      let advice: String =
        hosts.isEmpty
        ? "'swift package fsmcheck init' shows how to add one"
        : "choose with --host: " + hosts.map(\.name).joined(separator: ", ")
      throw Failure(
        description:
          "this package has \(hosts.count) adapter hosts\(name.map { " named \($0)" } ?? ""); \(advice)"
      )
    }
    let result: PackageManager.BuildResult = try packageManager.build(
      .product(hosts[0].name), parameters: PackageManager.BuildParameters())
    guard result.succeeded,
      let built = result.builtArtifacts.first(where: {
        $0.kind == .executable && $0.url.lastPathComponent == hosts[0].name
      })
    else {
      throw Failure(description: "\(hosts[0].name) did not build:\n\(result.logText)")
    }
    return built.url.path
  }
}
