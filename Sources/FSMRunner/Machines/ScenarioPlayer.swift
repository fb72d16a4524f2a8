import FSMAnalysis
import FSMCheck
import FSMModel

/// Plays one scenario on a walker: on the model alone, or on the model and the implementation together.
struct ScenarioPlayer {
  enum Stop: Error {
    /// The scenario itself does not hold, or cannot be played.
    case finding(Finding)
    /// The implementation parted from the model.
    case failure(Serialized<Failure>)
  }

  private static let searchLimit: Int = 300_000

  let scenario: Scenario
  let graph: StateGraph
  let oracle: Oracle
  let walker: Walker

  private var machine: Machine { oracle.machine }

  func play() async throws(Finding) -> Stop? {
    do {
      if let fault = oracle.starts.compactMap(\.step.fault).first {
        throw stop("the machine cannot start: \(fault.message)", at: scenario.name.position)
      }
      if let failure = try await walker.start() { return .failure(Serialized(failure)) }
      for (step, position) in scenario.steps { try await play(step, at: position) }
      return nil
    } catch let stop as Stop {
      return stop
    } catch {
      throw Finding(error)
    }
  }

  private func play(_ step: Scenario.Step, at position: SourcePosition) async throws {
    switch step {
    case .send(let event, let states, let outputs):
      try await send(oracle.inputs.number(event), at: position)
      if !walker.narrow(to: { move in states.allSatisfy { isActive($0, move) } }) {
        let wanted: String = machine.describe(states)
        throw stop(
          "\(Spelling.cited(event.description)) led to \(here), not \(Spelling.cited(wanted))",
          at: position,
          remark: "expected \(wanted)")
      }
      guard let outputs else { return }
      // A model with no outputs has none compared, but the scenario can still say that there are none.
      let seen: [FSMSignal]? = machine.hasOutputs ? nil : walker.lastReply?.outputs
      if !walker.narrow(to: { outputs.describe(seen ?? $0.step.outputs) }) {
        let emitted: String = (seen ?? walker.moves.last?.step.outputs ?? []).spelled
        throw stop(
          "\(Spelling.cited(event.description)) emitted \(emitted), not \(outputs.spelled)",
          at: position,
          remark: "expected emit \(outputs.spelled)")
      }
    case .reject(let event):
      let input: Int = oracle.inputs.number(event)
      if walker.options(input).allSatisfy({ !$0.isHandled && $0.policy == .unspecified }) { return }
      let source: String = here
      try await advance(input, at: position)
      guard walker.narrow(to: { !$0.isHandled }) else {
        throw stop(
          "\(Spelling.cited(event.description)) was taken in \(source), not rejected", at: position,
          remark: "expected rejected")
      }
    case .walk(let states): try await walk(states[...], at: position)
    case .reach(let state): try await reach(state, at: position)
    case .expect(let test):
      guard !walker.narrow(to: { (try? machine.holds(test, in: $0.step.configuration)) == true })
      else { return }
      let now: String = walker.moves.last.map { machine.describe($0.step.configuration) } ?? ""
      throw stop(
        "\(Spelling.cited(test.description)) is not true in \(Spelling.cited(now))", at: position,
        remark: "expected \(test)")
    case .evaluate: throw stop("a machine takes events, not inputs", at: position)
    }
  }

  private func send(_ input: Int, at position: SourcePosition) async throws {
    let (event, source): (String, String) = (Spelling.cited(oracle.inputs[input].description), here)
    guard walker.options(input).contains(where: { $0.isHandled || $0.step.fault != nil }) else {
      let others: [String] = walker.configurations.flatMap(oracle.handledInputs).map {
        oracle.inputs[$0].name
      }.distinct
      let hint: String =
        others.isEmpty ? "" : "; it takes " + others.prefix(8).joined(separator: ", ")
      throw stop("no transition takes \(event) in \(source)\(hint)", at: position, pending: input)
    }
    try await advance(input, at: position)
    guard walker.narrow(to: \.isHandled) else {
      throw stop(
        "\(event) was not taken in \(source)", at: position, remark: "expected it to be taken")
    }
  }

  private func advance(_ input: Int, at position: SourcePosition) async throws {
    if let fault = walker.options(input).compactMap(\.step.fault).first {
      throw stop(fault.message, at: position, pending: input)
    }
    if let failure = try await walker.send(input) { throw Stop.failure(Serialized(failure)) }
  }

  private func walk(_ states: ArraySlice<Int>, at position: SourcePosition) async throws {
    var rest: ArraySlice<Int> = states
    while let state = rest.popFirst() {
      let entering: [Move] = walker.configurations.flatMap { source in
        oracle.handledInputs(in: source).flatMap { oracle.moves(from: source, on: $0) }
      }
      .filter { $0.isSendable && $0.step.route.entered.contains(state) }
      let ways: [Int] = entering.compactMap { $0.step.route.transitions.first }.map {
        machine.transitions[$0].alternatives.lowerBound
      }.distinct
      guard ways.count == 1 else {
        let events: String = entering.map { oracle.inputs[$0.input].name }.distinct.prefix(8)
          .joined(separator: ", ")
        let cause: String =
          ways.isEmpty ? "no transition leads" : "\(ways.count) transitions (\(events)) lead"
        throw stop(
          "\(cause) from \(here) to \(cited(state))" + (ways.isEmpty ? "" : "; name the event"),
          at: position)
      }
      // States that the same event passes through need no event of their own.
      var wanted: [Int] = [state]
      while let next = rest.first,
        entering.contains(where: {
          !isActive(wanted[wanted.count - 1], $0) && $0.enters(wanted + [next])
        })
      {
        wanted.append(rest.removeFirst())
      }
      try await send((entering.first { $0.enters(wanted) } ?? entering[0]).input, at: position)
      guard walker.narrow(to: { $0.enters(wanted) }) else {
        throw stop(
          "that led to \(here), not \(cited(state))", at: position,
          remark: "expected \(machine.states.name(of: state))"
        )
      }
    }
  }

  private func reach(_ state: Int, at position: SourcePosition) async throws {
    var plan: ArraySlice<Move> = []
    for _ in 0..<1000 {
      if walker.narrow(to: { isActive(state, $0) }) { return }
      plan = try shortestWay(to: state, at: position)[...]
      // An implementation that chooses another way has to be planned for again.
      while let move = plan.popFirst() {
        try await advance(move.input, at: position)
        guard walker.narrow(to: { $0.to == move.to && $0.step.route == move.step.route }) else {
          break
        }
        if plan.isEmpty { return }
      }
    }
    throw stop("the implementation kept choosing ways that avoid \(cited(state))", at: position)
  }

  private func shortestWay(to state: Int, at position: SourcePosition) throws -> [Move] {
    let (moves, gaveUp): ([Move]?, Bool) =
      graph.isComplete && graph.firstEntered[state] == nil
      ? (nil, false)
      : oracle.search(from: walker.configurations, limit: Self.searchLimit) {
        $0.step.route.entered.contains(state)
      }
    if let moves { return moves }
    guard gaveUp else {
      throw stop("there is no way from \(here) to \(cited(state))", at: position)
    }
    let message: String =
      "no way to \(cited(state)) was found among \(Spelling.count(Self.searchLimit, "configuration")); spell out the events"
    throw Stop.finding(Finding(.limit, message, at: position))
  }

  private func isActive(_ state: Int, _ move: Move) -> Bool {
    machine.isActive(state, in: move.step.configuration)
  }
  private func cited(_ state: Int) -> String { Spelling.cited(machine.states.name(of: state)) }
  private var here: String {
    Spelling.cited(walker.moves.last?.names.joined(separator: ", ") ?? "")
  }

  private func stop(
    _ cause: String, at position: SourcePosition, remark: String = "", pending: Int? = nil
  ) -> Stop {
    let moves: [Move] = walker.moves
    var rows: [ScenarioText.Row] =
      moves.map(oracle.row)
      + (pending.map { [ScenarioText.Row(oracle.inputs[$0].description, "not taken")] } ?? [])
    if !rows.isEmpty { rows[rows.count - 1].remark = remark }
    let path: [Int] = moves.dropFirst().map(\.input) + (pending.map { [$0] } ?? [])
    return .finding(
      Finding(
        .scenario, "scenario \(Spelling.quoted(scenario.name.text)): \(cause)", at: position,
        path: path.map { oracle.inputs[$0] },
        detail: rows.first.map { ScenarioText.table(start: $0, Array(rows.dropFirst())) } ?? []))
  }
}

extension Oracle {
  func row(_ move: Move) -> ScenarioText.Row {
    ScenarioText.Row(
      move.input < 0 ? "" : inputs[move.input].description,
      machine.summary(of: move.step, isStart: move.from < 0))
  }
}

extension Move {
  /// Whether it enters these states, in this order.
  fileprivate func enters(_ states: [Int]) -> Bool {
    step.route.entered.reduce(states[...]) { $0.first == $1 ? $0.dropFirst() : $0 }.isEmpty
  }
}
