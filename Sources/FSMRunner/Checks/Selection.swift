import FSMModel

/// A subject with the part of its checks that is to be run.
struct Selection {
  var subject: SpecSubject
  /// What the adapter, or the run records, have for it.
  var offer: SubjectOffer?
  /// The names of the scenarios to run, if not all of them. Then no tests are generated.
  var scenarios: Set<String>?
  /// The subjects whose adapters reach it, where it has none of its own.
  var hosts: [String] = []

  var isWhole: Bool { scenarios == nil }

  func includes(_ scenario: Name) -> Bool {
    scenarios?.contains(scenario.text) ?? true
  }

  /// The part that a filter picks, if it picks any.
  fileprivate func narrowed(by filter: String?) -> Selection? {
    guard let filter = filter?.lowercased() else { return self }
    func matches(_ name: Name) -> Bool { name.text.lowercased().contains(filter) }
    guard !matches(subject.name) else { return self }

    let matching: [Name] = subject.writtenScenarios.map(\.name).filter(matches)
    guard !matching.isEmpty else { return nil }

    var narrowed: Selection = self
    narrowed.scenarios = Set(matching.map(\.text))
    return narrowed
  }
}

extension SpecSet {
  /// The subjects of which a run with this filter checks anything.
  package func subjectNames(matching filter: String?) -> [Name] {
    subjects.compactMap { Selection(subject: $0).narrowed(by: filter)?.subject.name }
  }
}

/// Pairs the specs' subjects with an adapter's, and picks those that the options ask for.
struct SubjectSelector {
  let specs: SpecSet
  let offers: [SubjectOffer]
  let options: CheckOptions

  func selections() throws(Finding) -> [Selection] {
    let all: [Selection] = pair(try subjects())
    if let focus = options.focus {
      return [try selection(for: focus, among: all)]
    }

    let chosen: [Selection] = all.compactMap { $0.narrowed(by: options.filter) }
    guard let first = chosen.first else {
      throw Wording.nothingMatches(filter: options.filter ?? "")
    }
    if options.isModelOnly, chosen.allSatisfy({ $0.subject.model == nil }) {
      throw Wording.noModelToCheck(first.subject.name)
    }
    return chosen
  }

  /// Scenarios that name no subject belong to the adapter's, if that is all there is.
  private func subjects() throws(Finding) -> [SpecSubject] {
    guard let stray = specs.strays.first else { return specs.subjects }
    guard specs.subjects.isEmpty, offers.count == 1 else {
      throw Wording.scenarioWithoutSubject(stray.name)
    }

    let name = Name(offers[0].name, at: stray.name.position)
    return [SpecSubject(name: name, writtenScenarios: specs.strays)]
  }

  private func pair(_ subjects: [SpecSubject]) -> [Selection] {
    let parts: [[String]] = subjects.map(\.parts)
    let renamed: Name? = subjectOfSoleOffer(among: subjects, parts: Set(parts.joined()))

    var all: [Selection] = subjects.map { subject in
      let offer: SubjectOffer? = offers.first {
        subject.name == renamed || $0.name == subject.name.text
      }
      return Selection(subject: subject, offer: offer)
    }
    for index in all.indices where all[index].offer == nil {
      let name: String = all[index].subject.name.text
      all[index].hosts = zip(all, parts)
        .filter { host, parts in host.offer != nil && parts.contains(name) }
        .map { host, _ in host.subject.name.text }
    }
    return all
  }

  /// If the specs declare one subject and the adapter serves one, their names need not match.
  private func subjectOfSoleOffer(among subjects: [SpecSubject], parts: Set<String>) -> Name? {
    let outermost: [SpecSubject] = subjects.filter { !parts.contains($0.name.text) }
    guard offers.count == 1, outermost.count == 1, let subject = outermost.first else { return nil }

    let isDeclared: Bool = subject.model != nil || subject.declaration != nil
    let isExcused: Bool = options.withoutAdapter.contains(subject.name.text)
    let isOfferTaken: Bool = subjects.contains { $0.name.text == offers[0].name }
    return isDeclared && !isExcused && !isOfferTaken ? subject.name : nil
  }

  private func selection(
    for focus: CheckOptions.Focus, among all: [Selection]
  ) throws(Finding) -> Selection {
    guard var chosen = all.first(where: { $0.offer?.name == focus.subject }) else {
      throw Wording.noSubject(named: focus.subject, among: all.map(\.subject.name.text))
    }
    guard case .scenario(let name, let owner, _) = focus else { return chosen }

    let exists: Bool = chosen.subject.writtenScenarios.contains { scenario in
      scenario.name.text == name && scenario.subject?.text == owner
    }
    guard exists else { throw Wording.noScenario(named: name, of: chosen.subject.name) }
    chosen.scenarios = [name]
    return chosen
  }
}
