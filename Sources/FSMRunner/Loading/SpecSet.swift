import FSMModel

/// All the specs of a run, linked.
package struct SpecSet {
  package let specification: Specification
  package private(set) var subjects: [SpecSubject] = []
  let loader: SpecLoader
  /// Scenarios that do not say whose they are, in files with no one subject.
  private(set) var strays: [ScenarioSpec] = []
  /// Whether the only error is that there is nothing to check.
  private var declaresNothing: Bool = false

  /// The named types that some declaration uses.
  package var namedTypes: [String: ValueType] { loader.types.inUse }

  package init(paths: [String], loader: SpecLoader = SpecLoader()) {
    self = RoomyStack.run { SpecSet(reading: paths, with: loader) }
  }

  private init(reading paths: [String], with loader: SpecLoader) {
    self.loader = loader
    specification = loader.load(paths)

    // After these, whole files or their ends are unread, and their names would only be reported
    // again as unknown.
    let readingErrors: [Finding] = diagnostics.findings.filter(\.isError)
    guard !readingErrors.contains(where: { $0.code == .tooLarge || $0.code == .usage }) else {
      return
    }

    if readingErrors.isEmpty {
      link(reportingTo: diagnostics)
    } else {
      link(despite: readingErrors)
    }

    declaresNothing = isValid && subjects.isEmpty && strays.isEmpty
    if declaresNothing {
      let cause = "the specs declare no machine, rule set or scenario"
      diagnostics.add(.usage, "\(cause), so nothing would be checked", at: nil)
    }
  }

  package var isValid: Bool { diagnostics.errorCount == 0 }
  package var sources: [String: String] { loader.sources }

  package var scenariosBySubject: [String: [Scenario]] {
    Dictionary(subjects.map { ($0.name.text, $0.scenarios) }) { first, _ in first }
  }
  private var diagnostics: Diagnostics { loader.diagnostics }

  /// The findings of reading, in the order of the text. Those with no place come last.
  package var findings: [Finding] {
    diagnostics.findings.sorted { left, right in
      guard let leftPosition = left.position else { return false }
      guard let rightPosition = right.position else { return true }
      return leftPosition < rightPosition
    }
  }

  /// The errors that no other file of a run could mend.
  package var ownErrors: [Finding] {
    guard !isValid, !declaresNothing else { return [] }

    let mentions: Set<SourcePosition> = Set(
      specification.mentionsOfSubjects + loader.types.unknownMentions)
    return findings.filter { finding in
      let isAtMention: Bool = finding.position.map(mentions.contains) ?? false
      let isUnknownSubject: Bool = finding.unknownName != nil && isAtMention
      return finding.isError && !isUnknownSubject
    }
  }

  /// One subject's model, with those that it is built from, in the order of their names.
  package func specification(of name: String) -> Specification {
    let parts: [String] = subjects.first { $0.name.text == name }?.parts ?? []
    let names: Set<String> = Set([name] + parts)

    var relevant = Specification()
    relevant.machines = specification.machines.filter { names.contains($0.name.text) }
    relevant.machines.sort { $0.name.text < $1.name.text }
    relevant.ruleSets = specification.ruleSets.filter { names.contains($0.name.text) }
    relevant.ruleSets.sort { $0.name.text < $1.name.text }
    return relevant
  }

  // MARK: - Linking

  private mutating func link(reportingTo diagnostics: Diagnostics) {
    let linker = Linker(specification, diagnostics: diagnostics)
    subjects = declaredSubjects(linkedBy: linker)
    subjects += subjectsOfScenariosAlone()

    let scenarios: [String?: [ScenarioSpec]] = Dictionary(
      grouping: specification.scenarios, by: \.subject?.text)
    strays = scenarios[nil] ?? []

    for index in subjects.indices {
      let written: [ScenarioSpec] = scenarios[subjects[index].name.text] ?? []
      subjects[index].writtenScenarios = written
      if let model = subjects[index].model {
        subjects[index].scenarios = linker.link(written, to: model)
      }
      if subjects[index].speaksOfTime {
        subjects[index] = withTimers(subjects[index], reportingTo: diagnostics)
      }
    }
  }

  /// Links what could be read. Only errors of names and types are added, and of those not the
  /// unknown names that a line with an error may have been meant to declare.
  private mutating func link(despite readingErrors: [Finding]) {
    let linking = Diagnostics()
    link(reportingTo: linking)

    let brokenLines: [Substring] = lines(at: readingErrors.compactMap(\.position))
    for finding in linking.findings where finding.code == .unknownName || finding.code == .type {
      if let name = finding.unknownName, brokenLines.contains(where: { $0.contains(name) }) {
        continue
      }
      diagnostics.add(finding)
    }
  }

  private func lines(at positions: [SourcePosition]) -> [Substring] {
    let linesByFile: [String: [Substring]] = sources.mapValues {
      $0.split(separator: "\n", omittingEmptySubsequences: false)
    }
    return positions.compactMap { linesByFile[$0.file]?.dropFirst($0.line - 1).first }
  }

  /// The machines and rule sets, in the order of the text.
  private func declaredSubjects(linkedBy linker: Linker) -> [SpecSubject] {
    let machines: [SpecSubject] = specification.machines.map { written in
      let linked: Machine? = written.origin == .written ? linker.link(written) : nil
      let model: SubjectModel? = linked.map(SubjectModel.machine)
      return SpecSubject(name: written.name, model: model, declaration: written)
    }
    let ruleSets: [SpecSubject] = specification.ruleSets.map { written in
      if case .file = written.origin { return SpecSubject(name: written.name) }
      let linked: RuleSet? = linker.ruleSets[written.name.text]
      return SpecSubject(name: written.name, model: linked.map(SubjectModel.rules))
    }
    return (machines + ruleSets).sorted { $0.name.position < $1.name.position }
  }

  /// The subjects that scenarios name and nothing declares.
  private func subjectsOfScenariosAlone() -> [SpecSubject] {
    var seen: Set<String> = Set(specification.subjectNames.map(\.text))
    let named: [Name] = specification.scenarios.compactMap(\.subject)
    return named.filter { seen.insert($0.text).inserted }.map { SpecSubject(name: $0) }
  }
}
