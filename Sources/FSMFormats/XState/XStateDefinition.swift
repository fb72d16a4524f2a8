import FSMModel

/// Turns what `JSON.stringify(machine)` gives in version 5 back into a configuration.
///
/// There, delays, invocations and completions have become events of XState's own under `on`, and
/// the actions that start and cancel a delay are among the others. `always` is not there at all.
enum XStateDefinition {
  private static let delayPrefix: String = "xstate.after."
  private static let completionPrefix: String = "xstate.done.state."
  private static let resultPrefixes: KeyValuePairs<String, String> = [
    "onDone": "xstate.done.actor.", "onError": "xstate.error.actor.",
    "onSnapshot": "xstate.snapshot.",
  ]
  /// What only a definition has, and says nothing new.
  private static let derivedKeys: Set<String> = ["order", "transitions", "source", "eventType"]

  /// Version 4's has text for its `initial`, and is read as it is.
  static func isDefinition(_ json: JSON) -> Bool {
    json["order"] != nil && json["transitions"]?.elements != nil && json["initial"]?.string == nil
  }

  static func configuration(of state: JSON) -> JSON {
    guard let members = state.members else { return state }
    let id: String = state["id"]?.string ?? ""

    var events: [JSON.Member] = (state["on"]?.members ?? []).map {
      $0.holding(transitions($0.value))
    }
    func takeEvent(named name: String, as key: String) -> [JSON.Member] {
      guard let index = events.firstIndex(where: { $0.key == name }) else { return [] }
      var member: JSON.Member = events.remove(at: index)
      member.key = key
      return [member]
    }

    let times: [Substring] = events.compactMap {
      $0.key.after(prefix: delayPrefix)?.before(suffix: "." + id)
    }
    let delays: [JSON.Member] = times.flatMap {
      takeEvent(named: "\(delayPrefix)\($0).\(id)", as: String($0))
    }
    let completion: [JSON.Member] = takeEvent(named: completionPrefix + id, as: "onDone")

    let invocations: [JSON] = state.list("invoke").map { invocation in
      let actor: String = invocation["id"]?.string ?? ""
      let results: [JSON.Member] = resultPrefixes.flatMap { takeEvent(named: $1 + actor, as: $0) }
      return names(ofActor: invocation, in: id).adding(.object(results))
    }

    let converted: [JSON.Member] = members.filter { !derivedKeys.contains($0.key) }.map { member in
      let value: JSON =
        switch member.key {
        case "states":
          .object((member.value.members ?? []).map { $0.holding(configuration(of: $0.value)) })
        case "on": .object(events)
        case "invoke": .array(invocations)
        case "initial": transitions(member.value)
        case "entry", "exit": .array(member.value.oneOrMany.dropLast(delays.count))
        default: member.value
        }
      return member.holding(value)
    }
    return JSON.object(converted + completion).adding(JSON(["after": .object(delays)]))
  }

  private static func transitions(_ json: JSON) -> JSON {
    if let list = json.elements { return .array(list.map(transitions)) }
    guard let members = json.members else { return json }

    // A function among the actions has become `null`.
    let kept: [JSON.Member] = members.filter { !derivedKeys.contains($0.key) }.map { member in
      guard member.key == "actions" else { return member }
      return member.holding(
        .array(
          member.value.oneOrMany.map { $0.scalar == .null ? .string(XStateConverter.inline) : $0 }))
    }
    return .object(kept)
  }

  /// Its `id` and `src`, unless XState made them up.
  private static func names(ofActor invocation: JSON, in state: String) -> JSON {
    let isIDMadeUp: Bool = invocation["id"]?.string?.hasSuffix("." + state) == true
    let isInline: Bool = invocation["src"]?.string?.hasPrefix("xstate.invoke.") == true
    return JSON([
      "id": isIDMadeUp ? nil : invocation["id"], "src": isInline ? nil : invocation["src"],
    ])
  }
}

extension JSON.Member {
  /// The same key at the same place, with another value.
  fileprivate func holding(_ value: JSON) -> JSON.Member {
    var member: JSON.Member = self
    member.value = value
    return member
  }
}
