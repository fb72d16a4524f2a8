import FSMModel

/// Reads what follows `scenario`.
struct ScenarioParser {
  let tokens: TokenStream

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens) }
  private var actions: ActionParser { ActionParser(tokens: tokens) }

  func parse() throws -> ScenarioSpec {
    let name: Name = try tokens.name("the scenario's name")
    let subject: Name? = try tokens.take("for") ? tokens.name("a machine or rule set") : nil

    var scenario = ScenarioSpec(name: name, subject: subject)
    try tokens.block {
      // A walk may follow another step on its line.
      repeat {
        let start: SourcePosition = tokens.position
        scenario.steps.append((try step(), start))
      } while tokens.isAt("->")
    }

    try requireMoves(afterSchedulesIn: scenario)
    return scenario
  }

  private func requireMoves(afterSchedulesIn scenario: ScenarioSpec) throws {
    for case (let index, (.schedule, let position)) in scenario.steps.enumerated() {
      switch scenario.steps.dropFirst(index + 1).first?.step {
      case .send, .make, .reject: continue
      default:
        throw Finding(
          .syntax, "a schedule must be followed by the event, wait or answer that it is for",
          at: position)
      }
    }
  }

  private func step() throws -> ScenarioSpec.Step {
    if tokens.takeJoining("->") { return .walk(try tokens.states(separator: "->")) }
    if tokens.isAt("(") { return try evaluation() }
    if mustBeEvent { return try eventStep() }
    if let move = try waitOrStaleAnswer() { return try step(making: move) }

    if case .number = tokens.peek(1).kind, tokens.take("schedule") {
      return .schedule(try tokens.list(choice))
    }
    if tokens.take("reach") { return .reach(try tokens.state()) }
    if tokens.take("expect") { return .expect(try expressions.expression()) }
    if tokens.take("run") { return .run(try tokens.name("a scenario's name")) }
    return try eventStep()
  }

  /// Whether what follows the first word makes it an event, even if it is spelt like a keyword.
  ///
  /// `reach rejected` goes to a state of that name; an event named `reach` is quoted there.
  private var mustBeEvent: Bool {
    let next: Token = tokens.peek(1)
    if next.endsStatement || next.spells(anyOf: ["->", ".", "&"]) {
      return true
    }
    if next.spells("(") {
      // Arguments are named or absent, unlike a bracketed expression after `expect`.
      let afterLabel: Int =
        stride(from: 3, to: .max, by: 2).first { !tokens.peek($0).spells(".") } ?? 3
      return tokens.peek(afterLabel).spells(":") || tokens.peek(2).spells(")")
    }
    if next.spells("emit") {
      return tokens.peek(2).isName
    }
    return next.spells("rejected") && tokens.isAt("run")
  }

  private func eventStep() throws -> ScenarioSpec.Step {
    let event: SignalTemplate = try actions.signal("an event")
    if tokens.take("rejected") { return .reject(event) }
    if tokens.isAt("&") { return try step(making: together(with: event)) }

    let (states, outputs) = try expectations()
    return .send(event, states: states, outputs: outputs)
  }

  private func step(making move: ScenarioSpec.Move) throws -> ScenarioSpec.Step {
    let (states, outputs) = try expectations()
    return .make(move, states: states, outputs: outputs)
  }

  /// `wait 5s`, `stale x.success`, or `stale 2 x.success` for the second oldest.
  private func waitOrStaleAnswer() throws -> ScenarioSpec.Move? {
    // These words name events where one is rejected.
    guard !tokens.peek(1).spells("rejected") || tokens.peek(2).spells(".") else { return nil }
    if tokens.take("wait") { return .wait(try TimeParser(tokens: tokens).time()) }
    guard tokens.take("stale") else { return nil }

    var place = 1
    if case .number(.int(let given)) = tokens.current.kind, given > 0 {
      place = given
      tokens.advance()
    }
    return .stale(try tokens.dottedName("an answer such as lookUp.success"), place: place)
  }

  private func choice() throws -> Int {
    guard case .number(.int(let choice)) = tokens.current.kind, choice >= 0 else {
      throw tokens.expected("a whole number")
    }
    tokens.advance()
    return choice
  }

  private func together(with first: SignalTemplate) throws -> ScenarioSpec.Move {
    var events: [SignalTemplate] = [first]
    while tokens.takeJoining("&") {
      events.append(try actions.signal("an event"))
    }

    guard events.count <= Limits.eventsTogether else {
      let message = "at most \(Limits.eventsTogether) events can be sent together"
      throw Finding(.tooLarge, message, at: first.name.position)
    }
    return .together(events)
  }

  private func expectations() throws -> (states: [StateReference], outputs: [SignalTemplate]?) {

    // The states may stand before the outputs or after them.
    var states: [StateReference] = try expectedStates()
    let outputs: [SignalTemplate]? = try tokens.take("emit") ? actions.signals("an output") : nil
    if states.isEmpty {
      states = try expectedStates()
    }
    return (states, outputs)
  }

  private func expectedStates() throws -> [StateReference] {
    guard tokens.takeJoining("->") else { return [] }
    return try tokens.states()
  }

  private func evaluation() throws -> ScenarioSpec.Step {
    let inputs: [SignalTemplate.Argument] = try expressions.arguments()
    guard tokens.takeJoining("->") else {
      throw tokens.expected("'->' and the outcomes, or '-> none'")
    }

    if tokens.take("none") { return .evaluate(inputs, outcomes: []) }
    return .evaluate(inputs, outcomes: try tokens.list(outcome))
  }

  private func outcome() throws -> (signal: SignalTemplate, grade: Double?) {
    let signal: SignalTemplate = try actions.signal("an outcome")
    return (signal, try tokens.grade())
  }
}
