import FSMAnalysis
import FSMModel

/// One run of checks, for the command and the assertions alike.
package struct CheckRun {
  /// How the implementation is reached.
  package enum Source {
    case none
    case live([any Connection])
    case records(RecordSet)
  }

  let specs: SpecSet
  let source: Source
  let options: CheckOptions
  var offers: [SubjectOffer] = []

  package init(_ specs: SpecSet, source: Source, options: CheckOptions) {
    (self.specs, self.source, self.options) = (specs, source, options)
  }

  package mutating func run() async -> RunResult {
    var result = RunResult(general: specs.findings)
    (result.sources, result.isStrict) = (specs.sources, options.isStrict)
    guard specs.isValid else { return result }
    var checks: [SubjectCheck] = []
    do {
      switch source {
      case .live(let connections): offers = try await connections[0].hello()
      case .records(let records):
        (offers, result.general) = (records.offers, result.general + records.findings)
      case .none where options.isModelOnly: break
      case .none:
        result.general.append(
          Finding(
            .modelOnly,
            "no implementation was checked, only the specs; give --adapter, or say --model-only"))
      }
      for selection in try selections() {
        var check = SubjectCheck(selection, in: self)
        let start: ContinuousClock.Instant = .now
        await check.run()
        check.result.seconds = start.duration(to: .now) / .seconds(1)
        checks.append(check)
      }
    } catch {
      result.general.append(error)
    }
    let raw: [SubjectResult] = checks.map(\.result)
    result.subjects = checks.map { $0.finished(among: raw) }
    return result
  }

  /// A subject with the part of its checks that is to be run.
  struct Selection {
    var subject: SpecSubject
    var offer: SubjectOffer?
    /// The scenarios to run, if not all of them. Then no tests are generated.
    var scenarios: Set<String>?
    /// The subjects whose adapters reach it, where it has none of its own.
    var hosts: [String] = []
  }

  private func selections() throws(Finding) -> [Selection] {
    var subjects: [SpecSubject] = specs.subjects
    if let stray = specs.strays.first {
      guard subjects.isEmpty, offers.count == 1 else {
        throw Finding(
          .unknownName,
          "say whose scenario this is: scenario \(Spelling.quoted(stray.name.text)) for NAME",
          at: stray.name.position)
      }
      subjects = [
        SpecSubject(
          name: Name(offers[0].name, at: stray.name.position), writtenScenarios: specs.strays)
      ]
    }
    let parts: [(host: String, parts: [String])] = subjects.map { ($0.name.text, $0.parts) }
    let outermost: [SpecSubject] = subjects.filter { subject in
      !parts.contains { $0.parts.contains(subject.name.text) }
    }
    func offer(for subject: SpecSubject) -> SubjectOffer? {
      let isSole: Bool =
        offers.count == 1 && outermost.map(\.name) == [subject.name]
        && (subject.model != nil || subject.declaration != nil)
        && !subjects.contains { $0.name.text == offers[0].name }
        && !options.withoutAdapter.contains(subject.name.text)
      return isSole ? offers[0] : offers.first { $0.name == subject.name.text }
    }
    let all: [Selection] = subjects.map { subject in
      let hosts: [String] = zip(subjects, parts).filter {
        $1.parts.contains(subject.name.text) && offer(for: $0) != nil
      }.map(\.1.host)
      return Selection(
        subject: subject, offer: offer(for: subject), hosts: offer(for: subject) == nil ? hosts : []
      )
    }
    if let only = options.only {
      guard var chosen = all.first(where: { $0.offer?.name == only.subject }) else {
        throw Finding(
          .adapter,
          "the spec has no subject \(Spelling.cited(only.subject))"
            + NearestName.hint(only.subject, subjects.map(\.name.text)))
      }
      if let scenario = only.scenario,
        !chosen.subject.writtenScenarios.contains(where: {
          $0.name.text == scenario && $0.subject?.text == options.scenarioOwner
        })
      {
        throw Finding(
          .unknownName, "\(chosen.subject.name.cited) has no scenario \(Spelling.cited(scenario))")
      }
      chosen.scenarios = only.scenario.map { [$0] }
      return [chosen]
    }
    let chosen: [Selection] = all.compactMap(filtered)
    guard !chosen.isEmpty else {
      throw Finding(
        .usage,
        "no subject or scenario has \(Spelling.cited(options.filter ?? "")) in its name, so nothing was checked"
      )
    }
    if options.isModelOnly, chosen.allSatisfy({ $0.subject.model == nil }) {
      throw Finding(
        .usage, "every subject comes from the implementation, so --model-only would check nothing",
        at: chosen[0].subject.name.position)
    }
    return chosen
  }

  private func filtered(_ selection: Selection) -> Selection? {
    guard let filter = options.filter?.lowercased(),
      !selection.subject.name.text.lowercased().contains(filter)
    else {
      return selection
    }
    var result: Selection = selection
    result.scenarios = Set(
      selection.subject.writtenScenarios.map(\.name.text).filter {
        $0.lowercased().contains(filter)
      })
    return result.scenarios == [] ? nil : result
  }
}
