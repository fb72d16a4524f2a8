import FSMModel

/// Turns the traces of a step into the operations that do the same to a packed configuration.
struct StepTranslator {
  typealias Operation = CompiledSteps.Operation

  /// One way in which a step turned out. It has no ending if nothing took the event.
  typealias Way = (step: Step, ending: Workbench.Ending?)

  /// The operations of one step, so far.
  private struct Script {
    var operations: [Operation] = []
    /// The fields whose values are known, or have been asked for.
    var known: Set<Field>
    /// The questions about regions that have been asked.
    var asked: Set<Int> = []
  }

  var expressions: ExpressionCompiler
  private let packing: Packing
  private let concerns: Concerns
  /// By its region and its answers, each question about active states that has been compiled.
  private var questions: [Field: [[Int?]: Int]] = [:]
  private var questionsOfLooks: [StepTrace.Look: [(field: Field, question: Int)]] = [:]
  private var loads: [Field: Int] = [:]

  private var machine: Machine { packing.machine }

  init(for packing: Packing, concerns: Concerns) {
    self.packing = packing
    expressions = ExpressionCompiler(for: packing)
    self.concerns = concerns
  }

  /// The operations that take each way in turn. There are none if the traces do not explain them.
  ///
  /// - Parameter part: What is the same wherever they are run.
  mutating func script(for traces: [StepTrace], of ways: [Way], knowing part: Agenda.Part?)
    -> [Operation]?
  {
    guard ways.count <= Workbench.mostWays, traces.allSatisfy(\.isComplete) else { return nil }

    var script = Script(known: Set(fields(knownWith: part)))
    if let field = packing.backgroundField { askForValue(of: field, in: &script) }

    for (index, way) in ways.enumerated() {
      if index > 0 { script.operations.append(.beginWay) }
      add(traces[index], of: way, to: &script)
    }
    return script.operations + [.finish]
  }

  private func fields(knownWith part: Agenda.Part?) -> [Field] {
    switch part {
    case .region(let region): packing.regions.lineage(of: region).map { packing.regionFields[$0] }
    case .background: [packing.backgroundField].compactMap(\.self)
    case nil: []
    }
  }

  private mutating func add(_ trace: StepTrace, of way: Way, to script: inout Script) {
    for item in trace.items {
      switch item {
      case .look(let look): add(look, to: &script)
      case .entry(let entry): add(entry, to: &script)
      }
    }
    guard let ending = way.ending else { return }

    for variable in machine.lists {
      let list = Expr(.variable(variable, name: ""), at: machine.name.position)
      let excess: Int = expressions.compile(list, for: .excess(overVariable: variable), in: .init())
      script.operations.append(.test(excess))
    }
    if case .arrived = ending { script.operations += overwrites(for: way.step, tracedAs: trace) }
    script.operations.append(.endWay(ending))
  }

  // MARK: - Questions about states

  // They are all put to the source, whose states stay in the key until the way ends. Where the step
  // has moved a region already, the answer is of no use, and does no harm.

  private mutating func add(_ look: StepTrace.Look, to script: inout Script) {
    if case .targets(let transition) = look {
      for slot in concerns.histories(recalledBy: transition) {
        askForValue(of: packing.historyFields[slot], in: &script)
      }
    }
    guard !script.known.isSuperset(of: packing.regionFields) else { return }

    let all = questionsOfLooks[look] ?? questions(about: concerns.states(of: look))
    questionsOfLooks[look] = all
    ask(all, in: &script)
  }

  private func ask(_ questions: [(field: Field, question: Int)], in script: inout Script) {
    for (field, question) in questions
    where !script.known.contains(field) && script.asked.insert(question).inserted {
      script.operations.append(.branch(question))
    }
  }

  private mutating func askForValue(of field: Field, in script: inout Script) {
    guard script.known.insert(field).inserted else { return }

    let load: Int = loads[field] ?? expressions.loading(field)
    loads[field] = load
    script.operations.append(.branch(load))
  }

  /// For each region that has some of these states, which of them is the innermost active one.
  private mutating func questions(about states: [Int]) -> [(field: Field, question: Int)] {
    packing.regions.innermost(of: states).map { region, answers in
      let field: Field = packing.regionFields[region]
      let question: Int =
        questions[field]?[answers] ?? expressions.recalling(field) { (answers[$0] ?? -1) + 1 }
      questions[field, default: [:]][answers] = question
      return (field, question)
    }
  }

  // MARK: - Data

  private mutating func add(_ entry: StepTrace.Entry, to script: inout Script) {
    let expression: Expr = entry.expression
    ask(questions(about: expression.mentionedStates), in: &script)

    let context = ExpressionCompiler.Context(active: entry.active, arguments: entry.arguments)
    func compiled(for purpose: ExpressionCompiler.Purpose) -> Int {
      expressions.compile(expression, for: purpose, in: context)
    }

    // Which rules fire is part of a step's route.
    if expression.hasVariables, expression.consultsRules {
      script.operations.append(.branch(compiled(for: .firings)))
    }

    switch entry.work {
    case .assign(let variable):
      let code: Int = compiled(for: .storing(inVariable: variable))
      let allowed: ClosedRange<Int> = packing.meanings[variable].codes
      script.operations.append(.assign(code, to: packing.fields[variable], allowed: allowed))
    case _ where !expression.hasVariables, .compute where expression.isAtHand:
      // It comes out the same every time.
      break
    case .test:
      script.operations.append(.test(compiled(for: .truth)))
    case .compute:
      script.operations.append(.compute(compiled(for: .success)))
    case .keep, .pass:
      // What follows takes the value as a constant.
      script.operations.append(.branch(compiled(for: .value)))
    }
  }

  // MARK: - Arriving

  /// Gives the regions, the histories and the background that a way has changed their new values.
  private func overwrites(for step: Step, tracedAs trace: StepTrace) -> [Operation] {
    var target = [UInt64](repeating: 0, count: packing.words)
    packing.pack(step.configuration, into: &target)

    let masks: [UInt64] = fields(changedBy: step, tracedAs: trace).masks(words: packing.words)
    return masks.indices.filter { masks[$0] != 0 }.map { word in
      .overwrite(word: word, mask: masks[word], bits: target[word] & masks[word])
    }
  }

  private func fields(changedBy step: Step, tracedAs trace: StepTrace) -> [Field] {
    var fields: [Field] = [packing.backgroundField].compactMap(\.self)
    for case .look(.exits(inside: let domain)) in trace.items {
      fields += packing.regions.regions(inside: domain).map { packing.regionFields[$0] }
    }

    let exited: [Int] = step.route.stages.flatMap(\.exited)
    return fields + concerns.histories(changedByLeaving: exited).map { packing.historyFields[$0] }
  }
}

extension Packing.Meaning {
  fileprivate var codes: ClosedRange<Int> {
    guard case .number(let range) = self else { return .min ... .max }
    return range
  }
}
