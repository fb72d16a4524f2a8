import FSMModel

/// One run of checks, for the command and the assertions alike.
///
/// If its task is cancelled, it stops soon, and its result says how far it got.
package struct CheckRun {
  /// How the implementation is reached.
  package enum Source {
    case none
    /// The run ends these connections when it is over.
    case live([any Connection])
    case records(RecordSet)
  }

  let specs: SpecSet
  let options: CheckOptions
  let driver: Driver?
  let records: RecordSet?

  package init(_ specs: SpecSet, source: Source, options: CheckOptions) {
    self.specs = specs
    self.options = options
    switch source {
    case .none:
      driver = nil
      records = nil
    case .live(let connections):
      driver = Driver(connections)
      records = nil
    case .records(let set):
      driver = nil
      records = set
    }
  }

  package func run() async -> RunResult {
    var result = RunResult(general: specs.findings)
    result.sources = specs.sources
    result.isStrict = options.isStrict
    result.isPartial = options.filter != nil || options.shard != nil

    guard specs.isValid else { return result }

    if driver == nil, records == nil, !options.isModelOnly {
      result.general.append(Wording.noImplementation)
    }
    do {
      let subjects: [SubjectResult] = try await checkSubjects()
      result.subjects = subjects
      result.general.replaceSubrange(
        specs.findings.indices, with: specs.findings(given: subjects.compactMap(\.machine)))
    } catch {
      result.general.append(Task.isCancelled ? Wording.interrupted : error)
    }

    // A broken adapter has been reported already, and how it then ends is no news.
    let ending: [Finding] = driver?.close() ?? []
    if result.verdict != .invalid { result.note(adapterEnding: ending) }
    return result
  }

  private func checkSubjects() async throws(Finding) -> [SubjectResult] {
    let offers: [SubjectOffer] = try await offers()
    let selector = SubjectSelector(specs: specs, offers: offers, options: options)

    var checks: [SubjectCheck] = []
    for selection in try selector.selections() {
      var check = SubjectCheck(selection, in: self, offers: offers)
      await check.run()
      checks.append(check)
    }

    // A subject's coverage depends on the tests of those that run it or consult it.
    let all: [SubjectResult] = checks.map(\.result)
    return checks.map { $0.completedResult(among: all) }
  }

  private func offers() async throws(Finding) -> [SubjectOffer] {
    do {
      return try await driver?.offers() ?? records?.offers ?? []
    } catch {
      // Each subject still gets a result, which says that it was not checked.
      guard error.code == .interrupted else { throw error }
      return []
    }
  }
}
