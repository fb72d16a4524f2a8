import FSMLanguage
import FSMModel

/// The run records in a folder, which stand in for an implementation.
package struct RecordSet {
  private var records: [(file: String, record: RunRecord)] = []
  private var journals: [JournalContents] = []

  /// Reads the folder at any depth, as CI services put each shard's files in a folder of its own.
  package init(folder: String) throws(Finding) {
    guard SpecFiles.isFolder(folder) else { throw Wording.noRecordFolder(folder) }

    for file in try Self.files(under: folder) {
      if file.hasSuffix("." + RunRecord.fileExtension) {
        records.append((file, try RunRecord(reading: file)))
      } else if file.hasSuffix("." + Journal.fileExtension),
        let journal = JournalContents(file: file)
      {
        journals.append(journal)
      }
    }

    // The files' names are random, so their contents give the order.
    let texts: [String] = records.map(\.record.json.line)
    records = zip(texts, records).sorted { $0.0 < $1.0 }.map(\.1)
    journals.sort { $0.lines.lexicographicallyPrecedes($1.lines) }
  }

  /// The subjects that there are records of.
  var offers: [SubjectOffer] {
    let all: [SubjectOffer] =
      records.map { SubjectOffer(name: $0.record.subject, kind: $0.record.kind) }
      + journals.map { SubjectOffer(name: $0.subject, kind: $0.kind) }

    var seen: Set<String> = []
    return all.filter { seen.insert($0.name).inserted }.map { offer in
      var offer: SubjectOffer = offer
      offer.hasClock = self[offer.name].checks.contains(where: \.record.hasClock)
      return offer
    }
  }

  subscript(subject: String) -> SubjectRecords {
    var own = SubjectRecords(journals: journals.filter { $0.subject == subject })
    for (file, record) in records where record.subject == subject {
      switch record.body {
      case .check(let check): own.checks.append((file, check))
      case .assertion(let assertion): own.assertions.append(assertion)
      }
    }
    return own
  }

  private static func files(under root: String) throws(Finding) -> [String] {
    var files: [String] = []
    var folders: [String] = [root]
    var seen: Set<String> = []
    while let folder = folders.popLast() {
      guard seen.insert(SpecFiles.identity(of: folder)).inserted else { continue }

      let paths: [String] = try SpecFiles.entries(of: folder).map {
        SpecFiles.resolve($0, in: folder)
      }
      folders += paths.filter(SpecFiles.isFolder)
      files += paths.filter { !SpecFiles.isFolder($0) }
    }
    return files
  }
}

/// The records of one subject.
struct SubjectRecords {
  var checks: [(file: String, record: CheckRecord)] = []
  var assertions: [AssertionRecord] = []
  /// A journal is removed when its test ends, so each of these marks a test that never did.
  var journals: [JournalContents] = []

  /// The model that the recorded run discovered.
  func discoveredSpec(of subject: SpecSubject) throws(Finding) -> MachineSpec {
    let texts: [String] = checks.compactMap(\.record.discovered).distinct
    guard texts.count == 1, var spec = Self.machine(in: texts[0], file: subject.name.position.file)
    else {
      throw journals.first.map(Wording.crash(recordedIn:))
        ?? Wording.notOneDiscoveredGraph(of: subject.name, count: texts.count)
    }

    spec.name = subject.name
    spec.requirements = subject.declaration?.requirements ?? []
    for index in spec.states.indices {
      spec.states[index].name.position = subject.name.position
    }
    for index in spec.transitions.indices {
      spec.transitions[index].position = subject.name.position
    }
    return spec
  }

  private static func machine(in text: String, file: String) -> MachineSpec? {
    let diagnostics = Diagnostics()
    let specification: Specification = SpecReader.read(text, file: file, diagnostics: diagnostics)
    return diagnostics.errorCount == 0 ? specification.machines.first : nil
  }
}
