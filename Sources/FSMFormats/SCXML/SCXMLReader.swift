import FSMModel

/// Reads W3C State Chart XML.
final class SCXMLReader {
  /// Starts a comment that is a line of a machine block.
  static let annotationMark: String = " fsm:"

  let draft: Draft
  /// Whether the writer escaped the events' names, and meant each to match only itself.
  private let isExact: Bool
  /// How many branches the action that is being read is inside. Each `<elseif>` adds one.
  var branchDepth: Int = 0
  private var statesByID: [String: Int] = [:]
  /// The element of each state that the file declares.
  private var elements: [XMLElement] = []

  static func read(_ text: String, _ context: ImportContext) throws(Finding) -> MachineSpec {
    let document: XMLScanner.Document = try XMLScanner.parse(text, context)
    let root: XMLElement = document.root.withoutOwnPrefixes
    let reader = try SCXMLReader(root, comments: document.comments, context)
    XMLVocabulary.scxml.warnings(about: root).forEach(context.diagnostics.add)

    // All states come first, because a transition may name one that is further down.
    try reader.declare(root, as: Draft.root)
    for (state, element) in reader.elements.enumerated() {
      context.diagnostics.attempt { try reader.fill(state, from: element) }
    }

    // The writer's files mean what their specs did.
    if !reader.isExact { reader.draft.exitOnEnding() }
    return try reader.draft.finish()
  }

  private init(_ root: XMLElement, comments: [LocatedText], _ context: ImportContext)
    throws(Finding)
  {
    guard root.name == "scxml" else {
      let message = """
        this XML is not a state machine: its root is \(Spelling.cited(root.name)), not 'scxml'
        """
      throw Finding(.unsupported, message, at: root.position)
    }
    isExact = root["fsm:events"] == "exact"

    draft = Draft(name: root["name"], at: root.position, context)
    draft.isOrdered = true
    draft.unhandled = .ignored
    for comment in comments {
      guard let annotation = comment.text.after(prefix: Self.annotationMark) else { continue }
      draft.annotations.append(LocatedText(annotation.trimmed, at: comment.position))
    }
  }

  /// The children that are SCXML's own.
  func children(of element: XMLElement) -> [XMLElement] {
    element.children.filter { $0.prefix == nil }
  }

  func eventName(_ written: String) -> String {
    isExact ? Entities.xmlToken.decode(written) : written
  }

  // MARK: States

  private func declare(_ element: XMLElement, as state: Int) throws(Finding) {
    elements.append(element)
    for child in children(of: element) {
      guard let kind = Self.kind(of: child) else { continue }
      try declare(child, as: addState(for: child, kind: kind, in: state))
    }
  }

  private static func kind(of element: XMLElement) -> StateKind? {
    switch element.name {
    case "state": element["fsm:kind"] == "choice" ? .choice : .plain
    case "parallel": .parallel
    case "final": .final
    case "history": element["type"] == "deep" ? .deepHistory : .history
    default: nil
    }
  }

  private func addState(
    for element: XMLElement, kind: StateKind, in parent: Int
  ) throws(Finding) -> Int {
    let id: String = element["id"] ?? "\(element.name)\(draft.states.count)"
    let name: String = element["fsm:name"].map { Entities.xmlToken.decode($0) } ?? id
    let state: Int = try draft.addState(name, kind: kind, in: parent, at: element.position)

    guard statesByID.updateValue(state, forKey: id) == nil else {
      let message = "there is already a state with the id \(Spelling.cited(id))"
      throw Finding(.syntax, message, at: element.position)
    }
    return state
  }

  private func fill(_ state: Int, from element: XMLElement) throws(Finding) {
    let written: String? = element["initial"] ?? element["initialstate"]
    let initial: [Int] = try states(listed: written, at: element.position)
    if !initial.isEmpty, draft.states[state].kind != .parallel {
      draft.states[state].initial = initial
    } else if let first = defaultInitial(of: state) {
      draft.states[state].initial = [first]
    }

    if let source = element["src"] {
      let message = "this state's content is in \(Spelling.cited(source)), which is never fetched"
      throw Finding(.unsupported, message, at: element.position)
    }
    for child in children(of: element) where Self.kind(of: child) == nil {
      try read(child, in: state)
    }
  }

  /// The first child that is not a history. States are numbered in the order of the document.
  private func defaultInitial(of state: Int) -> Int? {
    guard draft.states[state].kind == .plain else { return nil }

    let later: Range<Int> = draft.states.indices.dropFirst(state + 1)
    guard let next = later.first(where: { !draft.states[$0].kind.isHistory }) else { return nil }
    return draft.states[next].parent == state ? next : nil
  }

  private func read(_ element: XMLElement, in state: Int) throws(Finding) {
    let position: SourcePosition = element.position
    switch element.name {
    case "initial":
      for transition in element.children("transition") {
        try readInitialTransition(transition, of: state)
      }
    case "transition" where draft.states[state].kind.isHistory:
      try readInitialTransition(element, of: state)
    case "transition":
      try readTransition(element, from: state)
    case "onentry":
      draft.states[state].entry += try actions(in: element)
      noteDelays(startedBy: element, of: state, declaredBy: elements[state])
    case "onexit":
      draft.states[state].exit += try actions(in: element)
    case "script":
      draft.setup += Script.statements(in: element.text).map { LocatedText($0, at: position) }
    case "datamodel":
      draft.setup += element.children("data").map(Self.assignment(forData:))
    case "invoke":
      let message = "<invoke> is not run; the events that it would send back are sent by the tests"
      draft.warn(message, at: position)
    case "donedata":
      draft.warn("<donedata> is left out", at: position)
    default:
      let tag: String = Spelling.cited("<\(element.name)>")
      throw Finding(.unsupported, "SCXML has no \(tag) here", at: position)
    }
  }

  private static func assignment(forData data: XMLElement) -> LocatedText {
    let external: String? = data["src"].map { "the content of \($0)" }
    let inline = String(data.text.trimmed.nonEmpty ?? "null")
    let value: String = data["expr"] ?? external ?? inline
    return LocatedText("\(data["id"] ?? "") = \(value)", at: data.position)
  }

  // MARK: Transitions

  /// The transition of an `<initial>` or a `<history>`.
  private func readInitialTransition(_ element: XMLElement, of state: Int) throws(Finding) {
    let targets: [Int] = try states(listed: element["target"], at: element.position)
    let actions: [DraftAction] = try actions(in: element)
    draft.states[state].initial = targets
    if element["event"] != nil || element["cond"] != nil {
      let message =
        "a transition to an initial state has no event or condition, so they are left out"
      draft.warn(message, at: element.position)
    }
    guard !actions.isEmpty else { return }

    guard !draft.states[state].kind.isHistory else {
      let message = "a history's default transition cannot have actions"
      throw Finding(.unsupported, message, at: element.position)
    }
    try draft.addInitialActions(actions, to: state, at: element.position)
  }

  private func readTransition(_ element: XMLElement, from state: Int) throws(Finding) {
    let triggers: [DraftTrigger] = Self.words(in: element["event"]).map(trigger(for:))
    let arrow = Draft.Arrow(
      source: state,
      alternatives: [try states(listed: element["target"], at: element.position)],
      triggers: triggers.isEmpty ? [.auto] : triggers.distinct,
      guardText: element["cond"],
      actions: try actions(in: element),
      isInternal: element["type"] == "internal",
      position: element.position)
    draft.arrows.append(arrow)
  }

  /// In SCXML, `error`, `error.` and `error.*` all match the whole family of events.
  private func trigger(for descriptor: String) -> DraftTrigger {
    if ["*", ".*", "."].contains(descriptor) { return .written(.anyEvent) }

    let family: Substring? = descriptor.before(suffix: ".*") ?? descriptor.before(suffix: ".")
    let name: String = family.map(String.init) ?? descriptor
    if let id = name.after(prefix: StateTree.donePrefix), let state = statesByID[String(id)] {
      return .completion(of: state)
    }
    if isExact, family == nil { return .event(eventName(name)) }
    return .written(.family(eventName(name)))
  }

  private func states(listed ids: String?, at position: SourcePosition) throws(Finding) -> [Int] {
    try Self.words(in: ids).map { id throws(Finding) in
      guard let state = statesByID[id] else {
        throw Finding.unknown("state", Name(id, at: position), among: statesByID.keys)
      }
      return state
    }
  }

  private static func words(in attribute: String?) -> [String] {
    (attribute ?? "").split(whereSeparator: \.isWhitespace).map(String.init)
  }
}
