import FSMModel
import Foundation

/// A release whose files are kept under `Tests/Fixtures/Releases`.
enum Release: String, CaseIterable {
  case first = "0a177cf"

  var folder: String { "\(fixtures)/Releases/\(rawValue)" }

  /// A workspace that holds a copy of one of its folders, so that no run writes among the fixtures.
  func workspace(copying name: String) throws -> Workspace {
    let workspace = try Workspace()
    let source = "\(folder)/\(name)/"
    for file in files(in: source) {
      let data = try Data(contentsOf: URL(fileURLWithPath: file))
      try workspace.write(String(file.dropFirst(source.count)), data)
    }
    return workspace
  }

  func json(_ name: String) throws -> JSON {
    try JSON(parsing: contents("\(folder)/\(name)"), file: name)
  }

  /// Where a document no longer says what a release wrote. Keys that were added since do not count,
  /// and nor do `notes`, which are sentences for people.
  static func changes(from old: JSON, to new: JSON?, at path: String = "") -> [String] {
    if let members = old.members, let new, new.members != nil {
      return members.filter { $0.key != "notes" }.flatMap {
        changes(from: $0.value, to: new.member($0.key)?.value, at: "\(path)/\($0.key)")
      }
    }
    if let before = old.elements, let after = new?.elements, before.count == after.count {
      return before.indices.flatMap {
        changes(from: before[$0], to: after[$0], at: "\(path)/\($0)")
      }
    }
    return old == new ? [] : ["\(path): was \(old.line), is \(new?.line ?? "absent")"]
  }
}
