import FSMModel

/// Writes the parts of `Machine` that go on after an event: `auto` transitions, raised events and
/// deferred ones, in that order of precedence.
struct QueueWriter {
  let blueprint: Blueprint

  private var raises: Bool { !blueprint.raisedEvents.isEmpty }
  private var defers: Bool { !blueprint.deferredEvents.isEmpty }

  /// The calls that each take one more microstep, and return whether there was one.
  private var microsteps: [String] {
    let calls: [String?] = [
      blueprint.handlerCall(for: .auto)?.description,
      raises ? "takeRaisedEvent()" : nil,
      defers ? "takeDeferredEvent()" : nil,
    ]
    return calls.compactMap { $0 }
  }

  var settles: Bool { !microsteps.isEmpty }

  @CodeBuilder var properties: Code {
    if raises { "private var raised: [Queued] = []" }
    if defers { "private var deferred: [Queued] = []" }
  }

  @CodeBuilder var queuedEnum: Code {
    if raises || defers {
      Code.doc("The events that may wait inside the machine.")
      Code("private enum Queued: Hashable") {
        for event in blueprint.queuedEvents {
          blueprint.signature(of: .event(event)).caseDeclaration
        }
      }
    }
  }

  @CodeBuilder var methods: Code {
    if settles {
      Code.doc("Takes the transitions that need no new event.")
      Code("private mutating func settle()") {
        "while \(microsteps.joined(separator: " || ")) {}"
      }
    }
    Code.gap
    if raises { takeRaisedEvent }
    Code.gap
    if defers { deferral }
    Code.gap
    if raises || defers { take }
  }

  private var takeRaisedEvent: Code {
    Code("private mutating func takeRaisedEvent() -> Bool") {
      "guard !raised.isEmpty else { return false }"
      "_ = \(defers ? "offer" : "take")(raised.removeFirst())"
      "return true"
    }
  }

  @CodeBuilder private var deferral: Code {
    Code("private mutating func takeDeferredEvent() -> Bool") {
      "guard let oldest = deferred.firstIndex(where: { !defers($0) }) else { return false }"
      "_ = take(deferred.remove(at: oldest))"
      "return true"
    }
    Code.gap
    Code("private mutating func offer(_ event: Queued) -> Bool") {
      "guard defers(event) else { return take(event) }"
      "deferred.append(event)"
      "return true"
    }
    Code.gap
    Code("private func defers(_ event: Queued) -> Bool") {
      dispatch { event in
        blueprint.vocabulary.deferralTests[event].map { test in
          Snippet("\(test)\(blueprint.signature(of: .event(event)).forwardedArguments)")
        }
      }
    }
  }

  private var take: Code {
    Code("private mutating func take(_ event: Queued) -> Bool") {
      dispatch { blueprint.handlerCall(for: .event($0)) }
    }
  }

  private func dispatch(to call: (String) -> Snippet?) -> Code {
    Code(switching: "switch event") {
      for event in blueprint.queuedEvents {
        blueprint.signature(of: .event(event)).arm(giving: call(event))
      }
    }
  }
}

extension Vocabulary.Signature {
  /// One case of a `switch` over events. With no call, it gives `false`.
  func arm(giving call: Snippet?) -> Code {
    guard let call else { return Code { "case .\(name.bare): false" } }
    return fields.isEmpty
      ? Code { "case \(casePattern): \(call)" }
      : Code(arm: "case \(casePattern)", body: Code { "\(call)" })
  }
}
