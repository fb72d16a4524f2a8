import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

/// What one assertion or one shard saw of one subject, for `fsmcheck --runs` to merge. `docs/testing.md` has the format.
package struct RunRecord {
  package static let version: Int = 1
  package static let fileExtension: String = "fsmrun.json"

  package let subject: String
  let json: JSON
  var file: String = ""

  init(subject: String, kind: SubjectKind, _ body: JSON) {
    self.subject = subject
    let head = JSON([
      "version": .int(Self.version), "subject": .string(subject), "kind": .string(kind.rawValue),
    ])
    json = .object((head.members ?? []) + (body.members ?? []))
  }

  init(reading path: String) throws(Finding) {
    json = try JSON(parsing: SourceText.read(path), file: path)
    guard let subject = json["subject"]?.string, let version = json["version"]?.int,
      json["spec"] != nil || json["exchanges"] != nil
    else {
      throw Finding(.syntax, "this is not a run record", at: SourcePosition(file: path))
    }
    guard version == Self.version else {
      throw Finding(
        .unsupported, "this run record is of version \(version), which needs a newer fsmcheck",
        at: SourcePosition(file: path))
    }
    (self.subject, file) = (subject, path)
  }

  /// The record of a check against a spec.
  package init?(_ result: SubjectResult, in specs: SpecSet, shard: CheckOptions.Shard?) {
    guard result.mode == .live else { return nil }
    let subject: SpecSubject =
      specs.subjects.first { $0.name.text == result.name.text }
      ?? SpecSubject(name: result.name, writtenScenarios: specs.strays)
    let coder = EvidenceCoder(result.model, subject: subject, sources: [])
    self.init(
      subject: result.name.text, kind: result.kind,
      JSON([
        "spec": .string(specs.fingerprint(of: subject)),
        "shard": shard.map { .ints([$0.index, $0.count]) },
        "discovered": result.discovered.map(JSON.string), "evidence": coder.encode(result.evidence),
      ]))
  }

  /// The record of an assertion that has no spec: what was asked and answered, to be judged when it is merged.
  package init(
    subject: String, kind: SubjectKind, test: String, failure: String?,
    exchanges: [(AdapterRequest, AdapterReply)]
  ) {
    let pairs: [JSON] = exchanges.map {
      .array([WireFormat.encode($0.0), WireFormat.encode($0.1)])
    }
    self.init(
      subject: subject, kind: kind,
      JSON(["test": .string(test), "failure": failure.map(JSON.string), "exchanges": .array(pairs)])
    )
  }

  var kind: SubjectKind { SubjectKind(rawValue: json["kind"]?.string ?? "") ?? .machine }

  var shard: CheckOptions.Shard? {
    guard let numbers = json["shard"]?.elements?.compactMap(\.int), numbers.count == 2 else {
      return nil
    }
    return CheckOptions.Shard(index: numbers[0], count: numbers[1])
  }

  package var text: String { json.document }

  /// A shard's record replaces the last one of that shard.
  package var shardFileName: String {
    "\(FileName.safe(subject)).\(shard?.index ?? 1)-of-\(shard?.count ?? 1).\(Self.fileExtension)"
  }

  /// Writes the record under a name that no test running beside this one can have.
  package func write(to folder: String) throws(Finding) {
    let path: String = Self.freshPath(for: subject, in: folder) + "." + Self.fileExtension
    do { try Data(text.utf8).write(to: URL(fileURLWithPath: path), options: .atomic) } catch {
      throw Finding(
        .usage,
        "cannot write a run record in \(Spelling.cited(folder)): \(error.localizedDescription)")
    }
  }

  static func freshPath(for subject: String, in folder: String) -> String {
    try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    return "\(folder)/\(FileName.safe(subject)).\(UUID().uuidString.lowercased())"
  }
}
