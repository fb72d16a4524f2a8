import FSMModel

/// Makes of a machine's object literal the JSON that `XStateReader` reads.
///
/// A function may stand for a guard, an action or an actor. Anywhere else, what cannot be known
/// without running the script is an error.
struct XStateConverter {
  /// The name of a guard or an action that is written in place, and so has none.
  static let inline: String = "inline"

  /// XState's own action creators. As JSON, they are named `xstate.assign` and so on.
  private static let builtInActions: Set<String> = [
    "assign", "cancel", "choose", "emit", "enqueueActions", "escalate", "forwardTo", "log", "pure",
    "raise", "respond", "send", "sendParent", "sendTo", "sendUpdate", "spawnChild", "stop",
    "stopChild",
  ]
  private static let logicalGuards: Set<String> = ["not", "and", "or"]

  /// What is given to `setup`, or after the machine: its `actions`, `guards` and `delays` by name.
  let implementations: ScriptValue?

  func state(_ value: ScriptValue) throws(Finding) -> JSON {
    try object(value, "a state", decoration: JSONVocabulary.xstateState.decoration) {
      key, value throws(Finding) in
      switch key {
      case "states":
        try object(value, "the states") { _, state throws(Finding) in try self.state(state) }
      case "on" where value.elements == nil:
        try object(value, "the events") { _, value throws(Finding) in try transitions(value) }
      case "after" where value.elements == nil: try delays(value)
      case "initial" where value.members == nil: try plain(value, "an initial state")
      case "on", "after", "always", "onDone", "initial": try transitions(value)
      case "entry", "exit", "onEntry", "onExit", "activities": try actions(value)
      case "invoke": .array(try (value.elements ?? [value]).map(invocation))
      default: try plain(value, at: key, in: .xstateState)
      }
    }
  }

  // MARK: - Transitions

  private func transitions(_ value: ScriptValue) throws(Finding) -> JSON {
    if let list = value.elements { return .array(try list.map(transitions)) }
    if let literal = value.literal { return .scalar(literal) }

    return try object(value, "a transition", decoration: JSONVocabulary.xstateTransition.decoration)
    {
      key, value throws(Finding) in
      switch key {
      case "guard", "cond": try condition(value)
      case "actions": try actions(value)
      default: try plain(value, at: key, in: .xstateTransition)
      }
    }
  }

  /// A delay that is not known goes by its name.
  private func delays(_ value: ScriptValue) throws(Finding) -> JSON {
    var named: ScriptValue = value
    if let members = value.members {
      named.form = .object(
        members.map { member in
          guard let name = member.key.text ?? member.key.name, member.value.isKnown else {
            return member
          }
          let time: Value? = implementations?["delays"]?[name]?.literal
          return .init(
            key: ScriptValue(form: .literal(time ?? .string(name)), position: member.key.position),
            value: member.value)
        })
    }
    return try object(named, "the delays") { _, value throws(Finding) in try transitions(value) }
  }

  private func invocation(_ value: ScriptValue) throws(Finding) -> JSON {
    // Version 4 also invokes a machine that is given by itself.
    guard value.members != nil else { return JSON(["src": value.name.map(JSON.string)]) }

    return try object(
      value, "an invocation", decoration: JSONVocabulary.xstateInvocation.decoration
    ) {
      key, value throws(Finding) in
      switch key {
      case "onDone", "onError", "onSnapshot": try transitions(value)
      case "src":
        (value.text ?? value["type"]?.text ?? value.name).map(JSON.string) ?? .scalar(.null)
      default: try plain(value, at: key, in: .xstateInvocation)
      }
    }
  }

  // MARK: - Guards and actions

  private func condition(_ value: ScriptValue, isLookedUp: Bool = false) throws(Finding) -> JSON {
    if case .call(let function, let arguments) = value.form, let first = arguments.first {
      let type: JSON = .string("xstate." + function)
      if function == "stateIn" {
        return JSON(["type": type, "stateValue": try plain(first, "a state")])
      }

      if Self.logicalGuards.contains(function) {
        let parts: [JSON] = try (first.elements ?? [first]).map { part throws(Finding) in
          try condition(part, isLookedUp: isLookedUp)
        }
        return JSON(["type": type, "guards": .array(parts)])
      }
    }

    // A named guard that only asks for states can be evaluated.
    if !isLookedUp, let name = value.text, let defined = implementations?["guards"]?[name],
      case .call("stateIn", _) = defined.form
    {
      return try condition(defined, isLookedUp: true)
    }
    return reference(to: value)
  }

  private func actions(_ value: ScriptValue) throws(Finding) -> JSON {
    .array((value.elements ?? [value]).filter { $0.literal != .null }.map(action))
  }

  private func action(_ value: ScriptValue) -> JSON {
    let name: String? = value.text ?? value["type"]?.text
    let defined: ScriptValue = name.flatMap { implementations?["actions"]?[$0] } ?? value
    guard case .call(let function, let arguments) = defined.form,
      Self.builtInActions.contains(function)
    else {
      return reference(to: value)
    }

    // Version 4's `send` goes to the machine itself, unless it says where to.
    let options: ScriptValue? = arguments.dropFirst().first
    let staysInside: Bool = function == "raise" || (function == "send" && options?["to"] == nil)
    guard staysInside, let event = arguments.first.flatMap({ $0.text ?? $0["type"]?.text }) else {
      return .string(name ?? value.name ?? "xstate." + function)
    }

    let delay: JSON? = options?["delay"].map {
      .scalar($0.literal ?? .string($0.name ?? Self.inline))
    }
    return JSON(["type": .string("xstate.raise"), "event": .string(event), "delay": delay])
  }

  /// A guard or an action by its name. With `params`, one name may stand for many.
  private func reference(to value: ScriptValue) -> JSON {
    if let literal = value.literal { return .scalar(literal) }
    if let type = value["type"]?.text {
      let event: String? = value["event"].flatMap { $0.text ?? $0["type"]?.text }
      let params: JSON? = value["params"].map { _ in .object([]) }
      return JSON(["type": .string(type), "event": event.map(JSON.string), "params": params])
    }

    if let name = value.name { return .string(name) }
    guard case .call(let function, _) = value.form else {
      return JSON(["type": .string(Self.inline), "params": .object([])])
    }
    return JSON(["type": .string(function), "params": .object([])])
  }

  // MARK: - Literals

  /// The value of a key that is not known is left for the reader to warn of.
  private func plain(_ value: ScriptValue, at key: String, in vocabulary: JSONVocabulary)
    throws(Finding) -> JSON
  {
    vocabulary.keys[key] == nil ? .scalar(.null) : try plain(value, Spelling.cited(key))
  }

  private func plain(_ value: ScriptValue, _ role: String) throws(Finding) -> JSON {
    if let literal = value.literal { return .scalar(literal) }
    if let list = value.elements {
      return .array(try list.map { item throws(Finding) in try plain(item, role) })
    }
    return try object(value, role) { _, part throws(Finding) in try plain(part, role) }
  }

  private func object(
    _ value: ScriptValue, _ role: String, decoration: Set<String> = [],
    converting convert: (String, ScriptValue) throws(Finding) -> JSON
  ) throws(Finding) -> JSON {
    // A literal of another kind is left for the reader to warn of.
    if value.literal != nil || value.elements != nil { return try plain(value, role) }
    guard let members = value.members else { throw Self.refusal(of: value, as: role) }

    return .object(
      try members.map { member throws(Finding) in
        guard let key = member.key.text else {
          throw Self.refusal(of: member.key, as: "part of " + role)
        }
        let json: JSON = decoration.contains(key) ? .object([]) : try convert(key, member.value)
        return JSON.Member(key, json, at: member.key.position)
      })
  }

  private static func refusal(of value: ScriptValue, as role: String) -> Finding {
    let message = """
      \(value.name.map(Spelling.cited) ?? "this") cannot be read as \(role): nothing is run, so only literals and \
      this file's constants are known; write it out
      """
    return Finding(.unsupported, message, at: value.position)
  }
}

extension ScriptValue {
  /// Whether it is more than a spread or a name that could not be worked out.
  fileprivate var isKnown: Bool {
    guard case .opaque = form else { return true }
    return false
  }
}
