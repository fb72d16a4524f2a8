import FSMModel
import FSMRunner

extension RunResult {
  /// Works out what changed since a base.
  ///
  /// - Parameters:
  ///   - stems: The start of each subject's file names.
  ///   - isPartial: Whether only some of the tests were run, so that what is missing means nothing.
  package mutating func compare(with base: Baseline, stems: [String], isPartial: Bool) {
    for (index, stem) in zip(subjects.indices, stems) {
      let old: Baseline.Subject? = base.subject(named: subjects[index].name.text, stem: stem)
      subjects[index].changes =
        BaseComparison(subjects[index], with: old, isPartial: isPartial).changes
    }

    let present: Set<String> = Set(subjects.map(\.name.text))
    removedSubjects = isPartial ? [] : base.names.filter { !present.contains($0) }
  }
}

/// Pairs a subject's transitions or rules with those that it had.
private struct BaseComparison {
  private let subject: SubjectResult
  private(set) var changes: Changes = .init()

  init(_ subject: SubjectResult, with old: Baseline.Subject?, isPartial: Bool) {
    self.subject = subject

    if subject.model == nil {
      changes.notes = ["it has no model in this run, so nothing was compared"]
    } else if let old {
      compare(with: old)
    } else {
      changes.isNew = true
      changes.notes = ["it is new"]
      changes.added = Set(subject.coverage.items.indices)
    }

    changes.untested = subject.untested.filter {
      changes.added.contains($0) || changes.changed[$0] != nil
    }
    if isPartial {
      changes.untested = []
      changes.lostCoverage = []
    }
  }

  private mutating func compare(with old: Baseline.Subject) {
    guard let before = old.items else { return compareTotals(with: old) }

    if let was = old.policy, let policy = subject.rules?.policy.rawValue, policy != was {
      changes.notes.append("its policy was '\(was)', and is '\(policy)'")
    }
    if old.lacksOutcomes, subject.kind == .rules {
      changes.notes.append("the base has its rules' conditions, but not their outcomes")
    }

    let now: [Baseline.Item] = subject.coverage.items.indices.map { item in
      let rule: DecisionRule? = subject.rules?.rules[item]
      let condition: String? = old.lacksOutcomes ? rule?.conditionLabel : nil
      return Baseline.Item(name: rule?.name.text, text: condition ?? subject.text(ofItem: item))
    }
    compare(now, with: before)
  }

  private mutating func compareTotals(with old: Baseline.Subject) {
    let totals: Coverage.Totals = subject.coverage.itemTotals
    let before: String = old.totals.map { "\($0.byScenarios) of \($0.all)" } ?? "an unknown share"
    changes.notes.append(
      """
      the base has only its totals: scenarios took \(before) \(subject.itemNoun)s, and now take \
      \(totals.byScenarios) of \(totals.total)
      """)
  }

  /// Inserting a row renumbers those below it, so items are paired by what they say, and only then
  /// by a rule's name or a transition's source and event.
  private mutating func compare(_ now: [Baseline.Item], with before: [Baseline.Item]) {
    var partners: [Int?] = Array(repeating: nil, count: now.count)
    var unpaired: Set<Int> = Set(before.indices)

    for likeness in [\.text, \.guardedPlace, \.place] as [KeyPath<Baseline.Item, String>] {
      var candidates: [String: [Int]] = Dictionary(grouping: unpaired.sorted(by: >)) {
        before[$0][keyPath: likeness]
      }
      for item in now.indices where partners[item] == nil {
        guard let partner = candidates[now[item][keyPath: likeness]]?.popLast() else { continue }
        partners[item] = partner
        unpaired.remove(partner)
      }
    }

    for (item, partner) in partners.enumerated() {
      guard let old = partner.map({ before[$0] }) else {
        changes.added.insert(item)
        continue
      }
      if old.text != now[item].text {
        changes.changed[item] = old.line
      } else if isTestedLess(item, than: old.standing) {
        changes.lostCoverage.insert(item)
      }
    }
    changes.removed = unpaired.sorted().map { before[$0].line }
    noteOrder(of: partners)
  }

  /// A run with no implementation has no generated tests, and so cannot be said to have lost them.
  private func isTestedLess(_ item: Int, than before: Coverage.Standing?) -> Bool {
    let mark: Coverage.Mark = subject.coverage.items[item]
    guard mark.count == 0 else { return false }
    return before == .covered
      || (before == .generated && !mark.isGenerated && subject.mode != .model)
  }

  private mutating func noteOrder(of partners: [Int?]) {
    let isOrdered: Bool = [.first, .ruleOrder].contains(subject.rules?.policy)
    let kept: [(now: Int, before: Int)] = partners.enumerated().compactMap { now, before in
      before.map { (now, $0) }
    }

    for (one, next) in zip(kept, kept.dropFirst()) where isOrdered && one.before > next.before {
      let names: [String] = [one, next].map { Spelling.cited(subject.name(ofItem: $0.now)) }
      changes.notes.append("\(names[0]) now comes before \(names[1])")
    }
  }
}

extension Baseline.Item {
  fileprivate var line: String { name.map { "\(Spelling.dottedName($0)) \(text)" } ?? text }

  /// What stays when only its targets or its actions change.
  fileprivate var guardedPlace: String { name ?? TransitionText(text).withoutEffects }

  /// What stays when its guard changes too.
  fileprivate var place: String { name ?? TransitionText(text).sourceAndTrigger }
}
