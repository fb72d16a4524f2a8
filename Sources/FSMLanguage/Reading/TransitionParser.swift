import FSMModel

/// Reads `SOURCES -> TARGET on EVENTS if GUARD do … raise … emit …`.
struct TransitionParser {
  private typealias PlacedTrigger = (trigger: Trigger, position: SourcePosition)

  let tokens: TokenStream
  /// The state whose block this is in.
  let scope: Int

  func parse() throws -> TransitionSpec {
    let start: SourcePosition = tokens.position
    let sources: TransitionSpec.Sources = try sources()
    guard tokens.takeJoining("->") else { throw tokens.expected("'->'") }
    let alternatives: [[StateReference]] = try tokens.list(separator: "or", targets)

    var transition = TransitionSpec(from: sources, to: alternatives, on: [], at: start)
    transition.isInternal = tokens.take("internal")
    if tokens.take("after") {
      let delay: Delay = try TimeParser(tokens: tokens, scope: scope).delay()
      transition.delay = delay
      transition.triggers = [(.after(delay.description), start)]
    } else {
      transition.triggers = try triggers(of: transition)
    }
    transition.condition = try condition()
    transition.actions = try ActionParser(tokens: tokens, scope: scope).actions()
    return transition
  }

  private func sources() throws -> TransitionSpec.Sources {
    if tokens.take("*") { return .everyState(scope: scope) }
    if tokens.take("**") { return .machine }
    return .states(try tokens.states(scope: scope))
  }

  private func targets() throws -> [StateReference] {
    if tokens.take("self") { return [] }
    return try tokens.states(scope: scope)
  }

  private func triggers(of transition: TransitionSpec) throws -> [PlacedTrigger] {
    if tokens.take("on") { return try tokens.list(trigger) }
    if tokens.take("auto") { return [(.auto, transition.position)] }

    // With neither, the event is named after the target.
    let alternatives: [[StateReference]] = transition.alternatives
    guard alternatives.count == 1, alternatives[0].count == 1,
      let target = alternatives[0].first, let name = target.path.last
    else {
      throw tokens.expected(
        "'on', 'after' or 'auto', as there is no one target to name the event after",
        keywords: ["on", "after", "auto"])
    }
    return [(.event(name), target.position)]
  }

  private func trigger() throws -> PlacedTrigger {
    let start: SourcePosition = tokens.position
    if tokens.take("*") { return (.anyEvent, start) }

    let name: String = try tokens.dottedName("an event").text
    if tokens.isAt("(") {
      let example = "event \(Spelling.dottedName(name))(name: Type)"
      throw Finding(
        .syntax, "parameters go on a line of their own: \(example)", at: tokens.position)
    }

    guard tokens.take(".") else { return (.event(name), start) }
    try tokens.expect("*")
    return (.family(name), start)
  }

  private func condition() throws -> Condition {
    var condition = Condition()
    if tokens.take("else") {
      condition.isElse = true
    } else if tokens.take("if") {
      condition.test = try ExpressionParser(tokens: tokens, scope: scope).expression()
    }

    if tokens.take("maybe") {
      condition.assumption = try tokens.name("a description of the guard").text
    }
    return condition
  }
}
