import FSMModel
import Foundation

/// Run records as files.
extension RunRecord {
  static let fileExtension: String = "fsmrun.json"

  init(reading path: String) throws(Finding) {
    let json = try JSON(parsing: SourceText.read(path), file: path)
    do {
      try self.init(json: json)
    } catch {
      throw Wording.unreadableRecord(path, defect: error)
    }
  }

  package var text: String { json.document }

  /// The name under which a shard's record replaces the last one of that shard.
  package static func fileName(for subject: String, in shard: CheckOptions.Shard) -> String {
    "\(FileName.safe(subject)).\(shard.index)-of-\(shard.count).\(fileExtension)"
  }

  /// Writes the record under a name that no test running beside this one can have.
  package func write(to folder: String) throws(Finding) {
    let path: String = Self.freshPath(for: subject, in: folder, extension: Self.fileExtension)
    do {
      try Data(text.utf8).write(to: URL(fileURLWithPath: path), options: .atomic)
    } catch {
      throw Wording.cannotWriteRecord(in: folder, cause: error.localizedDescription)
    }
  }

  /// A new name in a folder, which is made if need be. Whoever writes there finds out if it failed.
  static func freshPath(for subject: String, in folder: String, extension suffix: String) -> String
  {
    try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    return "\(folder)/\(FileName.safe(subject)).\(UUID().uuidString.lowercased()).\(suffix)"
  }
}
