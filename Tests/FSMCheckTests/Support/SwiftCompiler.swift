import FSMGeneration
import FSMRunner
import Testing

extension Workspace {
  /// Runs the Swift compiler as strictly as a user's package could.
  func compile(_ arguments: [String]) throws -> Outcome {
    try execute(["swiftc", "-swift-version", "6", "-warnings-as-errors"] + arguments)
  }
}

extension SpecSet {
  /// The errors in some code and the generated types. Ownership is checked after types, so
  /// the compiler has to go as far as SIL.
  func compilerErrors(in code: String, flags: [String] = []) throws -> String {
    let (source, findings) = swiftSource()
    let workspace = try Workspace([
      "States.swift": try #require(source, "\(findings.map(\.message))"),
      "App.swift": code,
    ])
    let outcome = try workspace.compile(
      ["-emit-sil", "-wmo", "-o", "app.sil", "-module-name", "App", "States.swift", "App.swift"]
        + flags)
    let errors = outcome.errors.split(separator: "\n").filter { $0.contains(#/^\S*:? ?error: /#) }
    #expect((outcome.status == 0) == errors.isEmpty, "\(outcome.errors)")
    return errors.joined(separator: "\n")
  }
}
