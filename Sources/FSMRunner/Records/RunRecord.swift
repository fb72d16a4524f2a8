import FSMModel

/// What one assertion or one shard saw of one subject, for `fsmcheck --runs` to merge.
///
/// `docs/testing.md` has the format.
package struct RunRecord {
  enum Body {
    case check(CheckRecord)
    case assertion(AssertionRecord)
  }

  package let subject: String
  let kind: SubjectKind
  let body: Body

  init(subject: String, kind: SubjectKind, body: Body) {
    self.subject = subject
    self.kind = kind
    self.body = body
  }

  /// The record of a check against a spec. There is none where no implementation was checked.
  package init?(_ result: SubjectResult, in specs: SpecSet, shard: CheckOptions.Shard?) {
    guard result.mode == .live else { return nil }

    let subject: SpecSubject =
      specs.subjects.first { $0.name.text == result.name.text }
      ?? SpecSubject(name: result.name, writtenScenarios: specs.strays)
    let naming = EvidenceNaming(result.model, of: subject, in: specs)
    var evidence: Evidence = result.evidence
    evidence.findings += result.adapterEnding

    let record = CheckRecord(
      fingerprint: specs.fingerprint(of: subject),
      shard: shard,
      discovered: result.discovered,
      hasClock: result.machine?.timers.isEmpty == false,
      evidence: naming.recorded(evidence))
    self.init(subject: result.name.text, kind: result.kind, body: .check(record))
  }
}

/// What a check against a spec found.
struct CheckRecord {
  /// Identifies the version of the model that it was made with.
  let fingerprint: String
  let shard: CheckOptions.Shard?
  /// The model as `.fsm`, where it came from the implementation.
  let discovered: String?
  /// Whether it was checked with timers, which for an imported machine depends on the adapter.
  let hasClock: Bool
  let evidence: RecordedEvidence
}

/// What an assertion with no spec asked and was told, to be judged when it is merged.
struct AssertionRecord {
  struct Exchange {
    let request: AdapterRequest
    let observation: Observation
  }

  /// The test that made the assertion.
  let test: String
  /// What the assertion itself said was wrong.
  let failure: String?
  let exchanges: [Exchange]
}
