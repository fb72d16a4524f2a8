import FSMRunner
import Foundation

/// Finds specs for tests.
enum SpecLocator {
  /// A path from the root of the package that holds the calling file. With no package, it is from
  /// any folder above that file, or from the working folder.
  static func path(_ path: String, from caller: StaticString) -> String {
    guard !path.hasPrefix("/") else { return path }

    let workingFolder = ""
    let folders: [String] = folders(above: caller.description)
    let package: String? = folders.first { exists($0 + "Package.swift") }
    let roots: [String] = package.map { [$0] } ?? folders + [workingFolder]
    return firstThatExists(of: roots.map { SpecFiles.resolve(path, in: $0) })
  }

  /// A resource, which a build may have moved out of its folder to the top of the bundle.
  static func path(_ path: String, in bundle: Bundle) -> String {
    let resources: String = bundle.resourcePath ?? bundle.bundlePath
    let names: [String] = [path, SpecFiles.baseName(of: path)]
    return firstThatExists(of: names.map { SpecFiles.resolve($0, in: resources) })
  }

  /// The folders that hold a file, innermost first, each with a slash at its end.
  private static func folders(above file: String) -> [String] {
    var folders: [String] = [SpecFiles.folder(of: file)]
    while let last = folders.last, last.count > 1 {
      folders.append(SpecFiles.folder(of: String(last.dropLast())))
    }
    return folders
  }

  /// If none does, the first is the one for an error to name.
  private static func firstThatExists(of paths: [String]) -> String {
    paths.first(where: exists) ?? paths[0]
  }

  private static func exists(_ path: String) -> Bool {
    FileManager.default.fileExists(atPath: path)
  }
}
