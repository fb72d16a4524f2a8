import FSMModel
import FSMRunner

/// The part of the page that says what changed since the base.
struct ChangesSection {
  private static let mostEntries: Int = 200

  let run: RunResult
  let sections: [SubjectSection]

  var markup: Markup {
    guard run.removedSubjects != nil else { return "" }

    let remarks: [Markup] = run.remarksOnChanges.map { "<p>\($0)</p>" }
    return """
      <section class="changes"><h2>What changed</h2>
      \((remarks + sections.compactMap(article)).joinedByLines)
      </section>
      """
  }

  private func article(for section: SubjectSection) -> Markup? {
    guard let list = ChangeList(section.subject) else { return nil }
    return """
      <article><h3>\(section.link(saying: list.subject.name.text)): \(list.headline)</h3>\
      \(list.groups.map(details).joined())\
      </article>
      """
  }

  private func details(of group: ChangeList.Group) -> Markup {
    var items: [Markup] = group.entries.prefix(Self.mostEntries).map { entry in
      let before: Markup = entry.before.map { "<br><small>was <code>\($0)</code></small>" } ?? ""
      return "<li><code>\(entry.text)</code>\(before)</li>"
    }
    let leftOut: Int = group.entries.count - items.count
    if leftOut > 0 {
      items.append("<li>… and \(leftOut) more, all in report.json.</li>")
    }

    let isOpen: Markup = group.entries.count <= ChangeList.entriesAtAGlance ? " open" : ""
    return """
      <details\(isOpen)><summary>\(group.entries.count) \(group.title)</summary>\
      <ul>\(items.joined())</ul></details>
      """
  }
}
