import FSMModel

/// Reads GraphWalker's JSON. All its models make one machine, in which vertices with one `sharedState` are one state.
enum GraphWalkerReader {
  static func read(_ json: JSON, _ context: ImportContext) throws -> MachineSpec {
    func position(_ element: JSON) -> SourcePosition {
      context.position(
        line: element.members?.first?.line ?? 1, column: element.members?.first?.column ?? 1)
    }
    func text(_ element: JSON, _ key: String) -> String? {
      element[key]?.string.map { String($0.trimmed) }.flatMap { $0.isEmpty ? nil : $0 }
    }
    func scripts(_ element: JSON) -> [String] {
      (element["actions"]?.oneOrMany ?? []).compactMap(\.string).flatMap(Draft.Deed.statements)
    }

    let models: [JSON] = json["models"]?.elements ?? []
    guard models.contains(where: { $0["vertices"]?.elements != nil }) else {
      throw Finding(
        .unsupported, "this JSON is not a state machine: GraphWalker's models have \"vertices\"",
        at: position(json))
    }
    let draft = Draft(
      name: text(json, "name") ?? (models.count == 1 ? text(models[0], "name") : nil) ?? "",
      at: position(json), context
    )
    // An edge is an action that a tester may take, and the model says nothing of the others.
    (draft.unhandled, draft.ownsVariables) = (.unspecified, true)
    var (shared, names): ([String: Int], Set<String>) = ([:], [])
    var starts: [(state: Int, isNamed: Bool)] = []
    let startIDs: [String] = models.compactMap { text($0, "startElementId") }
    for model in models {
      draft.setup += scripts(model).map { ($0, position(model)) }
      var states: [String: Int] = [:]
      func isStart(_ element: JSON) -> Bool {
        guard let id = text(element, "id") else { return false }
        let own: String? = text(model, "startElementId")
        return own == id || own == nil && startIDs.contains(id) && id.count > 8
      }
      for element in (model["vertices"]?.elements ?? []) + (model["edges"]?.elements ?? [])
      where element["properties"]?["blocked"]?.bool == true {
        draft.warn(
          "\(Spelling.cited(text(element, "name") ?? "")) is marked as blocked, but is checked like the rest",
          at: position(element))
      }
      for vertex in model["vertices"]?.elements ?? [] {
        guard let id = text(vertex, "id") else {
          throw Finding(.syntax, "this vertex has no \"id\"", at: position(vertex))
        }
        let (name, sharing): (String, String?) = (
          text(vertex, "name") ?? id, text(vertex, "sharedState")
        )
        let state: Int =
          try sharing.flatMap { shared[$0] }
          ?? (names.insert(name).inserted
            ? draft.add(name, in: 0, at: position(vertex))
            : draft.addHelper(name, in: 0, at: position(vertex)))
        if draft.states[state].name.text != name {
          draft.warn(
            "the vertex \(Spelling.cited(name)) on line \(position(vertex).line) is the state \(draft.states[state].name.cited)",
            at: position(vertex))
        }
        names.insert(draft.states[state].name.text)
        draft.states[state].entry += scripts(vertex).map(Draft.Deed.script)
        if let sharing { shared[sharing] = state }
        if isStart(vertex) { starts.append((state, true)) }
        states[id] = state
      }
      for edge in model["edges"]?.elements ?? [] {
        func vertex(_ key: String) throws -> Int? {
          guard let id = text(edge, key) else { return nil }
          guard let state = states[id] else {
            throw Finding.unknown("vertex", Name(id, at: position(edge)), among: states.keys)
          }
          return state
        }
        guard let target = try vertex("targetVertexId") else {
          throw Finding(.syntax, "this edge has no \"targetVertexId\"", at: position(edge))
        }
        guard let source = try vertex("sourceVertexId") else {
          starts.append((target, isStart(edge)))
          draft.setup += scripts(edge).map { ($0, position(edge)) }
          continue
        }
        if isStart(edge) { starts.append((source, true)) }
        draft.arrows.append(
          Draft.Arrow(
            source: source, targets: [[target]],
            triggers: [.event(text(edge, "name") ?? draft.states[target].name.text)],
            test: text(edge, "guard"),
            deeds: scripts(edge).map(Draft.Deed.script), position: position(edge)))
      }
    }
    draft.states[0].initial =
      (starts.first(where: \.isNamed) ?? starts.first).map { [$0.state] } ?? []
    draft.settleRivals(infersElse: false)
    return try draft.finish()
  }
}
