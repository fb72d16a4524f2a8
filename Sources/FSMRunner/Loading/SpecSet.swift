import FSMLanguage
import FSMModel

/// All the specs of a run, linked.
package struct SpecSet {
  private static let nothing: String =
    "the specs declare no machine, rule set or scenario, so nothing would be checked"

  package let specification: Specification
  package private(set) var subjects: [SpecSubject] = []
  let loader: SpecLoader
  /// Scenarios that do not say whose they are, in files with no one subject.
  private(set) var strays: [ScenarioSpec] = []

  package init(paths: [String], loader: SpecLoader = SpecLoader()) {
    self.loader = loader
    specification = loader.load(paths)
    // Names that a broken line declares would only be reported again as unknown.
    guard
      !loader.diagnostics.findings.contains(where: { $0.code == .tooLarge || $0.code == .usage })
    else { return }
    let broken: [Finding] = loader.diagnostics.findings.filter(\.isError)
    let late: Diagnostics = broken.isEmpty ? loader.diagnostics : Diagnostics()
    link(with: Linker(specification, diagnostics: late))
    if !broken.isEmpty { addErrors(of: late, notCausedBy: broken) }
    if loader.diagnostics.errorCount == 0, subjects.isEmpty, strays.isEmpty {
      loader.diagnostics.add(
        .usage, Self.nothing, at: nil)
    }
  }

  /// The findings of reading, in the order of the text.
  package var findings: [Finding] {
    loader.diagnostics.findings.filter { $0.position != nil }.sorted {
      $0.position ?? .nowhere < $1.position ?? .nowhere
    }
      + loader.diagnostics.findings.filter { $0.position == nil }
  }
  /// The errors that no other file of a run could mend.
  package var ownErrors: [Finding] {
    findings.filter {
      $0.isError && $0.message != Self.nothing
        && !["there is no machine '", "there is no rule set '"].contains(
          where: $0.message.hasPrefix)
    }
  }
  package var isValid: Bool { loader.diagnostics.errorCount == 0 }
  package var sources: [String: String] { loader.sources }

  private mutating func link(with linker: Linker) {
    let scenarios: [String?: [ScenarioSpec]] = Dictionary(
      grouping: specification.scenarios, by: \.subject?.text)
    strays = scenarios[nil] ?? []
    for machine in specification.machines {
      let model: SubjectModel? =
        machine.origin == .written ? linker.link(machine).map(SubjectModel.machine) : nil
      subjects.append(SpecSubject(name: machine.name, model: model, declaration: machine))
    }
    subjects += specification.ruleSets.map {
      SpecSubject(name: $0.name, model: linker.ruleSets[$0.name.text].map(SubjectModel.rules))
    }
    subjects.sort { $0.name.position < $1.name.position }
    var declared: Set<String> = Set(subjects.map(\.name.text))
    subjects += specification.scenarios.compactMap(\.subject).filter {
      declared.insert($0.text).inserted
    }.map {
      SpecSubject(name: $0)
    }
    for index in subjects.indices {
      subjects[index].writtenScenarios = scenarios[subjects[index].name.text] ?? []
      if let model = subjects[index].model {
        subjects[index].scenarios = linker.link(subjects[index].writtenScenarios, to: model)
      }
    }
  }

  /// Adds the errors of linking, but for those that may follow from a line that could not be read.
  private func addErrors(of late: Diagnostics, notCausedBy broken: [Finding]) {
    let lines: [String: [Substring]] = sources.mapValues {
      $0.split(separator: "\n", omittingEmptySubsequences: false)
    }
    let lost: [Substring] = broken.compactMap(\.position).compactMap {
      lines[$0.file]?.dropFirst($0.line - 1).first
    }
    for finding in late.findings where finding.code == .unknownName || finding.code == .type {
      let named: [Substring] = finding.message.split(separator: "'").dropFirst().prefix(1).map {
        $0
      }
      if !named.contains(where: { name in lost.contains { $0.firstRange(of: name) != nil } }) {
        loader.diagnostics.add(finding)
      }
    }
  }

  /// One subject's model, with those that it is built from.
  package func specification(of name: String) -> Specification {
    let names: Set<String> = Set([name] + (subjects.first { $0.name.text == name }?.parts ?? []))
    var relevant = Specification(
      machines: specification.machines.filter { names.contains($0.name.text) }.sorted {
        $0.name.text < $1.name.text
      })
    relevant.ruleSets = specification.ruleSets.filter { names.contains($0.name.text) }.sorted {
      $0.name.text < $1.name.text
    }
    return relevant
  }
}

extension SourcePosition {
  fileprivate static let nowhere: SourcePosition = .init(file: "")
}
