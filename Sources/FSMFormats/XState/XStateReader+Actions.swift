import FSMModel

// Actions and guards, which are mostly just names.

extension XStateReader {
  /// A guard as an expression would say it.
  struct Guard {
    let text: String
    /// Whether it has parts that no variable or argument could stand for.
    let isOpaque: Bool
  }

  private static let actionsThatMayRaise: Set<String> = [
    "xstate.choose", "xstate.enqueueActions", "xstate.pure",
  ]

  func actions(_ written: JSON?, at position: SourcePosition) -> [DraftAction] {
    (written?.oneOrMany ?? []).compactMap { action in
      let name: String = Self.name(of: action)
      let raises: Bool = name == "xstate.raise" || name == "raise"

      guard raises, let event = (action["event"] ?? action["params"]?["event"]).map(Self.name)
      else {
        let message = "the action \(Spelling.cited(name)) is only a name, so it becomes an output"
        let mayRaise: Bool = raises || Self.actionsThatMayRaise.contains(name)
        draft.warn(
          message + (mayRaise ? ", and any event that it raises is lost" : ""), at: position)
        return .output(name)
      }
      guard action["delay"] == nil else {
        let message =
          "\(Spelling.cited(event)) is raised with a delay, so the tests send that event instead"
        draft.warnOfDelay(Name(event, at: position), message)
        return nil
      }
      return .raise(event)
    }
  }

  /// The name of an action, a guard or an event, which is written alone or in an object.
  static func name(of json: JSON) -> String {
    json.string ?? json["type"]?.string ?? json["name"]?.string ?? json.line
  }

  // MARK: - Guards

  func condition(_ json: JSON, from state: Int, at position: SourcePosition) throws(Finding)
    -> Guard
  {
    let name: String = Self.name(of: json)
    let parts: [Guard] = try json.list("guards").map { part throws(Finding) in
      try condition(part, from: state, at: position)
    }
    let operands: [String] = parts.map { $0.text.contains(" ") ? "(\($0.text))" : $0.text }
    let isOpaque: Bool = parts.contains(where: \.isOpaque)

    switch name {
    case "xstate.not" where parts.count == 1:
      return Guard(text: "!" + operands[0], isOpaque: isOpaque)
    case "xstate.and" where !parts.isEmpty:
      return Guard(text: operands.joined(separator: " && "), isOpaque: isOpaque)
    case "xstate.or" where !parts.isEmpty:
      return Guard(text: operands.joined(separator: " || "), isOpaque: isOpaque)
    case "xstate.stateIn" where json["stateValue"] != nil:
      let states: [Int] = try states(in: json["stateValue"], from: state, at: position)
      return Guard(text: test(ofBeingIn: states) ?? "true", isOpaque: false)
    default:
      let isVariable: Bool = Spelling.dottedName(name) == name && json["params"] == nil
      return Guard(text: name, isOpaque: !isVariable)
    }
  }

  /// The states of `"#id"`, `"a.b"` or `{a: "b"}`. A path starts at the machine.
  func states(
    in value: JSON?, under path: String = "#" + defaultID, from state: Int,
    at position: SourcePosition
  ) throws(Finding) -> [Int] {
    if let name = value?.string {
      return [
        try resolve(name.hasPrefix("#") ? name : "\(path).\(name)", from: state, at: position)
      ]
    }

    var found: [Int] = []
    for member in value?.members ?? [] {
      let inner = "\(path).\(member.key)"
      let inside: [Int] = try states(in: member.value, under: inner, from: state, at: position)
      found += inside.isEmpty ? [try resolve(inner, from: state, at: position)] : inside
    }
    return found
  }

  func test(ofBeingIn states: [Int]) -> String? {
    states.map { "in(\(Spelling.path(draft.path(of: $0))))" }.joined(separator: " && ").nonEmpty
  }
}
