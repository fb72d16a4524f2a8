import FSMModel

/// All that the writers need to know of one machine.
struct Blueprint {
  let plan: Plan
  let vocabulary: Vocabulary
  let outputs: OutputTable
  let causesFromOutside: [DryStep.Cause]
  let raisedEvents: [String]
  let deferredEvents: [String]

  init(_ machine: Machine, typeNames: [String: ValueType]) throws(Finding) {
    plan = try Planner.plan(machine)
    vocabulary = Vocabulary(plan, typeNames: typeNames)
    outputs = try OutputTable(of: machine, vocabulary: vocabulary)
    causesFromOutside = machine.causesFromOutside
    raisedEvents = plan.raisedEvents
    deferredEvents = plan.deferredEvents
  }

  var machine: Machine { plan.machine }
  var states: StateNames { vocabulary.states }

  /// The events that may wait inside the machine.
  var queuedEvents: [String] { (raisedEvents + deferredEvents).distinct }

  func signature(of cause: DryStep.Cause) -> Vocabulary.Signature {
    vocabulary.events[cause]!
  }

  /// For the expressions of the method that takes a cause.
  func translator(for cause: DryStep.Cause) -> Translator {
    Translator(vocabulary: vocabulary, parameters: vocabulary.events[cause]?.fields ?? [])
  }

  /// The call of the method that takes a cause, unless no state does.
  func handlerCall(for cause: DryStep.Cause) -> Snippet? {
    guard plan.branches[cause] != nil, let handler = vocabulary.handlers[cause] else { return nil }
    return Snippet("\(handler)\(vocabulary.events[cause]?.forwardedArguments ?? "()")")
  }

  /// The test that an event's arguments are within their types, if Swift's types are wider.
  func boundsTest(of cause: DryStep.Cause) -> Snippet? {
    let tests: [Snippet] = zip(signature(of: cause).fields, machine.parameters(of: cause))
      .compactMap { field, declared in Snippet(field.name.description).isWithin(declared.type) }
    return Snippet(allOf: tests)
  }

  /// A doc comment with the spec's lines for the transitions of some branches.
  func specLines(of branches: [Branch]) -> Code {
    let transitions: [Int] = Set(branches.flatMap(\.step.transitions)).sorted()
    return Code {
      for index in transitions {
        let transition: Machine.Transition = machine.transitions[index]
        let parts: [String] = [machine.spelling(ofTransition: index)] + transition.actions.clauses
        let bullet: String = transitions.count > 1 ? "- " : ""
        Code.doc("\(bullet)`\(parts.joined(separator: " "))` (\(transition.position.fileAndLine))")
      }
    }
  }
}

extension SourcePosition {
  /// It leaves out the folder, so that the same spec gives the same code anywhere.
  var fileAndLine: String { "\(file.split(separator: "/").last ?? ""):\(line)" }
}
