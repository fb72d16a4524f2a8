import FSMModel

/// Reads what follows `machine`.
final class MachineParser {
  private static let keywords: [String] = [
    "initial", "state", "final", "parallel", "choice", "history", "deep", "entry", "exit", "event",
    "var", "unhandled",
    "ignore", "exclude", "ordered", "require",
  ]

  private let tokens: TokenStream
  private var machine: MachineSpec
  init(tokens: TokenStream, name: Name) {
    self.tokens = tokens
    machine = MachineSpec(name: name)
  }

  func parse() throws -> MachineSpec {
    guard tokens.take("from") else {
      try tokens.block { try statement(in: 0) }
      return machine
    }
    guard tokens.current == "implementation" || tokens.current.kind == .quoted else {
      throw tokens.expected("a quoted file name or 'implementation'", keywords: ["implementation"])
    }
    machine.origin =
      try tokens.take("implementation") ? .implementation : .file(tokens.name("a file"))
    guard tokens.findBlock() else { return machine }
    try tokens.block(declaration)
    return machine
  }

  /// Reads lines that add to a machine whose states and transitions are elsewhere.
  func parseDeclarations() -> MachineSpec {
    tokens.statements(declaration)
    return machine
  }

  private func declaration() throws {
    let allowed: [String] =
      machine.origin == .implementation
      ? ["require", "exclude", "final"]
      : ["require", "unhandled", "ignore", "exclude", "event", "var", "ordered"]
    guard allowed.contains(where: { tokens.current == $0 }) else {
      throw tokens.expected(
        allowed.map { "'\($0)'" }.joined(separator: " or ")
          + ", as the rest of this machine is elsewhere",
        keywords: allowed)
    }
    guard !["->", ",", "."].contains(where: { tokens[1] == $0 }) else {
      throw Finding(.syntax, "this machine's transitions are elsewhere", at: tokens.position)
    }
    try statement(in: 0)
  }

  private func statement(in scope: Int) throws {
    let expressions = ExpressionParser(tokens: tokens, scope: scope)
    // A keyword is a state's name wherever a transition could start that way.
    guard tokens.current.kind == .word, !["->", ",", "."].contains(where: { tokens[1] == $0 })
    else {
      return machine.transitions.append(try TransitionParser(expressions: expressions).parse())
    }
    guard Self.keywords.contains(tokens.current.text) else {
      throw tokens.expected(
        "a declaration, or a transition such as 'a -> b on x'", keywords: Self.keywords)
    }
    let keyword: Token = tokens.advance()
    switch keyword.text {
    case "initial":
      guard machine.states[scope].initial.isEmpty else {
        throw Finding(.syntax, "there is already an initial state", at: keyword.position)
      }
      machine.states[scope].initial = try tokens.list { try tokens.state(scope: scope) }
    case "history", "deep":
      if keyword == "deep" { try tokens.expect("history") }
      let state: Int = machine.addState(
        try tokens.name("a name"), kind: keyword == "deep" ? .deepHistory : .history, parent: scope)
      if tokens.takeJoining("->") {
        machine.states[state].initial = try tokens.list { try tokens.state(scope: scope) }
      }
    case "entry", "exit":
      guard !tokens.current.endsStatement else { throw tokens.expected("'do', 'raise' or 'emit'") }
      let actions: [Action] = try expressions.actions()
      if keyword == "entry" {
        machine.states[scope].entry += actions
      } else {
        machine.states[scope].exit += actions
      }
    case "event": machine.events += try tokens.list { try event(expressions) }
    case "var": machine.variables.append(try variable(expressions))
    case "ignore", "exclude":
      let events: [Name] = try tokens.list { try tokens.dottedName("an event") }
      try tokens.expect("in")
      let states: [StateReference] =
        try tokens.take("*") ? [] : tokens.list { try tokens.state(scope: scope) }
      machine.exceptions.append(
        UnhandledException(
          keyword == "ignore" ? .ignored : .unspecified, events: events, states: states))
    case "unhandled", "ordered":
      guard scope == 0 else {
        throw Finding(
          .syntax, "\(keyword.cited) is about the whole machine; move it out of this state",
          at: keyword.position)
      }
      if keyword == "ordered" {
        machine.isOrdered = true
        return
      }
      guard !machine.statesPolicy else {
        throw Finding(.syntax, "there is already an 'unhandled' line", at: keyword.position)
      }
      (machine.unhandled, machine.statesPolicy) = (
        try tokens.keyword(of: UnhandledPolicy.self), true
      )
    case "require": machine.requirements.append(try requirement(expressions, at: keyword.position))
    default:
      _ = try tokens.list { try state(StateKind(rawValue: keyword.text) ?? .plain, in: scope) }
    }
  }

  private func state(_ kind: StateKind, in scope: Int) throws {
    let state: Int = machine.addState(try tokens.name("a state's name"), kind: kind, parent: scope)
    if kind == .plain, tokens.take("runs") {
      machine.states[state].runs = try tokens.name("a machine")
    }
    if tokens.findBlock() { try tokens.block { try statement(in: state) } }
  }

  private func event(_ expressions: ExpressionParser) throws -> EventSpec {
    let name: Name = try tokens.dottedName("an event's name")
    guard tokens.current == "(" else { return EventSpec(name) }
    return EventSpec(
      name, parameters: try tokens.enclosed("(", ")") { try expressions.typedName("a parameter") })
  }

  private func variable(_ expressions: ExpressionParser) throws -> Variable {
    let declared: TypedName = try expressions.typedName("a variable's name")
    guard Spelling.name(declared.name.text) == declared.name.text else {
      throw Finding(
        .syntax,
        "a variable's name must be an identifier, as quoted text in an expression is a string",
        at: declared.name.position)
    }
    if declared.type.isOptional, tokens.current.endsStatement {
      return Variable(declared, initial: .null)
    }
    guard tokens.takeJoining("=") else {
      throw tokens.expected("'=' and the variable's first value")
    }
    return Variable(declared, initial: try expressions.constant(of: declared))
  }

  private func requirement(_ expressions: ExpressionParser, at position: SourcePosition) throws
    -> Requirement<
      StateReference
    >
  {
    var startsWithState: Bool { tokens[1] == "only" && tokens[2] == "after" || tokens[1] == "." }
    let name: String? =
      tokens.current.kind == .quoted && !startsWithState ? tokens.advance().text : nil
    func state() throws -> StateReference { try tokens.state(scope: expressions.scope) }
    if !startsWithState {
      if tokens.take("can") {
        let form: Requirement<StateReference>.Form =
          tokens.take("always") ? .canAlwaysReach : .canReach
        try tokens.expect("reach")
        return Requirement(name: name, form, [try state()], at: position)
      }
      if tokens.take("eventually") {
        return Requirement(name: name, .eventually, [try state()], at: position)
      }
      if tokens.take("never") {
        let states: [StateReference] = try tokens.list(separator: "->", state)
        guard states.count <= Limits.neverLength else {
          throw Finding(
            .tooLarge, "'never' takes at most \(Limits.neverLength) states", at: position)
        }
        return Requirement(name: name, .never, states, at: position)
      }
      if tokens.take("always") {
        return Requirement(name: name, .always(try expressions.expression()), [], at: position)
      }
      throw tokens.expected(
        "'can reach', 'can always reach', 'eventually', 'never', 'always' or 'a only after b'",
        keywords: ["can", "eventually", "never", "always"])
    }
    let later: StateReference = try state()
    try tokens.expect("only")
    try tokens.expect("after")
    return Requirement(name: name, .onlyAfter, [later, try state()], at: position)
  }
}
