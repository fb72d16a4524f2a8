import FSMModel
import Foundation
import Testing

/// An adapter process that serves generated machines.
struct GeneratedHost {
  private let workspace: Workspace
  private var sources: [String] = []
  private var subjects: [String] = []

  init(in workspace: Workspace) {
    self.workspace = workspace
  }

  mutating func add(_ machine: Machine, generatedAs source: String) throws {
    let name = machine.name.text
    let outputs = machine.actions.compactMap { action in
      if case .emit(let output) = action { output.name.text } else { nil }
    }
    let calls = machine.calls.map(\.name)
    subjects.append(
      """
      Subject(name: "\(name)", type: \(name).Machine.self, outputs: \(outputs.distinct), calls: \(calls))
      """)

    // Swift derives `Decodable` only in the file that declares the type.
    let choices = source.matches(of: #/public enum (\w+): String/#).map(\.1)
    let conformances = (choices + ["Event"]).map { "extension \(name).\($0): Decodable {}\n" }
    sources.append(source + conformances.joined() + "extension \(name).Machine: Hosted {}\n")
  }

  /// Compiles them all in one batch, and gives the command that starts the host.
  func build() throws -> String {
    let main = "try serve([\n\(subjects.joined(separator: ",\n"))\n])"
    try workspace.write("main.swift", Data(main.utf8))
    try workspace.write("Machines.swift", Data(sources.joined().utf8))

    let files = ["main.swift", "Machines.swift", fixtures + "/TypedStates/Host.swift"]
    let outcome = try workspace.compile(files + ["-o", "host"])
    try #require(outcome.status == 0, "\(outcome.errors)")
    return "./host"
  }
}
