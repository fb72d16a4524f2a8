import FSMModel
import Foundation

/// Finds the files that paths stand for.
package enum SpecFiles {
  /// How many of a path's `#` are tried as the end of its file's name. Each costs a system call.
  private static let triedFragmentMarks: Int = 20

  /// Each file once, in a stable order. A folder means its `.fsm` files at any depth, hidden
  /// folders aside.
  package static func find(_ paths: [String]) throws(Finding) -> [String] {
    var search = Search()
    for path in paths {
      try search.add(path)
    }
    return search.files
  }

  /// Splits `file#name`, unless a file has that whole name.
  package static func splitFragment(
    _ path: String, in folder: String
  ) -> (file: String, chosen: String?) {
    let whole: String = resolve(path, in: folder)
    guard !exists(whole) else { return (whole, nil) }

    func file(before mark: String.Index) -> String {
      resolve(String(path[..<mark]), in: folder)
    }
    let marks: [String.Index] = path.indices.filter { path[$0] == "#" }
    let afterFile: String.Index? = marks.prefix(triedFragmentMarks).first {
      exists(file(before: $0))
    }

    guard let mark = afterFile ?? marks.last else { return (whole, nil) }
    return (file(before: mark), String(path[mark...].dropFirst()))
  }

  // MARK: - The file system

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

  private static func exists(_ path: String) -> Bool {
    FileManager.default.fileExists(atPath: path)
  }

  // MARK: - Paths

  /// The folder that holds a path, as the user would write it: empty for the current one.
  package static func folder(of path: String) -> String {
    guard let slash = path.lastIndex(of: "/") else { return "" }
    return String(path[...slash])
  }

  package static func baseName(of path: String) -> String {
    String(path.dropFirst(folder(of: path).count))
  }

  /// A path that was written relative to a folder, with `..` folded away where that means the
  /// same file. After a link it may not.
  package static func resolve(_ path: String, in folder: String) -> String {
    guard !path.hasPrefix("/"), !folder.isEmpty else { return path }

    let whole: String = appending(path, to: folder)
    let tidy: String = withoutDots(whole)
    guard !tidy.isEmpty else { return whole }

    let meansTheSame: Bool = identity(of: tidy) == identity(of: whole) || !exists(whole)
    return meansTheSame ? tidy : whole
  }

  static func hasSpecExtension(_ path: String) -> Bool {
    path.lowercased().hasSuffix(".fsm")
  }

  private static func appending(_ path: String, to folder: String) -> String {
    folder.hasSuffix("/") ? folder + path : "\(folder)/\(path)"
  }

  private static func withoutDots(_ path: String) -> String {
    var parts: [Substring] = []
    for part in path.split(separator: "/") where part != "." {
      if part == "..", let last = parts.last, last != ".." {
        parts.removeLast()
      } else {
        parts.append(part)
      }
    }

    let root: String = path.hasPrefix("/") ? "/" : ""
    return root + parts.joined(separator: "/")
  }
}

extension SpecFiles {
  /// A walk through folders, which links cannot lead in a circle.
  private struct Search {
    private(set) var files: [String] = []
    private var visited: Set<String> = []

    mutating func add(_ path: String) throws(Finding) {
      guard exists(path) else {
        throw Finding(.usage, "there is no file or folder \(Spelling.cited(path))")
      }
      // A file that is named outright may be of any format.
      guard isFolder(path) else { return add(file: path) }

      let metSpec: Bool = try walk(path)
      guard metSpec || hasFile(under: path) else {
        let cause = "there are no .fsm files in \(Spelling.cited(path))"
        throw Finding(.usage, "\(cause), so nothing would be checked")
      }
    }

    /// Adds the specs in the folders that are new here, and says whether it met any.
    private mutating func walk(_ folder: String) throws(Finding) -> Bool {
      var metSpec = false
      var pending: [String] = [folder]
      while let path = pending.popLast() {
        if isFolder(path) {
          guard visit(path) else { continue }
          pending += try entries(of: path).reversed().map { appending($0, to: path) }
        } else if hasSpecExtension(path) {
          add(file: path)
          metSpec = true
        }
      }
      return metSpec
    }

    private mutating func add(file: String) {
      if visit(file) {
        files.append(file)
      }
    }

    /// Notes a file or folder, and says whether it is new.
    private mutating func visit(_ path: String) -> Bool {
      visited.insert(identity(of: path)).inserted
    }

    /// Whether an earlier path already gave a file in this folder.
    private func hasFile(under folder: String) -> Bool {
      let prefix: String = identity(of: folder) + "/"
      return files.contains { identity(of: $0).hasPrefix(prefix) }
    }
  }
}
