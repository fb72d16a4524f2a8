import FSMModel

/// Reads W3C State Chart XML.
final class SCXMLReader {
  static let namespace: String = "http://www.w3.org/2005/07/scxml"

  private let draft: Draft
  /// What the names of SCXML's own elements start with. Those of other namespaces belong to editors.
  private let prefix: String
  /// Whether the writer escaped the events' names, and meant each to match only itself.
  private let isExact: Bool
  private var ids: [String: Int] = [:]
  private var elements: [(state: Int, element: XMLElement)] = []

  static func read(_ text: String, _ context: ImportContext) throws -> MachineSpec {
    let (root, comments): (XMLElement, [(text: String, position: SourcePosition)]) =
      try XMLElement.parse(text, context)
    guard root.name == "scxml" || root.name.hasSuffix(":scxml") else {
      throw Finding(
        .unsupported,
        "this XML is not a state machine: its root is \(Spelling.cited(root.name)), not 'scxml'",
        at: root.position)
    }
    let reader = SCXMLReader(root, context)
    reader.draft.annotations = comments.filter { $0.text.hasPrefix(" fsm:") }.map {
      (String($0.text.dropFirst(5).trimmed), $0.position)
    }
    try reader.declare(root, as: 0)
    for (state, element) in reader.elements {
      context.diagnostics.attempt { try reader.fill(state, from: element) }
    }
    return try reader.draft.finish()
  }

  private init(_ root: XMLElement, _ context: ImportContext) {
    draft = Draft(name: root.attributes["name"] ?? "", at: root.position, context)
    (prefix, isExact) = (String(root.name.dropLast(5)), root.attributes["fsm:events"] == "exact")
    (draft.isOrdered, draft.unhandled) = (true, .ignored)
  }

  private func parts(of element: XMLElement) -> [(tag: String, element: XMLElement)] {
    element.children.filter {
      $0.name.hasPrefix(prefix) && !$0.name.dropFirst(prefix.count).contains(":")
    }.map {
      (String($0.name.dropFirst(prefix.count)), $0)
    }
  }

  private func declare(_ element: XMLElement, as state: Int) throws {
    elements.append((state, element))
    for (tag, child) in parts(of: element) {
      let history: StateKind = child.attributes["type"] == "deep" ? .deepHistory : .history
      guard
        let kind = [
          "state": child.attributes["fsm:kind"] == "choice" ? .choice : .plain,
          "parallel": .parallel, "final": .final,
          "history": history,
        ][tag] as StateKind?
      else { continue }
      let id: String = child.attributes["id"] ?? "\(tag)\(draft.states.count)"
      let inner: Int = try draft.add(
        child.attributes["fsm:name"].map(Entities.percent.decode) ?? id, kind: kind, in: state,
        at: child.position)
      guard ids.updateValue(inner, forKey: id) == nil else {
        throw Finding(
          .syntax, "there is already a state with the id \(Spelling.cited(id))", at: child.position)
      }
      try declare(child, as: inner)
    }
  }

  private func targets(_ list: String?, at position: SourcePosition) throws -> [Int] {
    try (list ?? "").split(whereSeparator: \.isWhitespace).map { id in
      guard let state = ids[String(id)] else {
        throw Finding.unknown("state", Name(String(id), at: position), among: ids.keys)
      }
      return state
    }
  }

  private func fill(_ state: Int, from element: XMLElement) throws {
    let children: [Int] =
      draft.states[state].kind == .plain
      ? Array(
        draft.states.indices.lazy.dropFirst(state + 1).drop { self.draft.states[$0].kind.isHistory }
          .prefix(1))
      : []
    let initial: [Int] = try targets(
      element.attributes["initial"] ?? element.attributes["initialstate"], at: element.position)
    draft.states[state].initial =
      initial.isEmpty || draft.states[state].kind == .parallel
      ? children.filter { draft.states[$0].parent == state } : initial
    if let source = element.attributes["src"] {
      throw Finding(
        .unsupported,
        "this state's content is in \(Spelling.cited(source)), which is never fetched",
        at: element.position)
    }
    for (tag, child) in parts(of: element) {
      switch tag {
      case "state", "parallel", "final", "history": break
      case "initial": try parts(of: child).first.map { try leadIn(to: state, by: $0.element) }
      case "transition":
        try draft.states[state].kind.isHistory
          ? leadIn(to: state, by: child) : addTransition(from: state, child)
      case "onentry": draft.states[state].entry += try deeds(in: child)
      case "onexit": draft.states[state].exit += try deeds(in: child)
      case "script":
        draft.setup += Draft.Deed.statements(in: child.text).map { ($0, child.position) }
      case "datamodel":
        for (_, data) in parts(of: child) {
          let value: String =
            data.attributes["expr"]
            ?? (data.attributes["src"].map { "the content of \($0)" }
              ?? (data.text.trimmed.isEmpty ? "null" : String(data.text.trimmed)))
          draft.setup.append(("\(data.attributes["id"] ?? "") = \(value)", data.position))
        }
      case "invoke":
        draft.warn(
          "<invoke> is not run; the events that it would send back are sent by the tests",
          at: child.position)
      case "donedata": draft.warn("<donedata> is left out", at: child.position)
      default:
        throw Finding(
          .unsupported, "SCXML has no \(Spelling.cited("<\(tag)>")) here", at: child.position)
      }
    }
  }

  /// The transition of an `<initial>` or a `<history>`. One that does something goes through a state of its own.
  private func leadIn(to state: Int, by transition: XMLElement) throws {
    let (targets, deeds): ([Int], [Draft.Deed]) = (
      try targets(transition.attributes["target"], at: transition.position),
      try deeds(in: transition)
    )
    draft.states[state].initial = targets
    guard !deeds.isEmpty else { return }
    guard !draft.states[state].kind.isHistory else {
      throw Finding(
        .unsupported, "a history's default transition cannot have actions", at: transition.position)
    }
    let start: Int = try draft.addHelper("start", kind: .choice, in: state, at: transition.position)
    draft.states[state].initial = [start]
    draft.arrows.append(
      Draft.Arrow(
        source: start, targets: [targets], triggers: [.auto], deeds: deeds,
        position: transition.position))
  }

  private func addTransition(from state: Int, _ element: XMLElement) throws {
    let triggers: [Trigger] = (element.attributes["event"] ?? "").split(
      whereSeparator: \.isWhitespace
    ).map {
      descriptor in
      if descriptor == "*" || descriptor == ".*" || descriptor == "." { return .anyEvent }
      let name = String(
        descriptor.dropLast(descriptor.hasSuffix(".*") ? 2 : descriptor.hasSuffix(".") ? 1 : 0))
      if name.hasPrefix(StateTree.donePrefix),
        let done = ids[String(name.dropFirst(StateTree.donePrefix.count))]
      {
        return draft.completion(of: done)
      }
      return isExact && name == descriptor ? .event(eventName(name)) : .family(eventName(name))
    }
    draft.arrows.append(
      Draft.Arrow(
        source: state, targets: [try targets(element.attributes["target"], at: element.position)],
        triggers: triggers.isEmpty ? [.auto] : triggers.distinct,
        test: element.attributes["cond"], deeds: try deeds(in: element),
        isInternal: element.attributes["type"] == "internal", position: element.position))
  }

  private func eventName(_ written: String) -> String {
    isExact ? Entities.percent.decode(written) : written
  }

  private func deeds(in block: XMLElement) throws -> [Draft.Deed] {
    try parts(of: block).flatMap { tag, element -> [Draft.Deed] in
      if let exact = element.attributes["fsm:action"] { return [.script(exact)] }
      let event: String? = element.attributes["event"].map(eventName)
      switch (tag, event, element.attributes["target"]) {
      case ("raise", let event?, _), ("send", let event?, "#_internal"): return [.raise(event)]
      case ("assign", _, _):
        return [
          .script(
            "\(element.attributes["location"] ?? element.attributes["name"] ?? "") = \(element.attributes["expr"] ?? String(element.text.trimmed))"
          )
        ]
      case ("script", _, _):
        return Draft.Deed.statements(
          in: element.attributes["src"].map { "script \($0)" } ?? element.text
        ).map(
          Draft.Deed.script)
      case ("send", let event?, let target):
        if !element.children.isEmpty || element.attributes["namelist"] != nil {
          draft.warn(
            "the data sent with \(Spelling.cited(event)) is left out", at: element.position)
        }
        guard target == nil, element.attributes["targetexpr"] == nil else {
          return [.output(event)]
        }
        let isDelayed: Bool =
          element.attributes["delay"] != nil || element.attributes["delayexpr"] != nil
        draft.warn(
          "the <send> of \(Spelling.cited(event)) "
            + (isDelayed
              ? "has a delay, so the tests send that event instead" : "is taken as a <raise>"),
          at: element.position)
        return isDelayed ? [] : [.raise(event)]
      case ("log", _, _), ("cancel", _, _):
        draft.warn("<\(tag)> is left out", at: element.position)
        return []
      case ("if", _, _) where !changesAnything(element),
        ("foreach", _, _) where !changesAnything(element):
        draft.warn("an <\(tag)> that only logs is left out", at: element.position)
        return []
      default:
        throw Finding(
          .unsupported,
          "this \(Spelling.cited("<\(tag)>")) cannot be translated, and leaving it out would change what the machine does",
          at: element.position)
      }
    }
  }

  private func changesAnything(_ block: XMLElement) -> Bool {
    parts(of: block).contains {
      ["raise", "send", "assign", "script"].contains($0.tag) || changesAnything($0.element)
    }
  }
}
