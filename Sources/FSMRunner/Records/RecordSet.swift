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
        } else if path.hasSuffix("." + Journal.fileExtension), let crash = Self.crash(in: path) {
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
      + crashes.map { SubjectOffer(name: $0.subject, kind: $0.finding.inputs == nil ? .machine : .rules) }
    return all.map(\.name).distinct.compactMap { name in all.first { $0.name == name } }
  }

  func replay(_ name: String, of subject: SpecSubject, in specs: SpecSet, into check: MachineCheck)
    async throws(Finding)
  {
    merge(name, of: subject, in: specs, into: &check.result)
    for record in records where record.subject == name {
      guard let exchanges = try record.exchanges(), !check.oracle.starts.contains(where: { !$0.isSendable }) else {
        continue
      }
      let connection: RecordedConnection = RecordedConnection(exchanges.map(\.reply))
      let walker: Walker = Walker(check.oracle, check.judge, line: (connection, name))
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

  func replay(_ name: String, of subject: SpecSubject, in specs: SpecSet, into check: RuleCheck) async throws(Finding) {
    merge(name, of: subject, in: specs, into: &check.result)
    for record in records where record.subject == name {
      guard case (.evaluate(_, let inputs), let reply)? = try record.exchanges()?.first else { continue }
      let (visit, finding): (Visit?, Finding?) = check.judge(inputs, recorded: reply)
      add(record, steps: visit.map { [$0] } ?? [], finding: finding, to: &check.result)
    }
  }

  /// The model that a recorded run discovered.
  func discoveredSpec(_ name: String, of subject: SpecSubject) throws(Finding) -> MachineSpec {
    let texts: [String] = records.filter { $0.subject == name }.compactMap { $0.json["discovered"]?.string }.distinct
    let diagnostics: Diagnostics = Diagnostics()
    guard texts.count == 1,
      var spec = SpecReader.read(texts[0], file: subject.name.position.file, diagnostics: diagnostics).machines.first,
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
    for index in spec.transitions.indices { spec.transitions[index].position = subject.name.position }
    return spec
  }

  /// Adds the records that were made against the spec.
  private func merge(_ name: String, of subject: SpecSubject, in specs: SpecSet, into result: inout SubjectResult) {
    result.expectImplementation(.recorded)
    let coder: EvidenceCoder = EvidenceCoder(result.model, subject: subject, sources: specs.sources.keys.sorted())
    let own: [RunRecord] = records.filter { $0.subject == name && $0.json["spec"] != nil }
    let fingerprint: String = specs.fingerprint(of: subject)
    var stale: [String] = []
    for record in own {
      guard record.json["spec"]?.string == fingerprint,
        let evidence = record.json["evidence"].flatMap({ coder.decode($0, ruleSets: specs.specification.ruleSets) })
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
      let missing: [String] = (1...count).lazy.filter { !present.contains($0) }.prefix(10).map { "\($0)/\(count)" }
      if !missing.isEmpty {
        problems.append(
          (.staleRun, "the run records of \(subject.name.cited) lack shard " + missing.joined(separator: ", ")))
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
  private func add(_ record: RunRecord, steps: [Visit], finding: Finding?, to result: inout SubjectResult) {
    let name: Name = Name(record.json["test"]?.string ?? "assertion", at: result.name.position)
    let failed: Finding? =
      finding
      ?? record.json["failure"]?.string.map { Finding(.scenario, "\(name.text) failed: \($0)", at: name.position) }
    result.evidence.add(
      Evidence(
        findings: failed.map { [$0] } ?? [],
        scenarios: [
          ScenarioResult(name: name, verdict: failed == nil ? .passed : .failed, steps: steps, failure: failed?.message)
        ]),
      repeatsCount: true)
  }

  /// A journal is removed when its test ends, so one that is still there marks a test that never did.
  private static func crash(in path: String) -> (subject: String, finding: Finding)? {
    let text: String = String(
      decoding: (FileManager.default.contents(atPath: path) ?? Data()).prefix { $0 != 0 }, as: UTF8.self)
    let lines: [String] = text.split(separator: "\n").map(String.init)
    let position: SourcePosition = SourcePosition(file: path)
    guard let head = lines.first, head.hasPrefix(Journal.header),
      let subject = SpecReader.expression(String(head.dropFirst(Journal.header.count)), at: position)?.constant?.text
    else { return nil }
    var evaluator: Evaluator = Evaluator()
    let events: [FSMSignal] = lines.dropFirst().map { line in
      guard
        case .emit(let template)? = SpecReader.actions(
          "emit " + (line.hasPrefix("(") ? "inputs" : "") + line, at: position)?.first
      else { return FSMSignal(line) }
      return (try? evaluator.signal(template)) ?? FSMSignal(line)
    }
    let isRules: Bool = lines.last?.hasPrefix("(") == true
    let occasion: String =
      lines.count == 1 ? "at the start" : isRules ? "for \(lines[1])" : "on \(Spelling.cited(lines[lines.count - 1]))"
    let detail: [String] = ScenarioText.table(
      start: ScenarioText.Row("", "start"), lines.dropFirst().map { ScenarioText.Row($0) })
    let message: String = "\(subject) crashed or hung \(occasion): the test run stopped there"
    return (
      subject,
      Finding(
        .crash, message, path: isRules ? nil : events, inputs: isRules ? events.first?.arguments : nil, detail: detail)
    )
  }
}

extension RunRecord {
  fileprivate func exchanges() throws(Finding) -> [(request: AdapterRequest, reply: AdapterReply)]? {
    do {
      return try json["exchanges"]?.elements?.map { pair in
        let request: AdapterRequest = try WireFormat.request(from: pair.elements?.first ?? pair)
        return (request, try WireFormat.reply(from: pair.elements?.last ?? pair, to: request))
      }
    } catch { throw Finding(.syntax, "this run record is damaged", at: SourcePosition(file: file)) }
  }
}

extension Evidence {
  /// Adds another run's evidence. A scenario that both ran counts once, with its worse verdict.
  fileprivate mutating func add(_ other: Evidence, repeatsCount: Bool = false) {
    let known: [[AnyHashable]: Int] = Dictionary(
      findings.enumerated().map { ([$1.code, $1.position, $1.message], $0) }
    ) { $1 }
    findings += other.findings.filter { known[[$0.code, $0.position, $0.message]] == nil }
    for scenario in other.scenarios {
      if let index = scenarios.firstIndex(where: { $0.name.text == scenario.name.text }), !repeatsCount {
        if scenario.verdict > scenarios[index].verdict { scenarios[index] = scenario }
      } else {
        scenarios.append(scenario)
      }
    }
    generated.formUnion(other.generated)
    disagreements = (disagreements + other.disagreements).distinct
    eventsSent += other.eventsSent
    compared.formUnion(other.compared)
    ranGeneratedTests = ranGeneratedTests || other.ranGeneratedTests
  }
}

/// Gives back the replies that an assertion was given.
private final class RecordedConnection: Connection {
  private var replies: ArraySlice<AdapterReply>

  init(_ replies: [AdapterReply]) { self.replies = replies[...] }

  var log: [String] { [] }

  func enqueue(_ request: AdapterRequest) {}
  func nextReply() -> AdapterReply { replies.popFirst() ?? .unusable("a run record ends too early") }
  func abandon() {}
  func restart() {}
}
