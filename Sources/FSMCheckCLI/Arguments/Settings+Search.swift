import FSMModel
import FSMRunner
import Foundation

extension Settings {
  /// Ends the search where a folder cannot be resolved, and so never turns out to be the root.
  private static let mostFoldersSearched: Int = 200

  /// The one settings file of these paths, if they have any.
  static func file(for paths: [String]) throws(Finding) -> String? {
    let files: [String] = paths.compactMap(nearestFile)
    guard let first = files.first else { return nil }

    let identity: String = SpecFiles.identity(of: first)
    if let other = files.first(where: { SpecFiles.identity(of: $0) != identity }) {
      throw Finding(
        .usage,
        "these paths have different settings, \(first) and \(other); check them one at a time")
    }
    return first
  }

  /// Looks from a path's folder up to the repository's root.
  private static func nearestFile(to path: String) -> String? {
    guard let pathOwner = owner(of: path) else { return nil }

    // Outside a repository the search can reach a shared folder such as /tmp, and a settings file
    // names a program to run. So one that is further up must be the user's or the spec's owner's.
    let trustedOwners: [uid_t] = [getuid(), pathOwner]

    var folder: String = SpecFiles.isFolder(path) ? path : SpecFiles.folder(of: path)
    for level in 0..<mostFoldersSearched {
      let file: String = SpecFiles.resolve(fileName, in: folder)
      if let fileOwner = owner(of: file), level == 0 || trustedOwners.contains(fileOwner) {
        return file
      }
      guard !isRoot(folder) else { break }
      folder = SpecFiles.resolve("..", in: folder)
    }
    return nil
  }

  /// Whether it is the root of a repository or of the file system.
  private static func isRoot(_ folder: String) -> Bool {
    let absolute: String = SpecFiles.identity(of: folder.isEmpty ? "." : folder)
    return absolute == "/" || FileManager.default.fileExists(atPath: absolute + "/.git")
  }

  /// None if there is no such file.
  private static func owner(of path: String) -> uid_t? {
    var status = stat()
    return stat(path, &status) == 0 ? status.st_uid : nil
  }
}
