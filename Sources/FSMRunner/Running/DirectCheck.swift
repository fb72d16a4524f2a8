import FSMCheck
import FSMModel

/// A check that a test spells out in Swift, with no spec.
package struct DirectCheck {
  package enum Goal<State> {
    case reaches(State)
    case rejectsLast
  }

  package private(set) var failure: String?
  private let subject: String
  private let kind: SubjectKind
  private var exchanges: [(AdapterRequest, AdapterReply)] = []

  package init<Adapter: MachineAdapter>(
    _ adapter: Adapter, path: [Adapter.Event], _ goal: Goal<Adapter.State>,
    recordsIn folder: String?
  ) async {
    var walk = DirectCheck(subject: adapter.name, kind: .machine)
    let session: MachineSession<Adapter> = await MachineSession(adapter)
    // On the adapter's actor, where a conformance to `Equatable` that is isolated to it can be found.
    await run(on: session.isolation) {
      var rows: [ScenarioText.Row] = []
      do {
        walk.failure = try await walk.follow(
          path, to: goal, adapter, session, Journal(subject: adapter.name, folder: folder), &rows)
      } catch {
        walk.failure = (error as? Finding)?.message ?? "\(adapter.name) threw: \(error)"
      }
      await session.finish()
      guard let cause = walk.failure, let start = rows.first else { return }
      walk.failure =
        ([cause, ""] + ScenarioText.table(start: start, Array(rows.dropFirst())).map { "  " + $0 })
        .joined(
          separator: "\n")
    }
    self = walk
  }

  package init(
    _ adapter: some RuleAdapter, inputs: [String: Any?], outcomes: [Any], grades: [String: Double]?,
    recordsIn folder: String?
  ) async {
    self.init(subject: adapter.name, kind: .rules)
    let values: [String: FSMValue] = inputs.mapValues(Reflection.value)
    let request: AdapterRequest = .evaluate(subject: subject, inputs: values)
    let connection = InProcessConnection(
      AdapterServer([adapter]), journal: try? Journal(subject: subject, folder: folder))
    connection.enqueue(request)
    let answer: AdapterReply = await connection.nextReply()
    let wanted = RuleResult(outcomes: outcomes.map(Reflection.signal), grades: grades ?? [:])
    switch answer {
    case .rules(let reply):
      exchanges = [(request, answer)]
      guard !RuleDifference(wanted, reply).isEmpty || grades != nil && reply.grades == nil else {
        return
      }
      failure =
        "\(subject) gave \(RuleResult(reply).spelled) for \(Spelling.arguments(values)), not \(wanted.spelled)"
    case .error(let message), .unusable(let message):
      failure = "\(subject) failed for \(Spelling.arguments(values)): \(message)"
    case .machine, .subjects: failure = "\(subject) gave no outcomes"
    }
  }

  private init(subject: String, kind: SubjectKind) { (self.subject, self.kind) = (subject, kind) }

  package func record(test: String) -> RunRecord {
    RunRecord(
      subject: subject, kind: kind, test: test,
      failure: failure.map { String($0.prefix { $0 != "\n" }) },
      exchanges: exchanges)
  }

  /// What went wrong, if anything did.
  private mutating func follow<Adapter: MachineAdapter>(
    _ path: [Adapter.Event], to goal: Goal<Adapter.State>, _ adapter: Adapter,
    _ session: MachineSession<Adapter>,
    _ journal: Journal,
    _ rows: inout [ScenarioText.Row]
  ) async throws -> String? {
    defer { journal.didReturn() }
    journal.willSend(.start(subject: subject))
    var seen: MachineReply = try await session.start()
    exchanges.append((.start(subject: subject), .machine(seen)))
    rows.append(ScenarioText.Row("", seen.stateText))
    for (index, event) in path.enumerated() {
      let signal: FSMSignal = await adapter.signal(for: event)
      let (before, earlier): (MachineReply, Adapter.State?) = (seen, session.state)
      let occasion = "\(Spelling.cited(signal.description)) in \(Spelling.cited(before.stateText))"
      rows.append(ScenarioText.Row(signal.description, "threw"))
      journal.willSend(.send(signal))
      seen = try await session.send(event: event)
      exchanges.append((.send(signal), .machine(seen)))
      rows[index + 1].result = seen.accepted == false ? "rejected" : "-> " + seen.stateText
      guard case .rejectsLast = goal, index == path.count - 1 else {
        if seen.accepted == false { return "\(subject) rejected \(occasion)" }
        continue
      }
      rows[index + 1].remark = "expected rejected"
      if seen.accepted == true { return "\(subject) accepted \(occasion), which it should reject" }
      if seen.states != before.states || seen.data != before.data
        || Self.areEqual(earlier, session.state) == false
      {
        return "\(subject) changed on \(occasion), which it should reject"
      }
      if let outputs = seen.outputs, !outputs.isEmpty {
        return "\(subject) emitted \(outputs.spelled) on \(occasion), which it should reject"
      }
      return seen == MachineReply()
        ? "the adapter shows nothing of \(subject), so there is no telling whether it rejected \(occasion)"
        : nil
    }
    guard case .reaches(let wanted) = goal else { return nil }
    let names: [String] = await adapter.names(of: wanted)
    guard let actual = session.state else {
      return "the adapter does not show the state of \(subject)"
    }
    guard !(Self.areEqual(actual, wanted) ?? (seen.states?.sorted() == names.sorted())) else {
      return nil
    }
    let (got, expected): (String, String) =
      seen.states == names
      ? ("\(actual)", "\(wanted)") : (seen.stateText, names.joined(separator: ", "))
    rows[rows.count - 1].remark = "expected \(expected)"
    return "\(subject) reached \(Spelling.cited(got)), not \(Spelling.cited(expected))"
  }

  /// `==`, where the values have it.
  private static func areEqual<State>(_ left: State?, _ right: State?) -> Bool? {
    func compare<Value: Equatable>(_ value: Value) -> Bool { (right as? Value) == value }
    guard let left, let comparable = left as? any Equatable else { return nil }
    return compare(comparable)
  }
}

extension MachineReply {
  fileprivate var stateText: String { states?.joined(separator: ", ") ?? "(not shown)" }
}
