import FSMModel
import FSMRunner

/// `junit.xml`: a suite for each subject, with a case for the model, for each scenario and for the
/// generated tests. Findings about no one subject have a suite of their own.
///
/// CI services find a test by its suite's name and its own, and merge those that share both, so no
/// two suites and no two cases of a suite have one name. Where they would, it stays with the one
/// that is there in every run.
package enum JUnitReport {
  private static let generalSuiteName: String = "fsmcheck"

  package static func text(_ run: RunResult) -> String {
    var names = UniqueNames(run.subjects.map(\.name.text) + [generalSuiteName])
    var suites: [JUnitSuite] = run.subjects.map { subject in
      JUnitSuite(
        name: names.claim(subject.name.text),
        cases: cases(of: subject, isStrict: run.isStrict),
        seconds: subject.seconds)
    }

    if !run.general.isEmpty {
      let specs = JUnitCase(name: "specs", findings: run.general, isStrict: run.isStrict)
      suites.insert(JUnitSuite(name: names.claim(generalSuiteName), cases: [specs]), at: 0)
    }
    return JUnitSuite.document(of: suites).source
  }

  private static func cases(of subject: SubjectResult, isStrict: Bool) -> [JUnitCase] {
    var model: JUnitCase = modelCase(of: subject, isStrict: isStrict)
    var implementation: JUnitCase = implementationCase(of: subject, isStrict: isStrict)
    var scenarios: [JUnitCase] = subject.evidence.scenarios.map(scenarioCase)

    var names = UniqueNames([model.name, implementation.name] + scenarios.map(\.name))
    model.name = names.claim(model.name)
    implementation.name = names.claim(implementation.name)
    for index in scenarios.indices {
      scenarios[index].name = names.claim(scenarios[index].name)
    }
    return [model] + scenarios + [implementation]
  }

  private static func modelCase(of subject: SubjectResult, isStrict: Bool) -> JUnitCase {
    var result = JUnitCase(
      name: "model",
      position: subject.name.position,
      findings: subject.modelFindings.filter { $0.code != .scenario },
      isStrict: isStrict)

    if subject.isModelUnchecked, result.problems.isEmpty {
      result.reasonForSkipping = "the model was not checked to its end"
    }
    return result
  }

  private static func implementationCase(of subject: SubjectResult, isStrict: Bool) -> JUnitCase {
    var result = JUnitCase(
      name: "implementation",
      position: subject.name.position,
      findings: subject.evidence.findings.filter { $0.code != .scenario },
      isStrict: isStrict)

    if subject.mode == .model, result.problems.isEmpty {
      result.reasonForSkipping = subject.modePhrase
    }
    result.output += subject.coveragePhrases + subject.effortPhrases + subject.notes
    return result
  }

  private static func scenarioCase(_ scenario: ScenarioResult) -> JUnitCase {
    var result = JUnitCase(name: scenario.name.text, position: scenario.name.position)
    switch scenario.outcome {
    case .passed: break
    case .stopped(let finding): result.problems = [finding]
    case .unchecked(let reason): result.reasonForSkipping = reason
    }
    return result
  }
}
