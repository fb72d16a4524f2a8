import FSMModel

/// Tests that every faulty implementation fails, provided that it is deterministic, really starts afresh, and has
/// no more than `bound` states.
package struct CompleteSuite {
  package static let defaultLimit: Int = 20_000_000

  /// Each test as inputs of the graph.
  package let tests: [[Int]]
  package let bound: Int
  /// Set where the model has states that look alike, and allowing for each of them too would have been enormous.
  package let shortfall: String?

  /// With no `aspects`, the suite relies on outputs alone wherever they tell apart all that acceptance would.
  package init(
    _ graph: StateGraph, extraStates: Int, seeing aspects: Aspects?, limit: Int = defaultLimit
  )
    throws(Finding)
  {
    func refusal(_ code: Finding.Code, _ cause: String) -> Finding {
      let name: Name = graph.machine.name
      return Finding(
        code,
        "no complete suite for \(name.cited) with \(Spelling.count(extraStates, "extra state")): \(cause)",
        at: name.position, subject: name.text)
    }
    guard graph.isDeterministic, !graph.starts.isEmpty else {
      throw refusal(
        .unsupported, "the model must be deterministic, with no 'or', 'maybe' or overlap")
    }
    let size = Double(graph.count) * Double(max(1, graph.inputs.count))
    guard graph.mapped == graph.count, graph.count <= 3000, size * Double(graph.count) < 2e8 else {
      throw refusal(
        .tooLarge,
        "with \(Spelling.count(graph.count, "configuration")) it would be over \(Self.rounded(size * 10)) events"
      )
    }
    var table = BehaviourTable(graph, seeing: aspects ?? [.outputs, .acceptance])
    if aspects == nil, case let plain = BehaviourTable(graph, seeing: .outputs),
      plain.count == table.count
    {
      table = plain
    }
    let separators = Separators(table)
    var estimate: Double = 0
    for bound in [graph.count + extraStates, table.count + extraStates].distinct {
      var builder = SuiteBuilder(table, separators, bound: bound, limit: limit)
      estimate = builder.estimate
      guard estimate <= Double(limit), estimate * Double(table.count) < 4e9 else { continue }
      guard let built = builder.build() else {
        estimate = max(estimate, Double(limit))
        continue
      }
      (tests, self.bound) = (built, bound)
      shortfall =
        bound == graph.count + extraStates
        ? nil
        : "only \(table.count) of the \(graph.count) configurations of \(graph.machine.name.cited) can be told apart from outside, "
          + "so the suite is complete for implementations of up to \(Spelling.count(bound, "state"))"
      return
    }
    throw refusal(.tooLarge, "it would be about \(Self.rounded(estimate)) events or more")
  }

  private static func rounded(_ number: Double) -> String {
    var (digits, zeros): (Double, Int) = (min(number, 1e300), 0)
    while digits >= 100 { (digits, zeros) = (digits / 10, zeros + 1) }
    return zeros > 12
      ? "10^\(zeros + 1)"
      : Spelling.grouped((0..<zeros).reduce(Int(digits)) { value, _ in value * 10 })
  }
}
