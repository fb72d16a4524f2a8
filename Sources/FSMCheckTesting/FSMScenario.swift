import FSMCheck
import FSMModel
import FSMReports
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

  /// The scenarios of a file or folder, from the root of the package; or those of one subject.
  ///
  /// If the spec cannot be read or has none, the result is one scenario that fails, so that a test
  /// never passes by running nothing.
  public static func all(
    in spec: String, for subject: String? = nil, filePath: StaticString = #filePath
  ) -> [FSMScenario] {
    let path: String = SpecLocator.path(spec, from: filePath)
    let specs = SpecSet(paths: [path])
    func failing(_ problem: String) -> [FSMScenario] {
      [FSMScenario(name: spec, subject: nil, path: path, problem: problem)]
    }

    guard specs.isValid else {
      return failing(specs.findings.filter(\.isError).map(\.text).joined(separator: "\n"))
    }

    let written: [ScenarioSpec] = specs.specification.scenarios.filter { scenario in
      subject == nil || scenario.subject?.text == subject
    }
    guard !written.isEmpty else {
      let owner: String = subject.map { " for \($0)" } ?? ""
      return failing("\(path) has no scenarios\(owner)")
    }
    return written.map { scenario in
      FSMScenario(
        name: scenario.name.text, subject: scenario.subject?.text, path: path, problem: nil)
    }
  }

  /// The scenarios of the spec at a file URL, such as a bundle's resource.
  public static func all(in spec: URL, for subject: String? = nil) -> [FSMScenario] {
    all(in: spec.absoluteURL.path, for: subject)
  }
}

/// Plays one scenario against its spec and the implementation.
public func assertScenario(
  _ adapter: some FSMAdapter, _ scenario: FSMScenario,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  if let problem = scenario.problem { return site.fail(problem) }

  var options = CheckOptions()
  options.focus = .scenario(scenario.name, owner: scenario.subject, subject: adapter.name)
  await site.check(adapter, against: scenario.path, options: options)
}
