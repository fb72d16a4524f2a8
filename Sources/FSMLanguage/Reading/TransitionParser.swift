import FSMModel

/// Reads `SOURCES -> TARGET on EVENTS if GUARD do … raise … emit …`.
struct TransitionParser {
  let expressions: ExpressionParser

  private var tokens: TokenStream { expressions.tokens }

  func parse() throws -> TransitionSpec {
    let start: SourcePosition = tokens.position
    let sources: TransitionSpec.Sources =
      try tokens.take("*")
      ? .everyState(scope: expressions.scope) : tokens.take("**") ? .machine : .states(states())
    guard tokens.takeJoining("->") else { throw tokens.expected("'->'") }
    let alternatives: [[StateReference]] = try tokens.list(separator: "or") {
      try tokens.take("self") ? [] : states()
    }
    var arrow = TransitionSpec(from: sources, to: alternatives, on: [], at: start)
    arrow.isInternal = tokens.take("internal")
    if tokens.take("on") {
      arrow.triggers = try tokens.list(trigger)
    } else if tokens.take("auto") {
      arrow.triggers = [(.auto, start)]
    } else if alternatives.count == 1, alternatives[0].count == 1,
      let target = alternatives[0][0].path.last
    {
      arrow.triggers = [(.event(target), alternatives[0][0].position)]
    } else {
      throw tokens.expected(
        "'on' or 'auto', as there is no one target to name the event after",
        keywords: ["on", "auto"])
    }
    arrow.condition.isElse = tokens.take("else")
    if !arrow.condition.isElse, tokens.take("if") {
      arrow.condition.test = try expressions.expression()
    }
    if tokens.take("maybe") {
      arrow.condition.assumption = try tokens.name("a description of the guard").text
    }
    arrow.actions = try expressions.actions()
    return arrow
  }

  private func states() throws -> [StateReference] {
    try tokens.list { try tokens.state(scope: expressions.scope) }
  }

  private func trigger() throws -> (trigger: Trigger, position: SourcePosition) {
    let start: SourcePosition = tokens.position
    if tokens.take("*") { return (.anyEvent, start) }
    let name: String = try tokens.dottedName("an event").text
    if tokens.current == "(" {
      throw Finding(
        .syntax,
        "parameters go on a line of their own: event \(Spelling.dottedName(name))(name: Type)",
        at: tokens.position)
    }
    guard tokens.take(".") else { return (.event(name), start) }
    try tokens.expect("*")
    return (.family(name), start)
  }
}
