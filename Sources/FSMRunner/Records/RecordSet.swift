import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

/// The run records in a folder, which stand in for an implementation.
package struct RecordSet {
  private var records: [RunRecord] = []
  /// The crashes that journals left behind, by subject.
  private var crashes: [(subject: String, finding: Finding)] = []
  private(set) var findings: [Finding] = []

  /// Reads the folder at any depth, as CI services put each shard's files in a folder of its own.
  package init(folder: String) throws(Finding) {
    guard SpecFiles.isFolder(folder) else {
      throw Finding(.usage, "there is no folder of run records \(Spelling.cited(folder))")
    }
    var (folders, seen): ([String], Set<String>) = ([folder], [])
    while let next = folders.popLast() {
      guard seen.insert(SpecFiles.identity(of: next)).inserted else { continue }
      for path in try SpecFiles.entries(of: next).map({ SpecFiles.resolve($0, in: next) }) {
        if SpecFiles.isFolder(path) {
          folders.append(path)
        } else if path.hasSuffix("." + RunRecord.fileExtension) {
          records.append(try RunRecord(reading: path))
        } else if path.hasSuffix("." + Journal.fileExtension), let crash = Journal.crash(in: path) {
          crashes.append(crash)
        }
      }
    }
    // Their names are random, so their contents give the order.
    records = records.map { ($0.json.line, $0) }.sorted { $0.0 < $1.0 }.map(\.1)
    crashes.sort { $0.finding.message < $1.finding.message }
  }

  var offers: [SubjectOffer] {
    let all: [SubjectOffer] =
      records.map { SubjectOffer(name: $0.subject, kind: $0.kind) }
      + crashes.map {
        SubjectOffer(name: $0.subject, kind: $0.finding.inputs == nil ? .machine : .rules)
      }
    return all.map(\.name).distinct.compactMap { name in all.first { $0.name == name } }
  }

  func replay(_ name: String, of subject: SpecSubject, in specs: SpecSet, into check: MachineCheck)
    async throws(Finding)
  {
    merge(name, of: subject, in: specs, into: &check.result)
    for record in records where record.subject == name {
      guard let exchanges = try record.exchanges(),
        !check.oracle.starts.contains(where: { !$0.isSendable })
      else {
        continue
      }
      let connection = RecordedConnection(exchanges.map(\.reply))
      let walker = Walker(check.oracle, check.judge, line: (connection, name))
      let path: [Int] = exchanges.compactMap {
        if case .send(let event) = $0.request { check.oracle.inputs.number(event) } else { nil }
      }
      let wording: FailureWording? = try await walker.play(path).map {
        FailureWording(failure: $0, oracle: check.oracle, judge: check.judge)
      }
      check.result.evidence.disagreements += wording.map { [$0.disagreement] } ?? []
      check.result.evidence.eventsSent += walker.eventsSent
      check.result.evidence.compared.formUnion(check.judge.compared)
      add(record, steps: walker.visits, finding: wording?.finding, to: &check.result)
    }
  }

  func replay(_ name: String, of subject: SpecSubject, in specs: SpecSet, into check: RuleCheck)
    async throws(Finding)
  {
    merge(name, of: subject, in: specs, into: &check.result)
    for record in records where record.subject == name {
      guard case (.evaluate(_, let inputs), let reply)? = try record.exchanges()?.first else {
        continue
      }
      let (visit, finding): (Visit?, Finding?) = check.judge(inputs, recorded: reply)
      add(record, steps: visit.map { [$0] } ?? [], finding: finding, to: &check.result)
    }
  }

  /// The model that a recorded run discovered.
  func discoveredSpec(_ name: String, of subject: SpecSubject) throws(Finding) -> MachineSpec {
    let texts: [String] = records.filter { $0.subject == name }.compactMap {
      $0.json["discovered"]?.string
    }.distinct
    let diagnostics = Diagnostics()
    guard texts.count == 1,
      var spec = SpecReader.read(
        texts[0], file: subject.name.position.file, diagnostics: diagnostics
      ).machines.first,
      diagnostics.errorCount == 0
    else {
      if let crash = crashes.first(where: { $0.subject == name }) { throw crash.finding }
      throw Finding(
        .staleRun,
        "the run records hold \(Spelling.count(texts.count, "discovered graph")) of \(subject.name.cited), and one is needed"
      )
    }
    (spec.name, spec.requirements) = (subject.name, subject.declaration?.requirements ?? [])
    for index in spec.states.indices { spec.states[index].name.position = subject.name.position }
    for index in spec.transitions.indices {
      spec.transitions[index].position = subject.name.position
    }
    return spec
  }

  /// Adds the records that were made against the spec.
  private func merge(
    _ name: String, of subject: SpecSubject, in specs: SpecSet, into result: inout SubjectResult
  ) {
    result.expectImplementation(.recorded)
    let coder = EvidenceCoder(result.model, subject: subject, sources: specs.sources.keys.sorted())
    let own: [RunRecord] = records.filter { $0.subject == name && $0.json["spec"] != nil }
    let fingerprint: String = specs.fingerprint(of: subject)
    var stale: [String] = []
    for record in own {
      guard record.json["spec"]?.string == fingerprint,
        let evidence = record.json["evidence"].flatMap({
          coder.decode($0, ruleSets: specs.specification.ruleSets)
        })
      else {
        stale.append(record.file)
        continue
      }
      result.evidence.add(evidence)
    }
    var problems: [(Finding.Code, String)] = stale.prefix(1).map {
      (
        .staleRun,
        "\(Spelling.count(stale.count, "run record")) of \(subject.name.cited) came from another version of the spec, such as \($0); clear the folder and run again"
      )
    }
    for count in own.compactMap(\.shard?.count).distinct {
      let present: Set<Int> = Set(own.compactMap(\.shard).filter { $0.count == count }.map(\.index))
      let missing: [String] = (1...count).lazy.filter { !present.contains($0) }.prefix(10).map {
        "\($0)/\(count)"
      }
      if !missing.isEmpty {
        problems.append(
          (
            .staleRun,
            "the run records of \(subject.name.cited) lack shard " + missing.joined(separator: ", ")
          ))
      }
    }
    let run: Set<String> = Set(result.evidence.scenarios.map(\.name.text))
    let unrun: [Name] = subject.scenarios.map(\.name).filter { !run.contains($0.text) }
    result.evidence.scenarios += unrun.map {
      ScenarioResult(name: $0, verdict: .inconclusive, failure: "no run record has this scenario")
    }
    let lacking: [String] =
      (unrun.isEmpty ? [] : [Spelling.count(unrun.count, "scenario")])
      + (result.evidence.ranGeneratedTests || result.model == nil ? [] : ["the generated tests"])
    // A run that generated tests ran every scenario that there was at the time.
    if problems.isEmpty, let newer = unrun.first, result.evidence.ranGeneratedTests {
      problems.append(
        (
          .staleRun,
          "the scenario \(newer.cited) is newer than the run records of \(subject.name.cited); run again"
        ))
    }
    if problems.isEmpty, !lacking.isEmpty {
      problems.append(
        (
          .partial,
          "the run records of \(subject.name.cited) lack \(lacking.joined(separator: " and ")); assertConforms runs them all"
        ))
    }
    result.evidence.findings += problems.map { Finding($0, $1, at: subject.name.position) }
    for var crash in crashes.filter({ $0.subject == name }).map(\.finding) {
      crash.position = subject.name.position
      result.evidence.findings.append(crash)
    }
  }

  /// Counts an assertion in code as a named scenario.
  private func add(
    _ record: RunRecord, steps: [Visit], finding: Finding?, to result: inout SubjectResult
  ) {
    let name = Name(record.json["test"]?.string ?? "assertion", at: result.name.position)
    let failed: Finding? =
      finding
      ?? record.json["failure"]?.string.map {
        Finding(.scenario, "\(name.text) failed: \($0)", at: name.position)
      }
    result.evidence.add(
      Evidence(
        findings: failed.map { [$0] } ?? [],
        scenarios: [
          ScenarioResult(
            name: name, verdict: failed == nil ? .passed : .failed, steps: steps,
            failure: failed?.message)
        ]),
      repeatsCount: true)
  }
}

extension RunRecord {
  fileprivate func exchanges() throws(Finding) -> [(request: AdapterRequest, reply: AdapterReply)]?
  {
    do {
      return try json["exchanges"]?.elements?.map { pair in
        let request: AdapterRequest = try WireFormat.request(from: pair.elements?.first ?? pair)
        return (request, try WireFormat.reply(from: pair.elements?.last ?? pair, to: request))
      }
    } catch { throw Finding(.syntax, "this run record is damaged", at: SourcePosition(file: file)) }
  }
}
