import FSMLanguage
import FSMModel

/// A machine on its way in from another format, with its guards and actions still in that format's words.
final class Draft {
  /// Something that a transition or a state does.
  enum Deed: Equatable {
    /// A statement, to be translated if it can be.
    case script(String)
    case output(String)
    case raise(String)
  }

  struct State {
    var name: Name
    var kind: StateKind = .plain
    var parent: Int?
    var initial: [Int] = []
    var entry: [Deed] = []
    var exit: [Deed] = []
  }

  struct Arrow {
    /// The state, or 0 for the machine itself.
    var source: Int
    /// The alternatives, each a list of targets. One with no targets stays.
    var targets: [[Int]]
    var triggers: [Trigger]
    var test: String?
    var isElse: Bool = false
    /// Set where the guard is only a name, or is a free choice, and must not be taken for an expression.
    var isOpaque: Bool = false
    var deeds: [Deed] = []
    var isInternal: Bool = false
    var position: SourcePosition
  }

  let context: ImportContext
  var states: [State]
  var arrows: [Arrow] = []
  /// Statements that give variables their first values.
  var setup: [(statement: String, position: SourcePosition)] = []
  var unhandled: UnhandledPolicy = .rejected
  var isOrdered: Bool = false
  /// Whether every variable that is only ever given plain values is the machine's own, rather than set from outside.
  var ownsVariables: Bool = false
  /// The text of comments that start with `fsm:`, which are lines of a machine block.
  var annotations: [(text: String, position: SourcePosition)] = []
  private var warned: Set<String> = []
  /// The names of the first `counted` states, and the last number put after each name to make it unique.
  private var taken: Set<String> = []
  private var counted: Int = 0
  private var suffixes: [String: Int] = [:]

  init(name: String, at position: SourcePosition, _ context: ImportContext) {
    self.context = context
    states = [State(name: Name(name.isEmpty ? context.stem : name, at: position))]
  }

  @discardableResult
  func add(_ name: String, kind: StateKind = .plain, in parent: Int, at position: SourcePosition)
    throws(Finding) -> Int
  {
    guard !name.isEmpty else {
      throw Finding(.syntax, "a state's name cannot be empty", at: position)
    }
    guard lineage(of: parent).count <= Limits.nesting else { throw .tooDeep(at: position) }
    states.append(State(name: Name(name, at: position), kind: kind, parent: parent))
    return states.count - 1
  }

  /// Adds a state that the source does not name.
  func addHelper(
    _ name: String, kind: StateKind = .plain, in parent: Int, at position: SourcePosition
  ) throws(Finding)
    -> Int
  {
    taken.formUnion(states.dropFirst(counted).map(\.name.text))
    counted = states.count
    var number: Int = suffixes[name] ?? 1
    while taken.contains(number == 1 ? name : "\(name)\(number)") { number += 1 }
    suffixes[name] = number
    return try add(
      number == 1 ? name : "\(name)\(number)", kind: kind, in: parent,
      at: position)
  }

  /// The state and its ancestors.
  func lineage(of state: Int) -> [Int] { Array(sequence(first: state) { self.states[$0].parent }) }

  func warn(_ message: String, at position: SourcePosition) {
    if warned.insert(message).inserted {
      context.diagnostics.add(.lossyImport, message, at: position)
    }
  }

  /// The trigger for a state's completion. It is respelt at the end, when the state's unique name is known.
  func completion(of state: Int) -> Trigger { .event("\0\(state)") }

  func finish() throws -> MachineSpec {
    guard states.count > 1 else {
      throw Finding(.syntax, "this machine has no states", at: states[0].name.position)
    }
    if let deep = states.indices.first(where: {
      sequence(first: $0) { self.states[$0].parent }.dropFirst(Limits.nesting + 1).contains { _ in
        true
      }
    }) {
      throw Finding.tooDeep(at: states[deep].name.position)
    }
    inferInitialStates()
    var spec: MachineSpec = try annotated()
    for state in states.dropFirst() {
      spec.addState(state.name, kind: state.kind, parent: state.parent ?? 0)
    }
    let outline = StateOutline(spec)
    func references(_ targets: [Int], at position: SourcePosition) -> [StateReference] {
      targets.map { StateReference([states[$0].name.text], known: $0, at: position) }
    }
    let translator = ScriptTranslator(self, spec: spec, outline: outline)
    spec.variables += translator.inferred
    for (index, state) in states.enumerated() {
      spec.states[index].initial = references(state.initial, at: state.name.position)
      spec.states[index].entry = translator.actions(state.entry, on: [], at: state.name.position)
      spec.states[index].exit = translator.actions(state.exit, on: [], at: state.name.position)
    }
    spec.transitions = arrows.map { arrow in
      let triggers: [Trigger] = arrow.triggers.map { trigger in
        guard trigger.label.hasPrefix("\0"), let state = Int(trigger.label.dropFirst()),
          states.indices.contains(state)
        else { return trigger }
        return .event(StateTree.donePrefix + outline.uniquePath(of: state).joined(separator: "."))
      }
      var result = TransitionSpec(
        from: arrow.source == 0
          ? .machine : .states(references([arrow.source], at: arrow.position)),
        to: arrow.targets.map { references($0, at: arrow.position) }, on: triggers,
        at: arrow.position)
      (result.condition, result.isInternal) = (translator.condition(of: arrow), arrow.isInternal)
      result.actions = translator.actions(arrow.deeds, on: arrow.triggers, at: arrow.position)
      return result
    }
    return spec
  }

  /// A machine with no states yet, holding what the annotations and the importing spec declare.
  private func annotated() throws -> MachineSpec {
    var spec = MachineSpec(name: states[0].name)
    (spec.unhandled, spec.isOrdered) = (unhandled, isOrdered)
    for addition in annotations.compactMap({
      SpecReader.declarations($0.text, at: $0.position, diagnostics: context.diagnostics)
    }) + [context.declared].compactMap({ $0 }) {
      spec.adopt(addition)
    }
    return spec
  }

  private func inferInitialStates() {
    let children: [Int?: [Int]] = Dictionary(
      grouping: states.indices.filter { !states[$0].kind.isHistory }
    ) {
      states[$0].parent
    }
    var fromSibling: Set<Int> = []
    for arrow in arrows {
      let sources: [Int] = lineage(of: arrow.source)
      for target in arrow.targets.joined() {

        fromSibling.formUnion(
          lineage(of: target).filter {
            !sources.contains($0) && sources.contains(states[$0].parent ?? -1)
          })
      }
    }
    for parent in states.indices
    where states[parent].initial.isEmpty && states[parent].kind == .plain {
      guard let inside = children[parent], inside.count > 1 else { continue }
      let unentered: Int? = inside.first { candidate in
        !fromSibling.contains(candidate) && states[candidate].kind != .final
      }
      states[parent].initial = [unentered ?? inside[0]]
      let how: String =
        unentered == nil ? "the first that is mentioned" : "the first that no arrow leads to"
      warn(
        "\(states[parent].name.cited) has no initial state, so it starts in \(states[unentered ?? inside[0]].name.cited), \(how)",
        at: states[parent].name.position)
    }
  }

  /// Diagrams have no `or` and seldom an `else`. Arrows that differ only in target become a choice, and one with no
  /// guard beside others that have one is their `else`.
  func settleRivals(infersElse: Bool = true) {
    let keys: [[AnyHashable]] = arrows.map { [$0.source, $0.triggers] }
    var dropped: Set<Int> = []
    for group in Dictionary(grouping: arrows.indices, by: { keys[$0] }).values.filter({
      $0.count > 1
    }).sorted(by: {
      $0[0] < $1[0]
    }) {
      var kept: [Int] = []
      for index in group {
        let arrow: Arrow = arrows[index]
        guard
          let twin = kept.suffix(16).first(where: {
            (arrows[$0].test, arrows[$0].isElse, arrows[$0].deeds, arrows[$0].isInternal) == (
              arrow.test, arrow.isElse, arrow.deeds, arrow.isInternal
            )
          }),
          !arrow.isOpaque
        else {
          kept.append(index)
          continue
        }
        if arrows[twin].targets.contains(arrow.targets[0]) {
          warn(
            "the arrow on line \(arrow.position.line) repeats another, and counts once",
            at: arrow.position)
        }
        arrows[twin].targets = (arrows[twin].targets + arrow.targets).distinct
        dropped.insert(index)
      }
      guard !isOrdered, !annotations.contains(where: { $0.text == "ordered" }) else { continue }
      let bare: [Int] = kept.filter { arrows[$0].test == nil && !arrows[$0].isElse }
      let isFallback: Bool =
        infersElse && bare.count < kept.count && !kept.contains { arrows[$0].isElse }
        && !kept.contains { arrows[$0].isOpaque && arrows[$0].test == Self.freeChoice }
      for index in bare { arrows[index].isElse = isFallback }
      for index in infersElse || bare.count == kept.count ? bare.dropLast() : [] {
        (arrows[index].test, arrows[index].isOpaque) = (Self.freeChoice, true)
      }
    }
    arrows = arrows.indices.filter { !dropped.contains($0) }.map { arrows[$0] }
  }

  /// The label of a guard that stands for nothing but the implementation's free choice.
  static let freeChoice: String = "by choice"
}
