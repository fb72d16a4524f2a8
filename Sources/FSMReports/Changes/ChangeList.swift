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
  private static let mostNotes: Int = 5

  let subject: SubjectResult
  let notes: [String]
  /// Only those that have entries.
  let groups: [Group]

  /// There is none if there is nothing to say.
  init?(_ subject: SubjectResult) {
    guard let changes = subject.changes else { return nil }

    func entries(_ items: [Int]) -> [Entry] {
      items.map { Entry(text: subject.line(ofItem: $0)) }
    }
    let changed: [Entry] = changes.changed.inKeyOrder.map { item, before in
      Entry(text: subject.line(ofItem: item), before: before)
    }

    self.subject = subject
    notes = changes.notes + changes.caveats
    groups = [
      Group(title: "added", sign: "+", entries: entries(changes.added.sorted())),
      Group(title: "changed", sign: "+", entries: changed),
      Group(title: "removed", sign: "-", entries: changes.removed.map { Entry(text: $0) }),
      Group(
        title: "new or changed with no scenario", sign: "!", entries: entries(changes.untested)),
      Group(title: "lost coverage", sign: "!", entries: entries(changes.lostCoverage.sorted())),
    ].filter { !$0.entries.isEmpty }
    if groups.isEmpty, notes.isEmpty { return nil }
  }

  /// "2 added, 1 lost coverage; it is new"
  var headline: String {
    let counts: [String] = groups.map { "\($0.entries.count) \($0.title)" }
    let rest: [String] = notes.count > Self.mostNotes ? ["and more, in report.json"] : []
    let clauses: [String] = [counts.joined(separator: ", ")] + notes.prefix(Self.mostNotes) + rest
    return clauses.filter { !$0.isEmpty }.joined(separator: "; ")
  }
}

extension RunResult {
  var changeLists: [ChangeList] { subjects.compactMap(ChangeList.init) }

  /// What is to be said beside the lists. There is nothing if the run has no base.
  var remarksOnChanges: [String] {
    guard let removedSubjects else { return [] }

    var remarks: [String] = removedSubjects.map { "The subject \(Spelling.cited($0)) was removed." }
    if remarks.isEmpty, changeLists.isEmpty {
      let coverage: String = ranAllTests ? ", and no coverage was lost" : ""
      remarks.append(
        "No transition or rule changed\(coverage). Other declarations are not compared.")
    }
    if !ranAllTests {
      remarks.append("Coverage is not compared, as only some of the tests were run.")
    }
    return remarks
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
    guard let list = ChangeList(self) else { return ["since the base: no \(itemNoun) changed"] }

    let key: [String] =
      list.groups.isEmpty ? [] : ["+ added, ~ changed, − removed, ↓ lost coverage"]
    return ["since the base: " + list.headline] + key
  }

  func changePrefix(of item: Int) -> String { changes?.prefix(of: item) ?? "" }
}
