import FSMModel

extension XStateReader {
  /// Adds the transition, or the list of them, that is the member's value.
  func addTransitions(
    _ member: JSON.Member, from state: Int, on trigger: DraftTrigger
  ) throws(Finding) {
    let position: SourcePosition = draft.context.position(of: member)

    for transition in member.value.oneOrMany {
      try account(for: transition, at: position)
      var arrow = Draft.Arrow(
        source: state, alternatives: [], triggers: [trigger], position: position)
      guard try fill(&arrow, from: transition) else { continue }
      var required: [Int] = try states(in: transition["in"], from: state, at: position)

      // A final state has no transitions of its own here, so its parent takes them while it is
      // active.
      if draft.states[state].kind == .final {
        guard draft.parent(of: state) != Draft.root else {
          let name: String = draft.name(of: state).cited
          draft.warn("\(name) ends the machine, so its transitions are left out", at: position)
          return
        }
        arrow.source = draft.parent(of: state)
        arrow.isInternal = true
        required.append(state)
      }

      if case .auto = trigger, arrow.alternatives == [[]], transition.line.contains("xstate.assign")
      {
        let message = "XState tries an 'always' again after it assigns, but the model takes it once"
        draft.warn(message, at: position)
      }

      arrow.precondition = test(ofBeingIn: required)
      draft.arrows.append(arrow)
    }
  }

  private func account(for transition: JSON, at position: SourcePosition) throws(Finding) {
    guard transition.members != nil || transition.string != nil || transition.scalar == .null else {
      let message = "a transition is a target or an object, not \(Spelling.cited(transition.line))"
      throw Finding(.syntax, message, at: position)
    }
    JSONVocabulary.xstateTransition.account(for: transition, in: draft)
  }

  /// Gives the arrow its targets, actions and named guard. Returns false if it has nowhere to lead.
  private func fill(_ arrow: inout Draft.Arrow, from transition: JSON) throws(Finding) -> Bool {
    let source: Int = arrow.source
    let names: [String] = Self.targetNames(of: transition)
    var targets: [Int] = []
    for name in names {
      let unescaped: String = name.replacing("\\.", with: ".")
      targets.append(try resolve(unescaped, from: source, at: arrow.position))
    }
    arrow.actions = actions(transition["actions"], at: arrow.position)

    // A transition to its own state starts that state's children again, but leaves the state itself
    // only if it says so.
    let leavesSource: Bool = reenters(transition, targeting: names)
    if targets == [source], !leavesSource || source == Draft.root {
      let isParallel: Bool = draft.states[source].kind == .parallel
      let regions: [Int] =
        children[source]?.values.filter { !draft.states[$0].kind.isHistory }.sorted() ?? []
      targets = isParallel || regions.isEmpty ? regions : [initialChild(of: source) ?? source]
    }

    // The machine cannot be a target, so where it starts stands for it.
    if targets.contains(Draft.root) {
      let first: Int? = draft.states.indices.dropFirst().first
      guard let start = initialChild(of: Draft.root) ?? first else { return false }
      targets = targets.map { $0 == Draft.root ? start : $0 }
    }
    arrow.alternatives = [targets]

    let leadsInside: Bool =
      !targets.isEmpty && targets.allSatisfy { draft.contains($0, in: source) }
    arrow.isInternal = leadsInside && !leavesSource && source != Draft.root

    // No transition of a spec leaves the machine, so this one does by itself what that would.
    let saysSo: Bool = transition["reenter"]?.bool == true || transition["internal"]?.bool == false
    if source == Draft.root, saysSo, !names.isEmpty {
      arrow.actions = draft.states[source].exit + arrow.actions + draft.states[source].entry
    }

    if let written = transition["guard"] ?? transition["cond"] {
      let condition: Guard = try condition(written, from: source, at: arrow.position)
      arrow.guardText = condition.text
      arrow.isOpaque = condition.isOpaque
    }
    return true
  }

  private static func targetNames(of transition: JSON) -> [String] {
    let targets: [JSON] = transition.string == nil ? transition.oneOrMany("target") : [transition]
    return targets.compactMap { $0.string?.nonEmpty }
  }

  private func reenters(_ transition: JSON, targeting names: [String]) -> Bool {
    if let reenters = transition["reenter"]?.bool { return reenters }
    if let isInternal = transition["internal"]?.bool { return !isInternal }
    return isVersion4 && names.contains { !$0.hasPrefix(".") }
  }

  private func initialChild(of state: Int) -> Int? {
    guard let key = configs[state]["initial"]?.string else { return nil }
    return children[state]?[key]
  }

  // MARK: Finding states

  /// Finds `sibling`, `sibling.child`, `.child`, `#id` or `#id.child`.
  func resolve(
    _ target: String, from state: Int, at position: SourcePosition
  ) throws(Finding) -> Int {
    let parent: Int = draft.parent(of: state)
    if let sibling = children[parent]?[target] { return sibling }
    if let path = target.after(prefix: "#"), let found = follow(path, among: statesByID) {
      return found
    }

    let found: Int? =
      if let path = target.after(prefix: ".") {
        descendant(path, of: state)
      } else {
        descendant(target[...], of: parent)
      }
    if let found { return found }

    let names: [String] = draft.states.dropFirst().map(\.name.text)
    throw .unknown("state", Name(target, at: position), among: names)
  }

  private func descendant(_ path: Substring, of state: Int) -> Int? {
    path.isEmpty ? state : follow(path, among: children[state] ?? [:])
  }

  /// Follows a path that starts with one of the keys. A key may have dots in it, so each that fits
  /// is tried, the longest first.
  private func follow(_ path: Substring, among states: [String: Int]) -> Int? {
    for (key, state) in states.inKeyOrder.reversed() {
      if path == key { return state }
      if let rest = path.after(prefix: key + "."), let found = descendant(rest, of: state) {
        return found
      }
    }
    return nil
  }
}
