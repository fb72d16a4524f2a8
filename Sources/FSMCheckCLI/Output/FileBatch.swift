import FSMCheck
import FSMModel
import FSMRunner
import Foundation

/// Files that are replaced together: all are written in full beside their places before any is
/// moved in.
struct FileBatch {
  private struct File {
    let path: String
    let bytes: [UInt8]
    /// Where it is written first.
    let temporaryPath: String

    func failure(_ cause: String) -> Finding {
      Finding(.usage, "cannot write \(Spelling.cited(path)): \(cause)")
    }

    func failure(code: Int32) -> Finding {
      failure(String(cString: strerror(code)))
    }
  }

  /// Anyone may read and write, unless the user's mask says otherwise.
  private static let newFilePermissions: mode_t = 0o666
  private static let permissionBits: mode_t = 0o777

  private var files: [File] = []

  mutating func add(_ path: String, bytes: [UInt8]) {
    let temporaryPath = SpecFiles.folder(of: path) + ".fsmcheck-\(getpid())-\(files.count).tmp"
    files.append(File(path: path, bytes: bytes, temporaryPath: temporaryPath))
  }

  mutating func add(_ path: String, text: String) {
    add(path, bytes: Array(text.utf8))
  }

  /// Writes the files. An interrupt waits until it is done.
  func commit() throws(Finding) {
    try Interrupts.deferring(replaceAll)
  }

  private func replaceAll() throws(Finding) {
    var leftovers: [String] = []
    defer {
      for path in leftovers { unlink(path) }
    }

    for file in files {
      let descriptor: Int32 = try createTemporary(for: file)
      leftovers.append(file.temporaryPath)
      try write(file, closing: descriptor)
    }

    for file in files {
      guard rename(file.temporaryPath, file.path) == 0 else { throw file.failure(code: errno) }
    }
    leftovers = []
  }

  /// Returns its descriptor.
  private func createTemporary(for file: File) throws(Finding) -> Int32 {
    let folder: String = SpecFiles.folder(of: file.path)
    if !folder.isEmpty {
      // If this fails then so does `open`, which says why.
      try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    }

    let mode: mode_t = try permissions(for: file)
    let descriptor: Int32 = open(file.temporaryPath, O_WRONLY | O_CREAT | O_EXCL, mode)
    guard descriptor >= 0 else { throw file.failure(code: errno) }
    return descriptor
  }

  /// Those of the file that it replaces, if there is one.
  private func permissions(for file: File) throws(Finding) -> mode_t {
    var status = stat()
    guard stat(file.path, &status) == 0 else { return Self.newFilePermissions }
    guard status.st_mode & S_IFMT == S_IFREG else { throw file.failure("it is not a plain file") }
    return status.st_mode & Self.permissionBits
  }

  private func write(_ file: File, closing descriptor: Int32) throws(Finding) {
    guard writeAll(file.bytes, to: descriptor) else {
      let code: Int32 = errno
      close(descriptor)
      throw file.failure(code: code)
    }
    guard close(descriptor) == 0 else { throw file.failure(code: errno) }
  }
}
