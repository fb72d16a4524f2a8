import FSMModel

/// Puts a subject's run records together, and says what they lack.
struct RecordMerger {
  /// A way in which the records do not add up to a whole run of today's spec.
  enum Gap {
    case otherVersion(files: [String])
    case missingShards([CheckOptions.Shard])
    case newerScenario(Name)
    /// Only single scenarios or paths were recorded.
    case partOfARun(scenariosLacking: Int, lacksGeneratedTests: Bool)
  }

  private static let mostShardsNamed: Int = 10

  private let records: SubjectRecords
  private let subject: SpecSubject
  private let specs: SpecSet

  init(_ records: SubjectRecords, of subject: SpecSubject, in specs: SpecSet) {
    self.records = records
    self.subject = subject
    self.specs = specs
  }

  /// - Parameter known: What is known before any record is read: the scenarios that the model
  ///   itself does not bear out.
  func merge(into known: Evidence, judgingWith check: any ModelCheck) -> Evidence {
    var evidence: Evidence = known
    let staleFiles: [String] = addChecks(to: &evidence)
    if !evidence.findings.contains(where: \.isError) {
      // No record can pass with a scenario that failed, even if it lacks the finding.
      let explained: [Finding] = known.scenarios.compactMap(\.finding)
      evidence.findings += evidence.scenarios.compactMap(\.finding).filter {
        !explained.contains($0)
      }
    }

    let recorded: Set<String> = Set(evidence.scenarios.map(\.name.text))
    let lacking: [Name] = subject.scenarios.map(\.name).filter { !recorded.contains($0.text) }
    evidence.scenarios += lacking.map { name in
      ScenarioResult(name: name, outcome: .unchecked(Wording.reason(.notRecorded)))
    }

    let gaps: [Gap] = gaps(
      staleFiles: staleFiles, lacking: lacking, hasGeneratedTests: evidence.ranGeneratedTests)
    evidence.findings += gaps.map { Wording.gap($0, inRecordsOf: subject.name) }
    evidence.findings += records.journals.map { journal in
      var crash: Finding = Wording.crash(recordedIn: journal)
      crash.position = subject.name.position
      return crash
    }

    for assertion in records.assertions {
      evidence.appendWithoutKnownFindings(judge(assertion, with: check))
    }
    return evidence
  }

  /// Adds the records that were made against today's spec, and returns the files of the others.
  private func addChecks(to evidence: inout Evidence) -> [String] {
    let naming = EvidenceNaming(subject.model, of: subject, in: specs)
    let fingerprint: String = specs.fingerprint(of: subject)

    var staleFiles: [String] = []
    for (file, record) in records.checks {
      if record.fingerprint == fingerprint, let found = try? naming.evidence(from: record.evidence)
      {
        evidence.formUnion(found)
      } else {
        staleFiles.append(file)
      }
    }
    return staleFiles
  }

  private func gaps(staleFiles: [String], lacking: [Name], hasGeneratedTests: Bool) -> [Gap] {
    let stale: [Gap] = staleFiles.isEmpty ? [] : [.otherVersion(files: staleFiles)]
    let gaps: [Gap] = stale + missingShards()
    guard gaps.isEmpty else { return gaps }

    // A run that generated tests ran every scenario that there was at the time.
    if hasGeneratedTests { return lacking.prefix(1).map(Gap.newerScenario) }

    let lacksGeneratedTests: Bool = subject.model != nil
    guard lacksGeneratedTests || !lacking.isEmpty else { return [] }
    return [.partOfARun(scenariosLacking: lacking.count, lacksGeneratedTests: lacksGeneratedTests)]
  }

  private func missingShards() -> [Gap] {
    let present: [CheckOptions.Shard] = records.checks.compactMap(\.record.shard)
    return present.map(\.count).distinct.compactMap { count in
      let missing: [CheckOptions.Shard] = (1...count).lazy
        .compactMap { CheckOptions.Shard(index: $0, count: count) }
        .filter { !present.contains($0) }
        .prefix(Self.mostShardsNamed)
        .map(\.self)
      return missing.isEmpty ? nil : .missingShards(missing)
    }
  }

  /// An assertion counts as a named scenario. It fails if it differs from the spec, or if it
  /// failed by itself.
  private func judge(_ assertion: AssertionRecord, with check: any ModelCheck) -> Evidence {
    let name = Name(assertion.test, at: subject.name.position)
    var evidence: Evidence = check.judge(assertion, named: name)

    if let failure = assertion.failure, var scenario = evidence.scenarios.first,
      scenario.finding == nil
    {
      evidence.stop(&scenario, by: Wording.failedAssertion(name, saying: failure))
      evidence.scenarios = [scenario]
    }
    return evidence
  }
}
