import FSMModel
import Foundation
import Testing

let projectRoot = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../..").standardized
  .path
let fixtures = projectRoot + "/Tests/Fixtures"

func product(_ name: String) -> String {
  let bundle = Bundle(for: Workspace.self).bundleURL
  return (bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle)
    .appendingPathComponent(name)
    .path
}

func contents(_ path: String) -> String {
  (try? String(contentsOfFile: path, encoding: .utf8)) ?? ""
}

func files(in folder: String, ending suffix: String = "") -> [String] {
  (FileManager.default.subpaths(atPath: folder) ?? []).filter {
    $0.hasSuffix(suffix) && $0.contains(".")
  }.sorted().map { folder + "/" + $0 }
}

/// A temporary folder in which to run the command.
final class Workspace {
  struct Outcome {
    let status: Int32
    let output: String
    let errors: String
    let report: JSON

    var findings: [JSON] { report["findings"]?.elements ?? [] }
    var codes: [String] { findings.compactMap { $0["code"]?.string } }
    var subjects: [JSON] { report["subjects"]?.elements ?? [] }
    var firstError: JSON? { findings.first { $0["severity"]?.string == "error" } }
    var path: [String]? { firstError?["path"]?.elements?.compactMap { $0["event"]?.string } }
  }

  let path = FileManager.default.temporaryDirectory.appendingPathComponent(
    "fsmcheck test \(UUID().uuidString)"
  ).path

  init(_ files: [String: String] = [:]) throws {
    try FileManager.default.createDirectory(
      atPath: path + "/.git", withIntermediateDirectories: true)
    for (name, text) in files { try write(name, Data(text.utf8)) }
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  /// The starter spec, and the documented Python adapter with some of its text replaced.
  static func door(_ changes: KeyValuePairs<String, String> = [:]) throws -> Workspace {
    var script = contents(fixtures + "/door.py")
    for (old, new) in changes {
      try #require(script.contains(old))
      script = script.replacing(old, with: new)
    }
    let workspace = try Workspace([
      "door.py": script, "specs/fsmcheck.json": #"{"adapter": "python3 ../door.py"}"#,
    ])
    try workspace.run("init")
    return workspace
  }

  subscript(name: String) -> String { contents(path + "/" + name) }

  func write(_ name: String, _ data: Data) throws {
    let url = URL(fileURLWithPath: path + "/" + name)
    try FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: url)
  }

  func launch(_ arguments: [String], environment: [String: String] = [:]) throws -> Process {
    try launch(command: [product("fsmcheck")] + arguments, environment: environment)
  }

  private func launch(command: [String], environment: [String: String]) throws -> Process {
    let process = Process()
    process.executableURL = URL(fileURLWithPath: "/bin/sh")
    process.arguments = ["-c", #"cd "$0"; exec "$@" > .out 2> .err"#, path] + command
    process.environment = ProcessInfo.processInfo.environment.filter {
      !$0.key.hasPrefix("GITHUB_")
    }.merging(
      environment
    ) { $1 }
    try process.run()
    return process
  }

  @discardableResult
  func run(_ arguments: String..., more: [String] = [], environment: [String: String] = [:]) throws
    -> Outcome
  {
    try execute([product("fsmcheck")] + arguments + more, environment: environment)
  }

  /// Runs any program in the folder.
  func execute(_ command: [String], environment: [String: String] = [:]) throws -> Outcome {
    let process = try launch(command: command, environment: environment)
    process.waitUntilExit()
    return Outcome(
      status: process.terminationStatus, output: self[".out"], errors: self[".err"],
      report: (try? JSON(parsing: self["reports/report.json"], file: "")) ?? .object([]))
  }
}
