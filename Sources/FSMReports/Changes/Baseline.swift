import FSMFormats
import FSMModel
import FSMRunner

/// What the reports of an earlier run say of its subjects.
package struct Baseline {
  /// A transition or a rule.
  struct Item {
    /// A rule's name.
    var name: String?
    /// A whole transition, or all that a rule says but its name.
    var text: String
    var standing: Coverage.Standing?
  }

  struct Subject {
    /// There are none if only its totals are known.
    var items: [Item]?
    /// Whether its items say only what the tooltips of a graph do.
    var isFromGraph: Bool = false
    var policy: String?
    var totals: (all: Int, byScenarios: Int)?
  }

  /// In the order of `report.json`.
  private(set) var names: [String] = []
  /// Whether a subject that it lacks was not there at all.
  let isWhole: Bool
  private var subjects: [String: Subject] = [:]
  /// The text of each graph, by the start of its file's name.
  private let graphs: [String: String]

  /// Graphs tell what a `report.json` with no `items` does not, and can do without one.
  package init(report: JSON?, graphs: [String: String]) {
    self.graphs = graphs
    isWhole = report?["subjects"]?.elements?.isEmpty == false && report?["partial"]?.bool != true

    for subject in report?["subjects"]?.elements ?? [] {
      guard let name = subject["name"]?.string else { continue }
      names.append(name)
      subjects[name] = Subject(subject)
    }
  }

  package var isEmpty: Bool { subjects.isEmpty && graphs.isEmpty }

  func subject(named name: String, stem: String) -> Subject? {
    var subject: Subject? = subjects[name]
    guard subject?.items == nil, subject != nil || subjects.isEmpty,
      let items = graphs[stem].flatMap(Self.items(inGraph:))
    else { return subject }

    subject = subject ?? Subject()
    subject?.items = items
    subject?.isFromGraph = true
    return subject
  }

  /// A graph has a group for each item, whose tooltip starts with what the item says.
  private static func items(inGraph svg: String) -> [Item]? {
    guard let graph = SVGElement(parsing: svg)?.children.first(where: { $0.name == "g" }) else {
      return nil
    }

    let items: [(number: Int, item: Item)] = graph.children.compactMap { group in
      guard let key = group["data-key"], key.first == "i", let number = Int(key.dropFirst()),
        let tooltip = group.children.first(where: { $0.name == "title" })?.text
      else { return nil }

      let lines: [String] = tooltip.split(separator: "&#10;").map(Entities.html.decode)
      let classes: [Substring] = group["class"]?.split(separator: " ") ?? []
      let standing: Coverage.Standing? = classes.last.flatMap { .init(rawValue: String($0)) }
      let isRule: Bool = classes.first == "node"
      guard let text = lines.dropFirst(isRule ? 1 : 0).first else { return nil }

      return (number, Item(name: isRule ? lines[0] : nil, text: text, standing: standing))
    }
    return items.sorted { $0.number < $1.number }.map(\.item)
  }
}

extension Baseline.Subject {
  fileprivate init(_ json: JSON) {
    let isRuleSet: Bool = json["kind"]?.string == SubjectKind.rules.rawValue
    policy = json["policy"]?.string
    items = json["items"]?.elements?.map { item in
      Baseline.Item(
        name: isRuleSet ? item["name"]?.string : nil,
        text: item["text"]?.string ?? "",
        standing: item["class"]?.string.flatMap(Coverage.Standing.init))
    }

    let counts: JSON? = json["coverage"]?[isRuleSet ? "rules" : "transitions"]
    if let all = counts?["total"]?.int, let byScenarios = counts?["byScenarios"]?.int {
      totals = (all, byScenarios)
    }
  }
}
