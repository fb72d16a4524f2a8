import Foundation
import PackagePlugin

/// `swift package fsmcheck [--host NAME] [ARGUMENTS]`: builds the package's adapter host, and
/// checks its specs against it.
@main
struct FSMCheckPlugin: CommandPlugin {
  func performCommand(context: PluginContext, arguments: [String]) throws {
    var extractor = ArgumentExtractor(arguments)
    let hostName: String? = extractor.extractOption(named: "host").last
    var command = CommandArguments(words: extractor.remainingArguments)

    if command.isCheckOrDiscovery {
      command.addDefaultSpecFolder()

      if command.needsAdapter {
        let host: ExecutableProduct = try findHost(named: hostName, in: context.package)
        command.addAdapter(at: try build(host))
      }

      // Where SwiftPM sandboxes plugins, the package is read-only unless the user says otherwise.
      let packagePath: String = context.package.directoryURL.path
      if command.usesDefaultReportFolder, !FileManager.default.isWritableFile(atPath: packagePath) {
        command.addReportFolder(context.pluginWorkDirectoryURL)
      }
    }

    try run(command, in: context)
  }

  /// The executable of this name, or else the only one that uses the adapter library.
  private func findHost(named name: String?, in package: Package) throws -> ExecutableProduct {
    let hosts: [ExecutableProduct] = package.products(ofType: ExecutableProduct.self).filter {
      product in
      if let name { return product.name == name }
      return product.mainTarget.recursiveTargetDependencies.contains { $0.name == "FSMCheck" }
    }

    guard hosts.count == 1 else {
      throw PluginFailure.noSingleHost(found: hosts.map(\.name), wanted: name)
    }
    return hosts[0]
  }

  private func build(_ host: ExecutableProduct) throws -> URL {
    let result = try packageManager.build(.product(host.name), parameters: .init())
    let executable = result.builtArtifacts.first { artifact in
      artifact.kind == .executable && artifact.url.lastPathComponent == host.name
    }

    guard result.succeeded, let executable else {
      throw PluginFailure.buildFailed(host: host.name, log: result.logText)
    }
    return executable.url
  }

  private func run(_ command: CommandArguments, in context: PluginContext) throws {
    // SwiftPM may know the command by its product's name or by its target's.
    let tool: PluginContext.Tool =
      try (try? context.tool(named: "fsmcheck")) ?? context.tool(named: "FSMCheckMain")

    let process = Process()
    process.executableURL = tool.url
    process.arguments = command.words
    process.currentDirectoryURL = context.package.directoryURL
    try process.run()
    process.waitUntilExit()

    guard process.terminationStatus == 0 else {
      throw PluginFailure.commandFailed(status: process.terminationStatus)
    }
  }
}
