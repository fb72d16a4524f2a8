import FSMModel

/// Reads what follows `scenario`.
struct ScenarioParser {
  let tokens: TokenStream

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens) }

  func parse() throws -> ScenarioSpec {
    var scenario = ScenarioSpec(
      name: try tokens.name("the scenario's name"),
      subject: tokens.take("for") ? try tokens.name("a machine or rule set") : nil)
    try tokens.block {
      repeat {
        let start: SourcePosition = tokens.position
        scenario.steps.append((try step(), start))
      } while tokens.current == "->"
    }
    return scenario
  }

  private func step() throws -> ScenarioSpec.Step {
    if tokens.takeJoining("->") {
      return .walk(try tokens.list(separator: "->") { try tokens.state() })
    }
    if tokens.current == "(" { return try evaluation() }
    if !continuesAsEvent {
      if tokens.take("reach") { return .reach(try tokens.state()) }
      if tokens.take("expect") { return .expect(try expressions.expression()) }
      if tokens.take("run") { return .run(try tokens.name("a scenario's name")) }
    }
    let event: SignalTemplate = try expressions.signal("an event")
    if tokens.take("rejected") { return .reject(event) }
    var states: [StateReference] = try targets()
    let outputs: [SignalTemplate]? =
      try tokens.take("emit") ? expressions.signals("an output") : nil
    if states.isEmpty { states = try targets() }
    return .send(event, states: states, outputs: outputs)
  }

  private func targets() throws -> [StateReference] {
    try tokens.takeJoining("->") ? tokens.list { try tokens.state() } : []
  }

  /// Whether the first word is an event, even if it is spelt like a keyword.
  ///
  /// `reach rejected` goes to a state of that name; an event named `reach` is quoted there.
  private var continuesAsEvent: Bool {
    let next: Token = tokens[1]
    if next.endsStatement || next == "->" || next == "." { return true }
    if next == "(" { return tokens[3] == ":" || tokens[2] == ")" }
    return next == "emit" && tokens[2].isName || next == "rejected" && tokens.current == "run"
  }

  private func evaluation() throws -> ScenarioSpec.Step {
    let inputs: [SignalTemplate.Argument] = try expressions.arguments()
    guard tokens.takeJoining("->") else {
      throw tokens.expected("'->' and the outcomes, or '-> none'")
    }
    if tokens.take("none") { return .evaluate(inputs, outcomes: []) }
    return .evaluate(
      inputs,
      outcomes: try tokens.list { (try expressions.signal("an outcome"), try tokens.grade()) })
  }
}
