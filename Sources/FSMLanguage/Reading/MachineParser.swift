import FSMModel

/// Reads what follows `machine` and its name.
final class MachineParser {
  /// The words that start a statement other than a transition.
  private enum Keyword: String, CaseIterable {
    case initial, state, final, parallel, choice, history, deep, entry, exit
    case event, `var`, unhandled, ignore, exclude, `defer`, ordered, semantics, require, calls,
      timer

    /// What may be added to a machine from a file.
    static let forImported: [Keyword] = [
      .require, .unhandled, .ignore, .exclude, .defer, .event, .var, .ordered, .semantics, .calls,
      .timer,
    ]
    /// What may be added to a machine from the implementation.
    static let forDiscovered: [Keyword] = [.require, .exclude, .final]
  }

  /// What can follow the first name of a transition.
  private static let afterSource: [String] = ["->", ",", "."]

  private let tokens: TokenStream
  private var machine: MachineSpec

  init(tokens: TokenStream, name: Name) {
    self.tokens = tokens
    machine = MachineSpec(name: name)
  }

  func parse() throws -> MachineSpec {
    if tokens.take("from") {
      machine.origin = try origin()
      if tokens.findBlock() {
        try tokens.block(addition)
      }
    } else {
      try tokens.block { try statement(in: outermostScope) }
    }
    return machine
  }

  /// Reads lines that add to a machine whose states and transitions are elsewhere.
  func parseDeclarations() -> MachineSpec {
    tokens.statements(addition)
    return machine
  }

  private func origin() throws -> MachineSpec.Origin {
    if tokens.take("implementation") { return .implementation }
    guard tokens.current.kind == .quoted else {
      throw tokens.expected("a quoted file name or 'implementation'", keywords: ["implementation"])
    }
    return .file(try tokens.name("a file"))
  }

  // MARK: - Statements

  /// A keyword is a state's name wherever a transition could start that way.
  private var isAtTransition: Bool {
    tokens.current.kind != .word || tokens.peek(1).spells(anyOf: Self.afterSource)
  }

  /// A statement of a machine whose states and transitions are elsewhere.
  private func addition() throws {
    let allowed: [Keyword] =
      machine.origin == .implementation ? Keyword.forDiscovered : Keyword.forImported
    let words: [String] = allowed.map(\.rawValue)

    guard tokens.current.spells(anyOf: words) else {
      let choices: String = words.map { "'\($0)'" }.joined(separator: " or ")
      throw tokens.expected("\(choices), as the rest of this machine is elsewhere", keywords: words)
    }
    guard !isAtTransition else {
      throw Finding(.syntax, "this machine's transitions are elsewhere", at: tokens.position)
    }
    try statement(in: outermostScope)
  }

  private func statement(in scope: Int) throws {
    guard !isAtTransition else { return try transition(in: scope) }
    guard let keyword = Keyword(rawValue: tokens.current.text) else {
      throw tokens.expected(
        "a declaration, or a transition such as 'a -> b on x'",
        keywords: Keyword.allCases.map(\.rawValue))
    }
    let start: SourcePosition = tokens.advance().position

    switch keyword {
    case .initial: try initial(in: scope, at: start)
    case .state: try states(.plain, in: scope)
    case .final: try states(.final, in: scope)
    case .parallel: try states(.parallel, in: scope)
    case .choice: try states(.choice, in: scope)
    case .history: try history(.history, in: scope)
    case .deep:
      try tokens.expect("history")
      try history(.deepHistory, in: scope)
    case .entry: try actions(\.entry, in: scope)
    case .exit: try actions(\.exit, in: scope)
    case .event: machine.events += try tokens.list(event)
    case .var: machine.variables.append(try variable())
    case .ignore: try exception(.ignored, in: scope)
    case .exclude: try exception(.unspecified, in: scope)
    case .defer: try deferral(in: scope)
    case .calls: try calls(in: scope)
    case .timer: try timer(in: scope)
    case .unhandled:
      try requireOutermost(scope, for: keyword, at: start)
      try unhandledPolicy(at: start)
    case .ordered:
      try requireOutermost(scope, for: keyword, at: start)
      machine.isOrdered = true
    case .semantics:
      try requireOutermost(scope, for: keyword, at: start)
      machine.semantics = try tokens.keyword(of: Semantics.self)
    case .require: try requirement(in: scope, at: start)
    }
  }

  private func transition(in scope: Int) throws {
    machine.transitions.append(try TransitionParser(tokens: tokens, scope: scope).parse())
  }

  private func requirement(in scope: Int, at start: SourcePosition) throws {
    let parser = RequirementParser(tokens: tokens, scope: scope, start: start)
    machine.requirements.append(try parser.parse())
  }

  // MARK: - States

  private func initial(in scope: Int, at start: SourcePosition) throws {
    guard machine.states[scope].initial.isEmpty else {
      throw Finding(.syntax, "there is already an initial state", at: start)
    }
    machine.states[scope].initial = try tokens.states(scope: scope)
  }

  private func states(_ kind: StateKind, in scope: Int) throws {
    repeat {
      let name: Name = try tokens.name("a state's name")
      let state: Int = machine.addState(name, kind: kind, parent: scope)

      if kind == .plain, tokens.take("runs") {
        machine.states[state].runs = try tokens.name("a machine")
      }
      while tokens.take("calls") {
        machine.states[state].calls.append(try call(in: state))
      }

      if tokens.findBlock() {
        try tokens.block { try statement(in: state) }
      }
    } while tokens.takeJoining(",")
  }

  private func history(_ kind: StateKind, in scope: Int) throws {
    let name: Name = try tokens.name("a name")
    let state: Int = machine.addState(name, kind: kind, parent: scope)

    if tokens.takeJoining("->") {
      machine.states[state].initial = try tokens.states(scope: scope)
    }
  }

  private func actions(_ moment: WritableKeyPath<StateSpec, [Action]>, in scope: Int) throws {
    guard !tokens.current.endsStatement else { throw tokens.expected("'do', 'raise' or 'emit'") }

    let actions: [Action] = try ActionParser(tokens: tokens, scope: scope).actions()
    machine.states[scope][keyPath: moment] += actions
  }

  // MARK: - Timers and calls

  private func call(in scope: Int) throws -> SignalTemplate {
    try ActionParser(tokens: tokens, scope: scope).signal("the name of a call")
  }

  /// `calls x, y in a`. Without `in`, they are the calls of the block's own state.
  private func calls(in scope: Int) throws {
    let calls: [SignalTemplate] = try tokens.list { try call(in: scope) }
    guard tokens.isAt("in") else {
      machine.states[scope].calls += calls
      return
    }

    let owner: StateReference? = try owner(in: scope)
    machine.calls += calls.map { CallSpec($0, state: owner) }
  }

  /// `timer x in a after 5s`
  private func timer(in scope: Int) throws {
    let event: Name = try tokens.dottedName("an event")
    let owner: StateReference? = try owner(in: scope)
    try tokens.expect("after")
    let delay: Delay = try TimeParser(tokens: tokens, scope: scope).delay()
    machine.timers.append(TimerSpec(event: event, state: owner, delay: delay))
  }

  /// `in a`, or `in **` for the whole machine, which gives no state.
  private func owner(in scope: Int) throws -> StateReference? {
    try tokens.expect("in")
    return tokens.take("**") ? nil : try tokens.state(scope: scope)
  }

  // MARK: - Events and variables

  private func event() throws -> EventSpec {
    let name: Name = try tokens.dottedName("an event's name")
    guard tokens.isAt("(") else { return EventSpec(name) }

    let parameters: [TypedName] = try tokens.enclosed("(", ")") {
      try TypeParser(tokens: tokens).typedName("a parameter")
    }
    return EventSpec(name, parameters: parameters)
  }

  private func variable() throws -> Variable {
    let types = TypeParser(tokens: tokens)
    let declared: TypedName = try types.typedName("a variable's name")

    let needsQuotes: Bool = Spelling.dottedName(declared.name.text) != declared.name.text
    guard !needsQuotes else {
      let message =
        "a variable's name must be an identifier, as quoted text in an expression is a string"
      throw Finding(.syntax, message, at: declared.name.position)
    }

    if declared.type.isOptional, tokens.current.endsStatement {
      return Variable(declared, initial: .null)
    }
    guard tokens.takeJoining("=") else {
      throw tokens.expected("'=' and the variable's first value")
    }
    return Variable(declared, initial: try types.value(of: declared))
  }

  // MARK: - Unhandled events

  private func unhandledPolicy(at start: SourcePosition) throws {
    guard !machine.statesPolicy else {
      throw Finding(.syntax, "there is already an 'unhandled' line", at: start)
    }
    machine.unhandled = try tokens.keyword(of: UnhandledPolicy.self)
    machine.statesPolicy = true
  }

  /// What follows `ignore` or `exclude`.
  private func exception(_ policy: UnhandledPolicy, in scope: Int) throws {
    let (events, states) = try eventsInStates(in: scope)
    var exception = UnhandledException(policy, events: events, states: states)
    if policy == .unspecified, tokens.take("if") {
      exception.condition = try ExpressionParser(tokens: tokens, scope: scope).expression()
    }
    machine.exceptions.append(exception)
  }

  private func deferral(in scope: Int) throws {
    let (events, states) = try eventsInStates(in: scope)
    machine.deferrals.append(Deferral(events: events, states: states))
  }

  /// `x, y in a, b`, or `in *`, which gives no states.
  private func eventsInStates(in scope: Int) throws -> (events: [Name], states: [StateReference]) {
    let events: [Name] = try tokens.list { try tokens.dottedName("an event") }
    try tokens.expect("in")
    return (events, try tokens.take("*") ? [] : tokens.states(scope: scope))
  }

  private func requireOutermost(
    _ scope: Int, for keyword: Keyword, at start: SourcePosition
  ) throws {
    guard scope == outermostScope else {
      let message = "'\(keyword.rawValue)' is about the whole machine; move it out of this state"
      throw Finding(.syntax, message, at: start)
    }
  }
}
