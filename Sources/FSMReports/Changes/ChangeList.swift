import FSMModel
import FSMRunner

/// What changed in one subject, in the words that the summary and the page share.
struct ChangeList {
  struct Entry {
    let text: String
    /// What it was before, if it changed.
    var before: String?

  }

  struct Group {
    let title: String
    /// What a diff starts its lines with.
    let sign: String
    let entries: [Entry]
  }

  /// How many entries of a group a report shows unasked.
  static let entriesAtAGlance: Int = 10

  let subject: SubjectResult
  let notes: [String]
  /// Only those that have entries.
  let groups: [Group]

  /// There is none if nothing changed.
  init?(_ subject: SubjectResult) {
    guard let changes = subject.changes, !changes.isEmpty else { return nil }

    func entries(_ items: [Int]) -> [Entry] {
      items.map { Entry(text: subject.line(ofItem: $0)) }
    }
    let changed: [Entry] = changes.changed.inKeyOrder.map { item, before in
      Entry(text: subject.line(ofItem: item), before: before)
    }

    self.subject = subject
    notes = changes.notes
    groups = [
      Group(title: "added", sign: "+", entries: entries(changes.added.sorted())),
      Group(title: "changed", sign: "+", entries: changed),
      Group(title: "removed", sign: "-", entries: changes.removed.map { Entry(text: $0) }),
      Group(title: "new with no scenario", sign: "!", entries: entries(changes.untested)),
      Group(title: "lost coverage", sign: "!", entries: entries(changes.lostCoverage.sorted())),
    ].filter { !$0.entries.isEmpty }
  }

  /// "2 added, 1 lost coverage; it is new"
  var headline: String {
    let counts: [String] = groups.map { "\($0.entries.count) \($0.title)" }
    return ([counts.joined(separator: ", ")] + notes).filter { !$0.isEmpty }.joined(separator: "; ")
  }
}

extension RunResult {
  var changeLists: [ChangeList] { subjects.compactMap(ChangeList.init) }

  /// What is to be said beside the lists. There is nothing if the run has no base.
  var remarksOnChanges: [String] {
    guard let removedSubjects else { return [] }
    guard !removedSubjects.isEmpty || !changeLists.isEmpty else {
      return ["No transition or rule changed, and no coverage was lost."]
    }
    return removedSubjects.map { "\($0) was removed." }
  }
}

extension Changes {
  /// What goes before an item in a picture.
  func prefix(of item: Int) -> String {
    if added.contains(item) { return "+ " }
    if changed[item] != nil { return "~ " }
    return lostCoverage.contains(item) ? "↓ " : ""
  }
}

extension SubjectResult {
  /// The lines of a picture's heading that say what changed.
  var changePhrases: [String] {
    guard changes != nil else { return [] }
    guard let list = ChangeList(self) else { return ["since the base: no change"] }

    let key: [String] =
      list.groups.isEmpty ? [] : ["+ added, ~ changed, − removed, ↓ lost coverage"]
    return ["since the base: " + list.headline] + key
  }

  func changePrefix(of item: Int) -> String { changes?.prefix(of: item) ?? "" }
}
