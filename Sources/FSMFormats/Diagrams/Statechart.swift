import FSMModel

/// What Mermaid, PlantUML and hand-drawn DOT have in common: states that are declared by being
/// mentioned, `[*]` at both ends, regions, and labelled arrows.
final class Statechart {
  enum End: Equatable {
    case state(Int)
    /// `[*]`, inside this state.
    case terminal(in: Int)

    var state: Int? {
      guard case .state(let state) = self else { return nil }
      return state
    }

    /// The state that a `[*]` is inside.
    var terminalScope: Int? {
      guard case .terminal(let scope) = self else { return nil }
      return scope
    }
  }

  /// An arrow as it is drawn, before it is known to be a transition.
  struct Line {
    var from: End
    var to: End
    var label: ArrowLabel = .init()
    var position: SourcePosition

    var source: Int? { from.state }
    var target: Int? { to.state }
  }

  let draft: Draft
  var lines: [Line] = []
  var forks: [Int] = []
  var joins: [Int] = []
  var regions: [Int] = []
  /// The synchronisation bars. Their arrows say whether each is a fork, a join or both.
  var bars: [Int] = []

  let entities: Entities
  private var statesByID: [String: Int] = [:]
  /// The states that have a declaration, as opposed to being only mentioned.
  private var declared: Set<Int> = []
  /// The states whose blocks are open, or the region of each that is being read.
  private var scopes: [Int] = [Draft.root]

  init(name: String?, at position: SourcePosition, entities: Entities, _ context: ImportContext) {
    self.draft = Draft(name: name, at: position, context)
    self.entities = entities
  }

  // MARK: States

  func state(withID id: String) -> Int? { statesByID[id] }

  /// The state with this id, which is added to the open block if it is new.
  func mention(_ id: String, at position: SourcePosition) throws(Finding) -> Int {
    if let state = statesByID[id] { return state }

    let state: Int = try draft.addState(id, in: scope, at: position)
    statesByID[id] = state
    return state
  }

  /// Like `mention`, but a state that was first mentioned further out moves into the open block.
  func claim(_ id: String, at position: SourcePosition) throws(Finding) -> Int {
    guard let state = statesByID[id] else { return try mention(id, at: position) }

    let enclosing: [Int] = draft.lineage(of: scope)
    if !enclosing.contains(state), enclosing.contains(draft.parent(of: state)) {
      draft.states[state].parent = scope
    }
    return state
  }

  /// Like `claim`, and the first declaration also moves a state out of another block that only
  /// mentioned it.
  func declare(_ id: String, at position: SourcePosition) throws(Finding) -> Int {
    let state: Int = try claim(id, at: position)
    guard declared.insert(state).inserted else { return state }

    let isElsewhere: Bool =
      !draft.contains(state, in: scope) && !draft.lineage(of: scope).contains(state)
    if isElsewhere { draft.states[state].parent = scope }
    return state
  }

  /// Whether a state was already drawn as the start, or joined to a block that is open. An arrow in
  /// that block does not move it inside.
  func isAnchored(_ id: String) -> Bool {
    guard let state = statesByID[id] else { return false }
    guard scope != Draft.root, draft.states[state].parent != scope else { return false }

    let end = End.state(state)
    let blocks: [End] = draft.lineage(of: scope).map(End.state)
    var blockHasArrows: Bool {
      lines.contains { blocks.contains($0.from) || blocks.contains($0.to) }
    }

    return lines.contains { line in
      if let level = line.from.terminalScope {
        return line.to == end && level != scope && blockHasArrows
      }
      let leadsToBlock: Bool = line.from == end && blocks.contains(line.to)
      return leadsToBlock || (line.to == end && blocks.contains(line.from))
    }
  }

  /// A display name is the state's name only where the id is one that a writer made up.
  func offerName(_ displayed: Substring, to state: Int) {
    let number: Substring? = draft.name(of: state).text.after(prefix: Export.madeUpIDPrefix)
    guard let number, Int(number) != nil, !displayed.isEmpty else { return }
    draft.states[state].name.text = entities.decode(displayed)
  }

  /// Takes in `<<choice>>` and the like. Any other stereotype is only a style.
  func mark(_ state: Int, as stereotype: String) {
    switch stereotype {
    case "choice", "entrypoint", "exitpoint": draft.states[state].kind = .choice
    case "history": draft.states[state].kind = .history
    case "history*": draft.states[state].kind = .deepHistory
    case "end": draft.states[state].kind = .final
    case "parallel": draft.states[state].kind = .parallel
    case "fork": forks.append(state)
    case "join": joins.append(state)
    case "initial": addInitialLine(to: state)
    case "start":
      draft.states[state].kind = .choice
      addInitialLine(to: state)
    default: break
    }
  }

  private func addInitialLine(to state: Int) {
    let start = End.terminal(in: draft.parent(of: state))
    lines.append(Line(from: start, to: .state(state), position: draft.name(of: state).position))
  }

  // MARK: Blocks and regions

  /// The state that a new one goes into.
  var scope: Int { scopes[scopes.count - 1] }

  var hasOpenBlock: Bool { scopes.count > 1 }

  func openBlock(of state: Int, at position: SourcePosition) throws(Finding) {
    guard scopes.count <= Limits.nesting else { throw .tooDeep(at: position) }
    scopes.append(state)
  }

  func closeBlock(at position: SourcePosition) throws(Finding) {
    guard hasOpenBlock else { throw Finding(.syntax, "this '}' closes nothing", at: position) }
    scopes.removeLast()
  }

  /// Starts the next region of the open block.
  func startRegion(at position: SourcePosition) throws(Finding) {
    let owner: Int =
      if regions.contains(scope) {
        draft.parent(of: scope)
      } else {
        try makeFirstRegion(at: position)
      }
    scopes[scopes.count - 1] = try addRegion(to: owner, at: position)
  }

  /// Moves all that the open block has so far into a region. Returns the region's parent.
  private func makeFirstRegion(at position: SourcePosition) throws(Finding) -> Int {
    let members: [Int] = draft.states.indices.filter { draft.states[$0].parent == scope }

    // The machine itself cannot be parallel, so its regions get a state to stand in.
    var owner: Int = scope
    if owner == Draft.root {
      owner = try draft.addUniqueState("regions", in: Draft.root, at: position)
    }

    let region: Int = try addRegion(to: owner, at: position)
    for member in members {
      draft.states[member].parent = region
    }
    for index in lines.indices {
      if lines[index].from == .terminal(in: scope) { lines[index].from = .terminal(in: region) }
      if lines[index].to == .terminal(in: scope) { lines[index].to = .terminal(in: region) }
    }
    return owner
  }

  func addRegion(to owner: Int, at position: SourcePosition) throws(Finding) -> Int {
    draft.states[owner].kind = .parallel

    let number: Int = regions.count { draft.states[$0].parent == owner } + 1
    let name = "\(draft.name(of: owner).text) region \(number)"
    let region: Int = try draft.addState(name, in: owner, at: position)
    regions.append(region)
    return region
  }
}
