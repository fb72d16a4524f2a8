import FSMModel

/// What Mermaid, PlantUML and hand-drawn DOT have in common: states that are declared by being mentioned,
/// `[*]` at both ends, regions, and labelled arrows.
final class Statechart {
  enum End: Equatable {
    case state(Int)
    /// `[*]`, inside this state.
    case terminal(Int)
  }

  struct Line {
    var from: End
    var to: End
    var label: ArrowLabel
    var position: SourcePosition
  }

  let draft: Draft
  let entities: Entities
  var lines: [Line] = []
  /// The states whose blocks are open, or the region of each that is being read.
  private(set) var scopes: [Int] = [0]
  var forks: [Int] = []
  var joins: [Int] = []
  private var ids: [String: Int] = [:]
  var regions: [Int] = []

  init(name: String, at position: SourcePosition, entities: Entities, _ context: ImportContext) {
    (draft, self.entities) = (Draft(name: name, at: position, context), entities)
  }

  var scope: Int { scopes[scopes.count - 1] }

  func known(_ id: String) -> Int? { ids[id] }

  /// The state with this id. With `claims`, one that was first mentioned further out moves into the open block.
  func mention(_ id: String, claims: Bool, at position: SourcePosition) throws(Finding) -> Int {
    guard let state = ids[id] else {
      ids[id] = try draft.add(id, in: scope, at: position)
      return draft.states.count - 1
    }
    let lineage: [Int] = draft.lineage(of: scope)
    if claims, !lineage.contains(state), lineage.contains(draft.states[state].parent ?? 0) {
      draft.states[state].parent = scope
    }
    return state
  }

  /// Whether a state was already drawn as the start, or joined to a block that is open. An arrow in that block does not move it inside.
  func isAnchored(_ id: String) -> Bool {
    guard let state = ids[id], scope != 0, draft.states[state].parent != scope else { return false }
    let open: [End] = draft.lineage(of: scope).map(End.state)
    return lines.contains { line in
      if case .terminal(let level) = line.from {
        return line.to == .state(state) && level != scope
          && lines.contains { open.contains($0.from) || open.contains($0.to) }
      }
      return line.from == .state(state) && open.contains(line.to)
        || line.to == .state(state) && open.contains(line.from)
    }
  }

  /// A display name is the state's name only where the id is one that a writer made up.
  func name(_ state: Int, _ display: Substring) {
    let id: String = draft.states[state].name.text
    if id.hasPrefix("_s"), Int(id.dropFirst(2)) != nil, !display.isEmpty {
      draft.states[state].name.text = entities.decode(display)
    }
  }

  /// Takes in `<<choice>>` and the like. Any other stereotype is only a style.
  func mark(_ state: Int, as stereotype: String) {
    let kinds: [String: StateKind] = [
      "choice": .choice, "history": .history, "history*": .deepHistory, "end": .final,
      "entrypoint": .choice,
      "exitpoint": .choice, "parallel": .parallel,
    ]
    if let kind = kinds[stereotype] { draft.states[state].kind = kind }
    if stereotype == "fork" {
      forks.append(state)
    } else if stereotype == "join" {
      joins.append(state)
    }
    if stereotype == "start" || stereotype == "initial" {
      if stereotype == "start" { draft.states[state].kind = .choice }
      lines.append(
        Line(
          from: .terminal(draft.states[state].parent ?? 0), to: .state(state), label: ArrowLabel(),
          position: draft.states[state].name.position))
    }
  }

  func open(_ state: Int, at position: SourcePosition) throws(Finding) {
    guard scopes.count <= Limits.nesting else { throw .tooDeep(at: position) }
    scopes.append(state)
  }

  func close(at position: SourcePosition) throws(Finding) {
    guard scopes.count > 1 else { throw Finding(.syntax, "this '}' closes nothing", at: position) }
    scopes.removeLast()
  }

  /// Starts the next region of the open block. The first time, all that the block has so far becomes a region too.
  func divide(at position: SourcePosition) throws(Finding) {
    var owner: Int = regions.contains(scope) ? draft.states[scope].parent ?? 0 : scope
    if owner == scope {
      let members: [Int] = draft.states.indices.filter { draft.states[$0].parent == scope }
      if owner == 0 { owner = try draft.addHelper("regions", in: 0, at: position) }
      let first: Int = try addRegion(to: owner, at: position)
      for member in members { draft.states[member].parent = first }
      for index in lines.indices {
        if lines[index].from == .terminal(scope) { lines[index].from = .terminal(first) }
        if lines[index].to == .terminal(scope) { lines[index].to = .terminal(first) }
      }
    }
    scopes[scopes.count - 1] = try addRegion(to: owner, at: position)
  }

  func addRegion(to owner: Int, at position: SourcePosition) throws(Finding) -> Int {
    draft.states[owner].kind = .parallel
    let number: Int = regions.count { draft.states[$0].parent == owner } + 1
    regions.append(
      try draft.add("\(draft.states[owner].name.text) region \(number)", in: owner, at: position))
    return draft.states.count - 1
  }

  /// Takes in a line of a state's description. It is only text unless it is an entry or exit action, or `event / action`.
  func describe(_ state: Int, _ raw: Substring, at position: SourcePosition) {
    var text: Substring = raw.drop { $0 == ":" || $0 == " " }
    let word: String = text.take(while: \.isLetter).lowercased()
    if ["entry", "enter", "onentry", "onenter", "exit", "onexit"].contains(word),
      text.take("/") || text.take(":")
    {
      let deeds: [Draft.Deed] = ArrowLabel.deeds(text, entities: entities)
      if word.hasSuffix("exit") {
        draft.states[state].exit += deeds
      } else {
        draft.states[state].entry += deeds
      }
    } else if word == "do", text.first == "/" {
      draft.warn(
        "the activity \(Spelling.cited(String(raw))) runs by itself while the state is active, and is left out",
        at: position)
    } else if raw.contains(" / "), case var label = ArrowLabel(raw, entities: entities),
      !label.triggers.isEmpty,
      !label.deeds.isEmpty
    {
      label.stays = true
      lines.append(Line(from: .state(state), to: .state(state), label: label, position: position))
    } else if raw.contains(" = "), entities.decode(raw).hasSuffix(";") {
      draft.warn(
        "\(Spelling.cited(entities.decode(raw))) does not say when it runs, and is left out; write 'entry / …' if it is on entry",
        at: position)
    }
  }
}
