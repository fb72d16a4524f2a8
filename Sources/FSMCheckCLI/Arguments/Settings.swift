import FSMModel
import FSMRunner
import Foundation

/// The options of `check`: those of `fsmcheck.json`, with the flags on top.
struct Settings {
  static let fileName: String = "fsmcheck.json"

  private(set) var arguments: Arguments
  private(set) var withoutAdapter: [String] = []
  /// The working folder of each command that the file gave.
  private(set) var folders: [Option: String] = [:]
  private(set) var sources: [String: String] = [:]
  private(set) var findings: [Finding] = []

  init(_ flags: Arguments) {
    arguments = flags
    let files: [String] = flags.operands.compactMap(Self.find)
    do {
      if let other = files.first(where: {
        SpecFiles.identity(of: $0) != SpecFiles.identity(of: files[0])
      }) {
        throw Finding(
          .usage,
          "these paths have different settings, \(files[0]) and \(other); check them one at a time")
      }
      if let file = files.first { try read(file) }
    } catch { findings.append(Finding(error)) }
    let ways: [Option] = [.adapter, .runs, .modelOnly].filter {
      arguments[$0] != nil && arguments[$0] != "false"
    }
    if ways.count > 1 {
      findings.append(
        Finding(.usage, "\(ways[0].spelling) and \(ways[1].spelling) cannot be used together"))
    }
    if arguments[.shard] != nil, ways != [.adapter] {
      findings.append(Finding(.usage, "--shard needs an adapter"))
    }
  }

  private mutating func read(_ file: String) throws(Finding) {
    sources[file] = try SourceText.read(file)
    guard let members = try JSON(parsing: sources[file] ?? "", file: file).members else {
      throw Finding(.syntax, "the settings must be a JSON object", at: SourcePosition(file: file))
    }
    // A flag that says how to reach the implementation overrides every setting that does.
    let isOverridden: Bool =
      [Option.adapter, .runs].contains { arguments[$0] != nil } || arguments.isSet(.modelOnly)
    let overridden: [Option] =
      (isOverridden ? [.adapter, .build, .runs, .modelOnly] : [])
      + (arguments[.runs] == nil ? [] : [.shard])
    for member in members where member.key != "$schema" {
      let key = Name(
        member.key, at: SourcePosition(file: file, line: member.line, column: member.column))
      if member.key == "withoutAdapter" {
        withoutAdapter = member.value.elements?.compactMap(\.string) ?? []
        if withoutAdapter.count != member.value.elements?.count {
          findings.append(Finding(.type, "\(key.cited) needs a list of names", at: key.position))
        }
      } else if let option = CheckCommand.options.first(where: { $0.key == member.key }) {
        guard let value = text(of: member.value, for: option), option.complaint(about: value) == nil
        else {
          findings.append(
            Finding(
              .type,
              "\(key.cited) needs \(option.complaint(about: "") ?? "true or false"), not \(Spelling.clipped(member.value.line, to: 60))",
              at: key.position))
          continue
        }
        guard arguments[option] == nil, !overridden.contains(option) else { continue }
        let folder: String = SpecFiles.folder(of: file)
        arguments.values[option] =
          option.kind == .path ? SpecFiles.resolve(value, in: folder) : value
        if option.kind == .command, !folder.isEmpty { folders[option] = folder }
      } else {
        findings.append(
          .unknown("setting", key, among: CheckCommand.options.map(\.key) + ["withoutAdapter"]))
      }
    }
  }

  /// A setting as the flag would give it, if it is of the right JSON type.
  private func text(of value: JSON, for option: Option) -> String? {
    switch option.kind {
    case .flag: value.bool.map(String.init)
    case .whole, .number: value.scalar.flatMap { $0.number == nil ? nil : $0.description }
    default: value.string
    }
  }

  /// The nearest settings file, from a path's folder up to the repository's root.
  private static func find(from path: String) -> String? {
    guard FileManager.default.fileExists(atPath: path) else { return nil }
    var folder: String = SpecFiles.isFolder(path) ? path : SpecFiles.folder(of: path)
    for level in 0..<200 {
      let (file, actual): (String, String) = (
        SpecFiles.resolve(fileName, in: folder),
        SpecFiles.identity(of: folder.isEmpty ? "." : folder)
      )
      var (found, own): (stat, stat) = (stat(), stat())
      // Outside a repository the search can reach a shared folder such as /tmp, and a settings file names a program to run.
      if stat(file, &found) == 0, stat(path, &own) == 0,
        level == 0 || [getuid(), own.st_uid].contains(found.st_uid)
      {
        return file
      }
      guard actual != "/", !FileManager.default.fileExists(atPath: actual + "/.git") else {
        return nil
      }
      folder = folder.isEmpty ? ".." : SpecFiles.resolve("..", in: folder)
    }
    return nil
  }
}
