import FSMModel
import FSMRunner

extension RunResult {
  /// Works out what changed since a base.
  package mutating func compare(with base: Baseline) {
    let stems: [String] = FileName.stems(of: subjects.map(\.name))

    for (index, stem) in zip(subjects.indices, stems) {
      let old: Baseline.Subject? = base.subject(named: subjects[index].name.text, stem: stem)
      var changes: Changes = BaseComparison(subjects[index], with: old, isWhole: base.isWhole)
        .changes
      if !ranAllTests {
        changes.untested = []
        changes.lostCoverage = []
      }
      subjects[index].changes = changes
    }

    let present = Set(subjects.map(\.name.text))
    removedSubjects = ranAllTests ? base.names.filter { !present.contains($0) } : []
  }

  /// Otherwise, what is missing from it means nothing.
  var ranAllTests: Bool { !isPartial && !isInterrupted }
}

/// Pairs a subject's transitions or rules with those that it had.
private struct BaseComparison {
  private typealias Item = Baseline.Item

  private let subject: SubjectResult
  private(set) var changes: Changes = .init()

  /// - Parameter isWhole: Whether the base has every subject that there was.
  init(_ subject: SubjectResult, with old: Baseline.Subject?, isWhole: Bool) {
    self.subject = subject

    if subject.model == nil {
      changes.caveats = ["it has no model in this run, so nothing was compared"]
    } else if let old {
      compare(with: old)
    } else if isWhole {
      changes.isNew = true
      changes.notes = ["it is new"]
      changes.added = Set(subject.coverage.items.indices)
    } else {
      changes.caveats = ["the base has nothing on it that can be read, so nothing was compared"]
    }

    changes.untested = subject.untested.filter {
      changes.added.contains($0) || changes.changed[$0] != nil
    }
  }

  private mutating func compare(with old: Baseline.Subject) {
    guard let before = old.items else { return compareTotals(with: old) }

    if let was = old.policy, let policy = subject.rules?.policy.rawValue, policy != was {
      changes.notes.append("its policy was '\(was)', and is '\(policy)'")
    }
    if old.isFromGraph, subject.kind == .rules {
      changes.caveats.append("outcomes were not compared, as the base has only conditions")
    }

    let now: [Item] = subject.coverage.items.indices.map { item in
      let text: String = old.isFromGraph ? tooltip(of: item) : subject.text(ofItem: item)
      return Item(name: subject.rules?.rules[item].name.text, text: text)
    }
    compare(now, with: before)
  }

  /// What a graph would say of an item.
  private func tooltip(of item: Int) -> String {
    let transition: String? = subject.machine.map { [$0.describe(transition: item)].asTooltip }
    return transition ?? subject.rules?.rules[item].conditionLabel ?? ""
  }

  private mutating func compareTotals(with old: Baseline.Subject) {
    let totals: Coverage.Totals = subject.coverage.itemTotals
    let before: String = old.totals.map { "\($0.byScenarios) of \($0.all)" } ?? "an unknown share"
    changes.caveats.append(
      """
      the base has only its totals: scenarios took \(before) \(subject.itemNoun)s, and now take \
      \(totals.byScenarios) of \(totals.total)
      """)
  }

  // MARK: - Items

  /// What two items may have in common, from the most to the least. Inserting a row renumbers those
  /// below it, so a table's go by what they say before they go by their names.
  private var likenesses: [KeyPath<Item, String>] {
    guard let rules = subject.rules else { return [\.text, \.guardedPlace, \.place] }
    return rules.isTable ? [\.line, \.text, \.place] : [\.place]
  }

  private mutating func compare(_ now: [Item], with before: [Item]) {
    var partners: [Int?] = Array(repeating: nil, count: now.count)
    var unpaired = Set(before.indices)

    for likeness in likenesses {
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
    noteOrder(of: now, partners: partners)
  }

  /// A run with no implementation has no generated tests, and so cannot be said to have lost them.
  private func isTestedLess(_ item: Int, than before: Coverage.Standing?) -> Bool {
    let mark: Coverage.Mark = subject.coverage.items[item]
    guard mark.count == 0 else { return false }
    return before == .covered
      || (before == .generated && !mark.isGenerated && subject.mode != .model)
  }

  /// Order counts among first-match rules, and for one source and event of an `ordered` machine.
  private mutating func noteOrder(of now: [Item], partners: [Int?]) {
    let areRulesOrdered: Bool = [.first, .ruleOrder].contains(subject.rules?.policy)
    var latest: [String: (now: Int, before: Int)] = [:]

    for case (let item, let before?) in partners.enumerated()
    where areRulesOrdered || subject.machine?.transitions[item].isOrdered == true {
      let rivals: String = areRulesOrdered ? "" : now[item].place
      guard let earlier = latest.updateValue((item, before), forKey: rivals),
        earlier.before > before
      else { continue }

      let names: [String] = [earlier.now, item].map { Spelling.cited(subject.name(ofItem: $0)) }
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
