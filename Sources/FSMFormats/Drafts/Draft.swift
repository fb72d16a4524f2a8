import FSMModel

/// A machine on its way in from another format, with its guards and actions still in that format's
/// words. A state is known by its index in `states`.
final class Draft {
  struct State {
    var name: Name
    var kind: StateKind = .plain
    var parent: Int?
    var initial: [Int] = []
    var entry: [DraftAction] = []
    var exit: [DraftAction] = []
  }

  struct Arrow {
    /// A state, or `Draft.root` for an arrow of the whole machine.
    var source: Int
    /// Each is a list of targets. One with no targets stays where it is.
    var alternatives: [[Int]]
    var triggers: [DraftTrigger]
    var guardText: String?
    /// A test of the active states that must hold too, and can always be translated.
    var precondition: String?
    var isElse: Bool = false
    /// Set where the guard is only a name, or is a free choice, and must not be taken for an
    /// expression.
    var isOpaque: Bool = false
    var actions: [DraftAction] = []
    var isInternal: Bool = false
    var position: SourcePosition
  }

  /// An event that comes some time after a state is entered.
  struct Delay {
    var event: Name
    var state: Int
    var time: Milliseconds
    var ending: DelayedEvent.Ending = .withItsState
  }

  /// The machine itself, which is the outermost state.
  static let root: Int = 0

  let context: ImportContext
  var states: [State]
  var arrows: [Arrow] = []
  /// Statements that give variables their first values.
  var setup: [LocatedText] = []
  /// The text of comments that start with `fsm:`, which are lines of a machine block.
  var annotations: [LocatedText] = []
  var delays: [Delay] = []
  var unhandled: UnhandledPolicy = .rejected
  var isOrdered: Bool = false
  var semantics: Semantics = .scxml
  /// The events that a state keeps for later.
  var deferrals: [(event: Name, state: Int)] = []
  /// Whether every variable that is only ever given plain values is the machine's own, rather than
  /// set from outside.
  var ownsVariables: Bool = false

  /// The warnings given so far, without their positions.
  private var warnings: Set<Finding> = []
  private var unusedNames: UnusedNames = .init()

  /// A machine with no name of its own is named after its file.
  init(name: String?, at position: SourcePosition, _ context: ImportContext) {
    self.context = context
    states = [State(name: Name(name?.nonEmpty ?? context.defaultName, at: position))]
  }

  // MARK: Looking up states

  func name(of state: Int) -> Name { states[state].name }

  /// The machine counts as its own parent.
  func parent(of state: Int) -> Int { states[state].parent ?? Self.root }

  /// The state and its ancestors, from the inside out.
  func lineage(of state: Int) -> [Int] {
    Array(sequence(first: state) { self.states[$0].parent })
  }

  /// The names from the outermost state down to this one.
  func path(of state: Int) -> [String] {
    lineage(of: state).dropLast().reversed().map { name(of: $0).text }
  }

  /// Whether `state` is somewhere inside `ancestor`.
  func contains(_ state: Int, in ancestor: Int) -> Bool {
    lineage(of: state).dropFirst().contains(ancestor)
  }

  // MARK: Adding states

  func addState(
    _ name: String, kind: StateKind = .plain, in parent: Int, at position: SourcePosition
  ) throws(Finding) -> Int {
    guard !name.isEmpty else {
      throw Finding(.syntax, "a state's name cannot be empty", at: position)
    }
    guard lineage(of: parent).count <= Limits.nesting else { throw .tooDeep(at: position) }

    states.append(State(name: Name(name, at: position), kind: kind, parent: parent))
    return states.count - 1
  }

  /// Adds a state that the source does not name. If the name is taken, it gets a number after it.
  func addUniqueState(
    _ name: String, kind: StateKind = .plain, in parent: Int, at position: SourcePosition
  ) throws(Finding) -> Int {
    let unused: String = unusedNames.first(like: name, among: states)
    return try addState(unused, kind: kind, in: parent, at: position)
  }

  /// Makes a new choice the initial state of `parent`. Arrows from it can have what a plain
  /// `initial` cannot: guards, actions and alternatives.
  func addStartChoice(to parent: Int, at position: SourcePosition) throws(Finding) -> Int {
    let choice: Int = try addUniqueState("start", kind: .choice, in: parent, at: position)
    states[parent].initial = [choice]
    return choice
  }

  /// Has a state do something on the way to its initial states.
  func addInitialActions(
    _ actions: [DraftAction], to state: Int, at position: SourcePosition
  ) throws(Finding) {
    let targets: [Int] = states[state].initial
    let choice: Int = try addStartChoice(to: state, at: position)
    let arrow = Arrow(
      source: choice, alternatives: [targets], triggers: [.auto], actions: actions,
      position: position)
    arrows.append(arrow)
  }

  /// In a spec, nothing is left when the machine ends. In other formats, the final state is, so its
  /// exit actions go after those of its entry.
  func exitOnEnding(andThen last: [DraftAction] = []) {
    for state in states.indices where states[state].kind == .final && parent(of: state) == Self.root
    {
      states[state].entry += states[state].exit + last
      states[state].exit = []
    }
  }

  // MARK: Warning

  /// Says that a delay has become an event, unless the importing spec makes that a timer again.
  func warnOfDelay(_ event: Name, _ message: String) {
    guard context.declared?.timers.contains(where: { $0.event.text == event.text }) != true else {
      return
    }
    warn(message, at: event.position)
  }

  /// Says that something was lost or guessed, but only at the first place where it was.
  func warn(_ message: String, at position: SourcePosition) {
    var warning = Finding(.lossyImport, message)
    guard warnings.insert(warning).inserted else { return }

    warning.position = position
    context.diagnostics.add(warning)
  }

  func warn(_ warning: Finding) {
    warn(warning.message, at: warning.position ?? context.startOfFile)
  }
}

/// Finds names that no state has. It remembers how far it got, so that many do not take quadratic
/// time.
private struct UnusedNames {
  /// The names of the first `seenCount` states.
  private var taken: Set<String> = []
  private var seenCount: Int = 0
  private var lastNumbers: [String: Int] = [:]

  /// The first of `name`, `name2`, `name3` and so on that is free.
  mutating func first(like name: String, among states: [Draft.State]) -> String {
    taken.formUnion(states.dropFirst(seenCount).map(\.name.text))
    seenCount = states.count

    var number: Int = lastNumbers[name] ?? 1
    var numbered: String { number == 1 ? name : "\(name)\(number)" }
    while taken.contains(numbered) {
      number += 1
    }
    lastNumbers[name] = number
    return numbered
  }
}
