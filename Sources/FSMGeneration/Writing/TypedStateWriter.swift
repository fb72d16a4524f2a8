import FSMModel

/// Writes a noncopyable type for each state, whose methods are the events that it takes.
struct TypedStateWriter {
  let blueprint: Blueprint

  private var machine: Machine { blueprint.machine }
  private var states: StateNames { blueprint.states }

  @CodeBuilder var code: Code {
    start
    for leaves in blueprint.plan.restingCombinations {
      Code.gap
      typedState(leaves)
    }
    Code.gap
    Code.doc("Whichever state a `Machine` is in.")
    Code("public enum TypedState: ~Copyable, Sendable") {
      cases(for: blueprint.plan.restingCombinations)
    }
  }

  @CodeBuilder private var start: Code {
    let endings: [Leaves] = blueprint.plan.start.endings
    if endings.count == 1 {
      let type: Identifier = states.type(of: endings[0])
      Code("public static func start() -> \(type)") { "\(type)(Machine())" }
    } else {
      Code("public enum AfterStart: ~Copyable, Sendable") { cases(for: endings) }
      Code.gap
      Code("public static func start() -> AfterStart") {
        "let machine = Machine()"
        returning(oneOf: endings, from: "machine")
      }
    }
  }

  // MARK: One state

  @CodeBuilder private func typedState(_ leaves: Leaves) -> Code {
    let active: [Int] = machine.activeStates(leaves)

    summary(of: leaves)
    Code("public struct \(states.type(of: leaves)): ~Copyable, Sendable") {
      "public private(set) var machine: Machine"
      for (variable, field) in zip(machine.variables, blueprint.vocabulary.variables) {
        if active.contains(variable.owner) {
          "public var \(field.name): \(field.type) { machine.\(field.name.bare) }"
        }
      }
      if !blueprint.outputs.isEmpty { "public var outputs: [Output] { machine.outputs }" }
      Code.gap
      Code("fileprivate init(_ machine: Machine)") { "self.machine = machine" }
      methods(for: blueprint.plan.moves[leaves, default: []])
    }
  }

  @CodeBuilder private func summary(of leaves: Leaves) -> Code {
    for leaf in leaves {
      let state: StateTree.Node = machine.states[leaf]
      let declaration = "\(state.kind.rawValue) \(Spelling.path(machine.states.path(of: leaf)))"
      let bullet: String = leaves.count > 1 ? "- " : ""
      Code.doc("\(bullet)`\(declaration)` (\(state.name.position.fileAndLine))")
    }
  }

  // MARK: One event

  private func methods(for moves: [Plan.Move]) -> Code {
    var types: NameScope = blueprint.vocabulary.types
    return Code {
      for move in moves {
        Code.gap
        if move.endings.count == 1, !move.mayBeRejected {
          method(for: move, givingOnly: move.endings[0])
        } else {
          let event: Identifier = blueprint.signature(of: move.cause).name
          method(for: move, givingOneOf: types.type("after \(event.bare)", or: "Event"))
        }
      }
    }
  }

  private func method(for move: Plan.Move, givingOnly ending: Leaves) -> Code {
    let type: Identifier = states.type(of: ending)
    return method(for: move, returning: type) { machine, sending in
      sending
      "return \(type)(\(machine))"
    }
  }

  private func method(for move: Plan.Move, givingOneOf type: Identifier) -> Code {
    var names = NameScope(reserving: Set(move.endings.map { states.name(of: $0).bare }))
    let notTaken: Identifier = names.value("notTaken")
    // A step that is rejected ends where it began.
    let source: Leaves? = move.branches.first(where: \.isRejected)?.step.leaves

    return Code {
      Code("public enum \(type): ~Copyable, Sendable") {
        cases(for: move.endings)
        if let source {
          Code.doc("No guard held, so nothing happened.")
          "case \(notTaken)(\(states.type(of: source)))"
        }
      }
      Code.gap
      method(for: move, returning: type) { machine, sending in
        source == nil ? sending : "guard \(sending) else { return .\(notTaken)(self) }"
        returning(oneOf: move.endings, from: machine)
      }
    }
  }

  /// `body` is given the expression for the machine, and the one that sends it the event.
  @CodeBuilder private func method(
    for move: Plan.Move, returning type: Identifier,
    @CodeBuilder body: (_ machine: String, _ sending: String) -> Code
  ) -> Code {
    let event: Vocabulary.Signature = blueprint.signature(of: move.cause)
    let machine: String = blueprint.translator(for: move.cause).member("machine")

    blueprint.specLines(of: move.branches)
    if move.branches.contains(where: \.step.isDeferred) {
      Code.doc("It is deferred until a state that does not defer it.")
    }
    Code("public consuming func \(event.name)\(event.parameterList) -> \(type)") {
      if let test = blueprint.boundsTest(of: move.cause) {
        "precondition(\(test), \(Spelling.quoted(expectation(of: move.cause))))"
      }
      body(machine, "\(machine).send(\(event.forwardedCase))")
    }
  }

  private func expectation(of cause: DryStep.Cause) -> String {
    let parameters: [String] = machine.parameters(of: cause).map { "\($0.name.text): \($0.type)" }
    return "The spec says (\(parameters.joined(separator: ", ")))."
  }

  // MARK: Several endings

  @CodeBuilder private func cases(for endings: [Leaves]) -> Code {
    for leaves in endings {
      "case \(states.name(of: leaves))(\(states.type(of: leaves)))"
    }
  }

  @CodeBuilder private func returning(oneOf endings: [Leaves], from machine: String) -> Code {
    let statements: [String] = endings.map { leaves in
      "return \(states.value(of: leaves))(\(states.type(of: leaves))(\(machine)))"
    }
    if endings.count == 1 {
      statements[0]
    } else {
      Code(switching: "switch \(machine).state") {
        for (leaves, statement) in zip(endings, statements) {
          "case \(states.value(of: leaves)): \(statement)"
        }
        if endings.count < blueprint.plan.combinations.count {
          #"default: preconditionFailure("The spec does not lead to \(\#(machine).state).")"#
        }
      }
    }
  }
}
