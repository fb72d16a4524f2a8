import FSMAnalysis
import FSMModel

/// Maps a real machine by replay: every event is sent in every state that turns up, each time from a fresh start.
struct Discovery {
  /// What can be seen of a machine at rest.
  struct Sight: Hashable {
    var state: String
    var data: [String: FSMValue]
  }

  struct Observation {
    var from: Int
    var input: Int
    var to: Int
    var reply: MachineReply
  }

  let name: Name
  let inputs: [FSMSignal]
  let sights: Numbering<Sight> = .init()
  private(set) var start: MachineReply = .init()
  private(set) var observations: [Observation] = []
  /// Events that were not to be sent in a state, or that broke it.
  private(set) var excluded: [(event: String, state: String)] = []
  private(set) var findings: [Finding] = []
  private(set) var eventsSent: Int = 0
  private(set) var isComplete: Bool = true
  private let connection: any Connection
  private let subject: String
  /// How each sight was first reached.
  private var paths: [[Observation]] = [[]]
  private var crashSites: Set<String> = []

  init(_ name: Name, _ implementation: Implementation, inputs: [FSMSignal]) {
    (self.name, self.inputs, connection, subject) = (
      name, inputs, implementation.connections[0], implementation.offer.name
    )
  }

  mutating func explore(
    options: CheckOptions, isExcluded: (_ event: String, _ state: String) -> Bool
  )
    async throws(Finding)
  {
    connection.enqueue(.start(subject: subject))
    switch try await connection.receive(isStart: true) {
    case .failure(let breakdown):
      throw Finding(
        breakdown.code, "\(name.text) \(breakdown.sentence("at the start"))", at: name.position,
        path: [])
    case .success(let reply): start = reply.machine
    }
    _ = sights.number(try sight(of: start))
    var (current, hangs): (Int, Int) = (0, 0)
    while current < sights.count {
      guard eventsSent <= options.budget, sights.count <= min(options.maxConfigurations, 50_000),
        hangs < 3
      else {
        return stop(isByLimit: hangs < 3)
      }
      options.progress("\(name.text): \(Spelling.count(sights.count, "state")) discovered")
      var isThere = false
      for input in inputs.indices where hangs < 3 {
        guard !isExcluded(inputs[input].name, sights[current].state) else {
          excluded.append((inputs[input].name, sights[current].state))
          continue
        }
        switch try await send(input, in: current, isThere: isThere) {
        case .failure(let breakdown):
          (isThere, hangs) = (false, hangs + (breakdown.kind == .hung ? 1 : 0))
          note(breakdown, on: input, in: current)
        case .success(let reply):
          let seen = Observation(
            from: current, input: input, to: sights.number(try sight(of: reply)), reply: reply)
          if seen.to == paths.count { paths.append(paths[current] + [seen]) }
          observations.append(seen)
          isThere = reply.accepted == false && seen.to == current
        }
      }
      current += 1
    }
  }

  private mutating func send(_ input: Int, in sight: Int, isThere: Bool) async throws(Finding)
    -> Result<
      MachineReply, Breakdown
    >
  {
    let path: [Observation] = paths[sight]
    if !isThere {
      connection.enqueue(.start(subject: subject))
      for step in path { connection.enqueue(.send(inputs[step.input])) }
    }
    connection.enqueue(.send(inputs[input]))
    for (index, expected) in (isThere ? [] : [start] + path.map(\.reply)).enumerated() {
      guard (try? await connection.receive(isStart: index == 0).get().machine) != expected else {
        continue
      }
      connection.abandon()
      let events: [FSMSignal] = path.prefix(index).map { inputs[$0.input] }
      throw Finding(
        .nondeterminism,
        "\(name.text) gave two different results from a fresh start, after: \(events.spelled)",
        at: name.position, path: events)
    }
    eventsSent += 1 + (isThere ? 0 : path.count)
    return try await connection.receive().map(\.machine)
  }

  private func sight(of reply: MachineReply) throws(Finding) -> Sight {
    guard let states = reply.states, !states.isEmpty, !states.contains("") else {
      throw Finding(
        .adapter,
        "the adapter does not show the state of \(name.cited), so its graph cannot be discovered; write the machine out",
        at: name.position)
    }
    return Sight(state: states.sorted().joined(separator: "+"), data: reply.data ?? [:])
  }

  private mutating func note(_ breakdown: Breakdown, on input: Int, in sight: Int) {
    let event: FSMSignal = inputs[input]
    excluded.append((event.name, sights[sight].state))
    guard crashSites.insert(breakdown.site(on: event.name)).inserted else { return }
    let rows: [ScenarioText.Row] = paths[sight].map {
      ScenarioText.Row(inputs[$0.input].description, "-> " + sights[$0.to].state)
    }
    let table: [String] = ScenarioText.table(
      start: ScenarioText.Row("", sights[0].state),
      rows + [ScenarioText.Row(event.description, breakdown.summary)])
    let message: String =
      "\(name.text) "
      + breakdown.sentence(
        "on \(Spelling.cited(event.description)) in \(Spelling.cited(sights[sight].state))")
    findings.append(
      Finding(
        breakdown.code, message, at: name.position,
        path: paths[sight].map { inputs[$0.input] } + [event],
        detail: table + Finding.quoting(breakdown.log)))
  }

  private mutating func stop(isByLimit: Bool) {
    isComplete = false
    guard isByLimit else { return }
    let variety: [(what: String, count: Int)] =
      [("its state", Set(sights.values.map(\.state)).count)]
      + sights.values.flatMap { $0.data.keys.sorted() }.distinct.map { key in
        (Spelling.cited(key), Set(sights.values.map { $0.data[key] }).count)
      }
    let widest: String = variety.max { $0.count < $1.count }?.what ?? ""
    let message: String =
      "the discovery of \(name.cited) stopped at \(Spelling.count(sights.count, "configuration")): \(widest) keeps growing; "
      + "have the adapter show less, or raise --budget"
    findings.append(Finding(.limit, message, at: name.position))
  }
}
