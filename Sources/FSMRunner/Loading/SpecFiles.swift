import FSMModel
import Foundation

/// Finds the files that paths stand for.
package enum SpecFiles {
  /// Each file once, in a stable order. A folder means its `.fsm` files at any depth, hidden folders aside.
  package static func find(_ paths: [String]) throws(Finding) -> [String] {
    var seen: Set<String> = []
    var files: [String] = []
    for path in paths {
      guard FileManager.default.fileExists(atPath: path) else {
        throw Finding(.usage, "there is no file or folder \(Spelling.cited(path))")
      }
      var (stack, isEmpty): ([String], Bool) = ([path], true)
      while let next = stack.popLast() {
        let isSpec: Bool = !isFolder(next) && (next == path || next.lowercased().hasSuffix(".fsm"))
        isEmpty = isEmpty && !isSpec
        guard isSpec || isFolder(next), seen.insert(identity(of: next)).inserted else { continue }
        if isSpec {
          files.append(next)
        } else {
          stack += try entries(of: next).reversed().map {
            next.hasSuffix("/") ? next + $0 : next + "/" + $0
          }
        }
      }
      if isEmpty, !files.contains(where: { identity(of: $0).hasPrefix(identity(of: path) + "/") }) {
        throw Finding(
          .usage, "there are no .fsm files in \(Spelling.cited(path)), so nothing would be checked")
      }
    }
    return files
  }

  /// Splits `file#name`, unless a file has that whole name.
  package static func splitFragment(_ path: String, in folder: String) -> (
    file: String, chosen: String?
  ) {
    let whole: String = resolve(path, in: folder)
    guard !FileManager.default.fileExists(atPath: whole) else { return (whole, nil) }
    let marks: [String.Index] = path.indices.filter { path[$0] == "#" }
    guard
      let mark = marks.prefix(20).first(where: {
        FileManager.default.fileExists(atPath: resolve(String(path[..<$0]), in: folder))
      }) ?? marks.last
    else { return (whole, nil) }
    return (resolve(String(path[..<mark]), in: folder), String(path[mark...].dropFirst()))
  }

  /// The names in a folder that are not hidden, sorted.
  package static func entries(of folder: String) throws(Finding) -> [String] {
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      throw Finding(.usage, "cannot read the folder \(Spelling.cited(folder))")
    }
    return names.filter { !$0.hasPrefix(".") }.sorted()
  }

  package static func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  /// The absolute path with no links in it, which is the same however a file is reached.
  package static func identity(of path: String) -> String {
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// The folder that holds a path, as the user would write it: empty for the current one.
  package static func folder(of path: String) -> String {
    path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
  }

  package static func baseName(of path: String) -> String {
    String(path.dropFirst(folder(of: path).count))
  }

  /// A path that was written relative to a folder, with `..` folded away where that means the same file.
  package static func resolve(_ path: String, in folder: String) -> String {
    guard !path.hasPrefix("/"), !folder.isEmpty else { return path }
    let joined: String = folder + (folder.hasSuffix("/") ? "" : "/") + path
    var parts: [Substring] = []
    for part in joined.split(separator: "/") where part != "." {
      if part == "..", let last = parts.last, last != ".." {
        parts.removeLast()
      } else {
        parts.append(part)
      }
    }
    let tidy: String = (joined.hasPrefix("/") ? "/" : "") + parts.joined(separator: "/")
    return !tidy.isEmpty
      && (identity(of: tidy) == identity(of: joined)
        || !FileManager.default.fileExists(atPath: joined))
      ? tidy : joined
  }
}
