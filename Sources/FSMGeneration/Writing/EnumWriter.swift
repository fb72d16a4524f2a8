import FSMModel

/// Writes the enums that both the typed states and `Machine` use.
struct EnumWriter {
  let blueprint: Blueprint

  private var machine: Machine { blueprint.machine }

  @CodeBuilder var code: Code {
    states
    Code.gap
    if !blueprint.causesFromOutside.isEmpty { events }
    Code.gap
    if !blueprint.outputs.isEmpty { outputs }

    for choice in blueprint.vocabulary.choices.all {
      Code.gap
      Code("public enum \(choice.name): String, CaseIterable, Sendable") {
        for (name, text) in zip(choice.cases, choice.texts) {
          rawCase(name, text)
        }
      }
    }
  }

  // MARK: States

  @CodeBuilder private var states: Code {
    Code.doc("The innermost active states. The raw values are the spec's names.")
    Code("public enum State: String, CaseIterable, Sendable") {
      for (leaves, text) in zip(blueprint.plan.combinations, rawValuesOfStates) {
        if blueprint.plan.moves[leaves] == nil {
          Code.doc("The machine only passes through it.")
        }
        rawCase(blueprint.states.name(of: leaves), text)
      }

      for membership in blueprint.states.memberships {
        let values: [String] = membership.combinations.map(blueprint.states.value)
        Code.gap
        Code.doc("Whether `\(machine.states.spelling(of: membership.state))` is active.")
        Code("public var \(membership.name): Bool") {
          "[\(values.joined(separator: ", "))].contains(self)"
        }
      }
    }
  }

  /// Raw values must differ, though a state "a.b" is named like the state `b` inside `a`.
  private var rawValuesOfStates: [String] {
    var used: Set<String> = []
    return blueprint.plan.combinations.map { leaves in
      var text: String = machine.describe(leaves)
      while !used.insert(text).inserted {
        text += "'"
      }
      return text
    }
  }

  private func rawCase(_ name: Identifier, _ text: String) -> String {
    name.bare == text ? "case \(name)" : "case \(name) = \(Spelling.quoted(text))"
  }

  // MARK: Events and outputs

  @CodeBuilder private var events: Code {
    let signatures: [Vocabulary.Signature] = blueprint.causesFromOutside.map(blueprint.signature)
    let conformance: String = signatures.allSatisfy(\.fields.isEmpty) ? "CaseIterable" : "Hashable"

    Code("public enum Event: \(conformance), Sendable") {
      for (cause, signature) in zip(blueprint.causesFromOutside, signatures) {
        if let explanation = explanation(of: cause) { Code.doc(explanation) }
        signature.caseDeclaration
      }
    }
  }

  @CodeBuilder private var outputs: Code {
    Code("public enum Output: Hashable, Sendable") {
      for key in blueprint.outputs.keys {
        if let explanation = explanation(of: key) { Code.doc(explanation) }
        blueprint.outputs[key].caseDeclaration
      }
    }
  }

  private func explanation(of cause: DryStep.Cause) -> String? {
    switch cause {
    case .expiry(let timer):
      "Send it when the time of `\(blueprint.outputs[.startTimer(timer)].name.bare)` is up."
    case .event(let name) where machine.event(named: name)?.origin == .implied:
      "It stands for the events that only a wildcard takes."
    case .event, .start, .auto:
      nil
    }
  }

  private func explanation(of output: OutputTable.Key) -> String? {
    switch output {
    case .emitted:
      return nil
    case .call(let name):
      let answers: [String] = Answer.all(to: name).map { "`\(eventName(.event($0.event)))`" }
      return "Make the call, and then send \(answers.joined(separator: " or ")), once."
    case .cancelCall:
      return "The call is stale. If it is still going, its answer must not be sent."
    case .startTimer(let timer):
      return "Wait this long, and then send `\(eventName(.expiry(timer: timer)))`."
    case .cancelTimer(let timer):
      return "If it is still running, `\(eventName(.expiry(timer: timer)))` must not be sent."
    }
  }

  private func eventName(_ cause: DryStep.Cause) -> String {
    blueprint.signature(of: cause).name.bare
  }
}
