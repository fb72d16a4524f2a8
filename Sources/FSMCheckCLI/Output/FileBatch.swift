import FSMCheck
import FSMModel
import FSMRunner
import Foundation

/// Files that are replaced together: all are written in full beside their places before any is moved in.
struct FileBatch {
  private var files: [(path: String, bytes: [UInt8])] = []

  mutating func add(_ path: String, bytes: [UInt8]) { files.append((path, bytes)) }
  mutating func add(_ path: String, text: String) { add(path, bytes: Array(text.utf8)) }

  func commit() throws(Finding) { try Interrupts.deferring(replaceAll) }

  private func replaceAll() throws(Finding) {
    func failure(_ path: String, _ code: Int32) -> Finding {
      Finding(.usage, "cannot write \(Spelling.cited(path)): \(String(cString: strerror(code)))")
    }
    var staged: [String] = []
    defer { for path in staged { unlink(path) } }
    for (index, file) in files.enumerated() {
      let folder: String = SpecFiles.folder(of: file.path)
      if !folder.isEmpty {
        try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
      }
      var status = stat()
      let exists: Bool = stat(file.path, &status) == 0
      guard !exists || status.st_mode & S_IFMT == S_IFREG else {
        throw Finding(.usage, "cannot write \(Spelling.cited(file.path)): it is not a plain file")
      }
      let temporary = "\(folder).fsmcheck-\(getpid())-\(index).tmp"
      let descriptor: Int32 = open(
        temporary, O_WRONLY | O_CREAT | O_EXCL, exists ? status.st_mode & 0o777 : 0o666)
      guard descriptor >= 0 else { throw failure(file.path, errno) }
      staged.append(temporary)
      let code: Int32 = writeAll(file.bytes, to: descriptor) ? 0 : errno
      guard close(descriptor) == 0, code == 0 else {
        throw failure(file.path, code == 0 ? errno : code)
      }
    }
    for (temporary, file) in zip(staged, files) where rename(temporary, file.path) != 0 {
      throw failure(file.path, errno)
    }
    staged = []
  }
}
