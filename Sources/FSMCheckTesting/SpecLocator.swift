import FSMRunner
import Foundation

/// Finds specs for tests.
enum SpecLocator {
  /// A path from the root of the package that holds the calling file; failing that, from any folder above that file.
  static func path(_ path: String, from caller: StaticString) -> String {
    guard !path.hasPrefix("/") else { return path }
    let folders: [String] = sequence(first: SpecFiles.folder(of: caller.description)) {
      $0.count > 1 ? SpecFiles.folder(of: String($0.dropLast())) : nil
    }.map { $0 }
    let root: String? = folders.first {
      FileManager.default.fileExists(atPath: $0 + "Package.swift")
    }
    let candidates: [String] = (root.map { [$0] } ?? folders + [""]).map {
      SpecFiles.resolve(path, in: $0)
    }
    return candidates.first(where: FileManager.default.fileExists) ?? candidates[0]
  }

  /// A resource, which a build may have moved out of its folder to the top of the bundle.
  static func path(_ path: String, in bundle: Bundle) -> String {
    let candidates: [String] = [path, SpecFiles.baseName(of: path)].map {
      SpecFiles.resolve($0, in: bundle.resourcePath ?? bundle.bundlePath)
    }
    return candidates.first(where: FileManager.default.fileExists) ?? candidates[0]
  }
}
