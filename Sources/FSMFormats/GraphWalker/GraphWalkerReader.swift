import FSMModel

/// Reads GraphWalker's JSON. All its models make one machine, in which vertices with one
/// `sharedState` are one state.
final class GraphWalkerReader {
  /// Ids up to this length, such as `n0`, come again in each model. A longer one is taken to be
  /// unique in the file.
  private static let longestLocalID: Int = 8

  private let draft: Draft
  /// The `startElementId` of every model that has one.
  private let startIDs: [String]
  private let scopes: GraphWalkerScopes
  private var sharedStates: [String: Int] = [:]
  private var stateNames: Set<String> = []
  /// The first state that a `startElementId` points to.
  private var namedStart: Int?
  /// The first state that an edge with no source leads to.
  private var impliedStart: Int?

  /// The number, the vertices and the start of the model that is being read.
  private var modelIndex: Int = 0
  private var statesByID: [String: Int] = [:]
  private var ownStartID: String?

  static func read(_ json: JSON, _ context: ImportContext) throws(Finding) -> MachineSpec {
    let models: [JSON] = json.list("models")
    let position: SourcePosition = context.position(of: json)
    guard models.contains(where: { $0["vertices"]?.elements != nil }) else {
      let message = #"this JSON is not a state machine: GraphWalker's models have "vertices""#
      throw Finding(.unsupported, message, at: position)
    }

    let onlyModel: JSON? = models.count == 1 ? models[0] : nil
    let draft = Draft(name: json.text("name") ?? onlyModel?.text("name"), at: position, context)
    // An edge is an action that a tester may take, and the model says nothing of the others.
    draft.unhandled = .unspecified
    draft.ownsVariables = true

    JSONVocabulary.graphWalkerFile.account(for: json, in: draft)

    let reader = GraphWalkerReader(draft, models: models)
    for (index, model) in models.enumerated() {
      try reader.readModel(model, at: index)
    }
    if let start = reader.namedStart ?? reader.impliedStart {
      draft.states[Draft.root].initial = [start]
    }
    draft.settleRivals(infersElse: false)
    return try draft.finish()
  }

  private init(_ draft: Draft, models: [JSON]) {
    self.draft = draft
    startIDs = models.compactMap { $0.text("startElementId") }
    scopes = GraphWalkerScopes(
      models, declared: draft.context.declared?.variables.map(\.name) ?? [])
  }

  private func readModel(_ model: JSON, at index: Int) throws(Finding) {
    JSONVocabulary.graphWalkerModel.account(for: model, in: draft)
    modelIndex = index
    statesByID = [:]
    ownStartID = model.text("startElementId")
    addSetup(from: model)

    let vertices: [JSON] = model.list("vertices")
    let edges: [JSON] = model.list("edges")
    for element in vertices + edges where element["properties"]?["blocked"]?.bool == true {
      let name: String = Spelling.cited(element.text("name") ?? "")
      let message = "\(name) is marked as blocked, but is checked like the rest"
      draft.warn(message, at: position(of: element))
    }

    for vertex in vertices {
      try readVertex(vertex)
    }
    for edge in edges {
      try readEdge(edge)
    }
  }

  // MARK: Vertices

  private func readVertex(_ vertex: JSON) throws(Finding) {
    JSONVocabulary.graphWalkerVertex.account(for: vertex, in: draft)
    let position: SourcePosition = position(of: vertex)
    guard let id = vertex.text("id") else {
      throw Finding(.syntax, #"this vertex has no "id""#, at: position)
    }

    let name: String = vertex.text("name") ?? id
    let state: Int = try state(named: name, sharedAs: vertex.text("sharedState"), at: position)
    statesByID[id] = state
    if draft.name(of: state).text != name {
      let message = """
        the vertex \(Spelling.cited(name)) on line \(position.line) \
        is the state \(draft.name(of: state).cited)
        """
      draft.warn(message, at: position)
    }

    draft.states[state].entry += statements(of: vertex).map(DraftAction.script)
    if isStart(vertex) { namedStart = namedStart ?? state }
  }

  private func state(
    named name: String, sharedAs key: String?, at position: SourcePosition
  ) throws(Finding) -> Int {
    if let key, let shared = sharedStates[key] { return shared }

    let state: Int =
      if stateNames.contains(name) {
        try draft.addUniqueState(name, in: Draft.root, at: position)
      } else {
        try draft.addState(name, in: Draft.root, at: position)
      }
    stateNames.insert(draft.name(of: state).text)
    if let key { sharedStates[key] = state }
    return state
  }

  // MARK: Edges

  private func readEdge(_ edge: JSON) throws(Finding) {
    JSONVocabulary.graphWalkerEdge.account(for: edge, in: draft)
    guard let target = try state(at: "targetVertexId", of: edge) else {
      throw Finding(.syntax, #"this edge has no "targetVertexId""#, at: position(of: edge))
    }
    let source: Int? = try state(at: "sourceVertexId", of: edge)
    if isStart(edge) { namedStart = namedStart ?? source ?? target }

    guard let source else {
      impliedStart = impliedStart ?? target
      addSetup(from: edge)
      if edge.text("guard") != nil {
        draft.warn("the guard of a start edge is left out", at: position(of: edge))
      }
      return
    }

    let arrow = Draft.Arrow(
      source: source,
      alternatives: [[target]],
      triggers: [.event(edge.text("name") ?? draft.name(of: target).text)],
      guardText: edge.text("guard").map { scopes.script($0, of: modelIndex) },
      actions: statements(of: edge).map(DraftAction.script),
      position: position(of: edge))
    draft.arrows.append(arrow)
  }

  private func state(at key: String, of edge: JSON) throws(Finding) -> Int? {
    guard let id = edge.text(key) else { return nil }
    guard let state = statesByID[id] else {
      throw .unknown("vertex", Name(id, at: position(of: edge)), among: statesByID.keys)
    }
    return state
  }

  // MARK: Any element

  /// One model may name an element of another as its start.
  private func isStart(_ element: JSON) -> Bool {
    guard let id = element.text("id") else { return false }
    if let ownStartID { return id == ownStartID }
    return id.count > Self.longestLocalID && startIDs.contains(id)
  }

  private func statements(of element: JSON) -> [String] {
    element.statements.map { scopes.script($0, of: modelIndex) }
  }

  private func addSetup(from element: JSON) {
    draft.setup += statements(of: element).map { LocatedText($0, at: position(of: element)) }
  }

  private func position(of element: JSON) -> SourcePosition {
    draft.context.position(of: element)
  }
}

extension JSON {
  /// The trimmed text of a key, where blank counts as absent.
  func text(_ key: String) -> String? {
    self[key]?.string?.trimmed.nonEmpty.map(String.init)
  }

  /// The statements of an element's `actions`.
  var statements: [String] {
    oneOrMany("actions").compactMap(\.string).flatMap(Script.statements)
  }
}

extension JSONVocabulary {
  /// What guides GraphWalker's own walks or its editor, and says nothing of the machine.
  private static let graphWalkerNotes: Set<String> = [
    "properties", "requirements", "description", "editor", "seed", "generator", "weight",
    "dependency",
    "predefinedPathEdgeIds", "selectedModelIndex", "selectedElementId",
  ]

  private static func graphWalker(_ noun: String, _ keys: [String: Shape]) -> Self {
    let common: [String: Shape] = ["id": .text, "name": .text]
    return Self(noun: noun, keys: common.merging(keys) { $1 }, decoration: graphWalkerNotes)
  }

  fileprivate static let graphWalkerFile: Self = graphWalker(
    "the file", ["models": .list(of: .object)])

  fileprivate static let graphWalkerModel: Self = graphWalker(
    "a model",
    [
      "startElementId": .text, "actions": .oneOrMany(.text), "vertices": .list(of: .object),
      "edges": .list(of: .object),
    ])

  fileprivate static let graphWalkerVertex: Self = graphWalker(
    "a vertex", ["sharedState": .text, "actions": .oneOrMany(.text)])

  fileprivate static let graphWalkerEdge: Self = graphWalker(
    "an edge",
    [
      "sourceVertexId": .text, "targetVertexId": .text, "guard": .text,
      "actions": .oneOrMany(.text),
    ])
}
