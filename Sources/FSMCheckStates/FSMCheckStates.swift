import Foundation
import PackagePlugin

/// Generates typed states for the `.fsm` files of a target, and again whenever one changes.
///
/// The files are read as one run, so a machine in one may run a machine in another.
@main
struct FSMCheckStates: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let specs: [URL] = target.sourceModule?.sourceFiles.map(\.url).filter(\.isSpec) ?? []
    guard !specs.isEmpty else {
      Diagnostics.warning("\(target.name) has no .fsm file to generate states from")
      return []
    }

    let output: URL = context.pluginWorkDirectoryURL.appending(path: "GeneratedStates.swift")
    return [
      .buildCommand(
        displayName: "Generating the typed states of \(target.name)",
        executable: try context.tool(named: "FSMCheckGenerator").url,
        arguments: [output.path] + specs.map(\.path).sorted(),
        inputFiles: withImports(specs),
        outputFiles: [output]
      )
    ]
  }

  /// The specs, and the files that their machines come from.
  private func withImports(_ specs: [URL]) -> [URL] {
    var found: [URL] = []
    var unread: [URL] = specs
    while let file = unread.popLast()?.standardizedFileURL {
      // The generator reports a file that is missing, at the line that names it.
      guard !found.contains(file), FileManager.default.fileExists(atPath: file.path) else {
        continue
      }
      found.append(file)
      if file.isSpec { unread += imports(of: file) }
    }
    return found
  }

  /// A plugin cannot use our parser, so it looks for `from "path"`. To find too much does no harm.
  private func imports(of spec: URL) -> [URL] {
    let text = String(decoding: (try? Data(contentsOf: spec)) ?? Data(), as: UTF8.self)
    let paths: [Substring] = text.matches(of: #/from\s*#*"([^"\n]+)"/#).flatMap { match in
      [match.1, match.1.prefix { $0 != "#" }]
    }
    return paths.map { URL(filePath: String($0), relativeTo: spec.deletingLastPathComponent()) }
  }
}

extension URL {
  fileprivate var isSpec: Bool { pathExtension.lowercased() == "fsm" }
}
