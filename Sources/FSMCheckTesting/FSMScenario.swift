import FSMRunner
import Foundation

/// One scenario of a spec, so that each can be a test of its own.
///
///     @Test(arguments: FSMScenario.all(in: "specs/signup.fsm"))
///     func signup(_ scenario: FSMScenario) async { await assertScenario(signupAdapter, scenario) }
public struct FSMScenario: Sendable, Hashable, CustomStringConvertible, Identifiable {
  /// The scenario's name in the spec.
  public let name: String
  let subject: String?
  let path: String
  /// Why the spec has no scenarios to give, in the one that stands in for them.
  let problem: String?

  /// The scenario's name.
  public var description: String { name }
  /// What tells it from the other scenarios of its spec.
  public var id: String { "\(subject ?? ""): \(name)" }

  /// The scenarios of a file or folder, from the root of the package; or just those of one subject.
  ///
  /// If the spec cannot be read or has none, the result is one scenario that fails, so that a test never passes by running nothing.
  public static func all(
    in spec: String, for subject: String? = nil, filePath: StaticString = #filePath
  )
    -> [FSMScenario]
  {
    let path: String = SpecLocator.path(spec, from: filePath)
    let specs = SpecSet(paths: [path])
    let found: [FSMScenario] = specs.specification.scenarios.filter {
      subject == nil || $0.subject?.text == subject
    }
    .map { FSMScenario(name: $0.name.text, subject: $0.subject?.text, path: path, problem: nil) }
    guard !specs.isValid || found.isEmpty else { return found }
    let errors: [String] = specs.findings.filter(\.isError).map(\.text)
    let problem: String =
      errors.isEmpty
      ? "\(path) has no scenarios" + (subject.map { " for \($0)" } ?? "")
      : errors.joined(separator: "\n")
    return [FSMScenario(name: spec, subject: nil, path: path, problem: problem)]
  }

  /// The scenarios of the spec at a file URL, such as a bundle's resource.
  public static func all(in spec: URL, for subject: String? = nil) -> [FSMScenario] {
    all(in: spec.absoluteURL.path, for: subject)
  }
}

/// Plays one scenario against its spec and the implementation.
public func assertScenario(
  _ adapter: some FSMAdapter, _ scenario: FSMScenario,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
  column: UInt = #column
) async {
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  if let problem = scenario.problem { return site.fail(problem) }
  var options = CheckOptions()
  (options.only, options.scenarioOwner) = ((adapter.name, scenario.name), scenario.subject)
  await site.check(adapter, scenario.path, options)
}
