import FSMAnalysis
import FSMLanguage
import FSMModel
import FSMRunner
import Testing

/// Public models that are not part of the project. They are looked for in `../shared/corpus`.
@Suite(.enabled(if: hasCorpus, "the corpus is absent"))
struct CorpusTests {
  func table(_ path: String) -> [[String: String]] {
    let rows = contents("\(corpus)/\(path)").split(whereSeparator: \.isNewline).map {
      $0.split(separator: "\t", omittingEmptySubsequences: false).map(String.init)
    }
    return rows.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(rows[0], $0)) }
  }

  @Test func everySCXMLCaseGivesItsStates() throws {
    let cases = files(in: corpus + "/scxml", ending: ".scxml")
    #expect(cases.count > 50)
    for file in cases {
      let expected = try JSON(parsing: contents(file.dropLast(5) + "json"), file: file)
      let (server, events) = (
        ModelServer([.machine(try load(path: file).machine)]), expected["events"]?.elements ?? []
      )
      let requests =
        [AdapterRequest.start(subject: "")]
        + events.map { .send(FSMSignal($0["event"]!["name"]!.string!)) }
      for (request, states) in zip(
        requests, [expected["initialConfiguration"]] + events.map { $0["nextConfiguration"] })
      {
        guard case .machine(let reply) = server.reply(to: request) else {
          throw Finding(.adapter, file)
        }
        #expect(
          reply.states?.sorted() == states?.elements?.compactMap(\.string).sorted(), "\(file)")
      }
    }
  }

  /// Where a model has more or fewer states and transitions than its diagram has boxes and arrows, and why.
  let differences = [
    "edict_task_dispatch_zh.md": [1, 2], "temporal_schedules.mmd": [1, 1],
    "pytransitions_nested_parallel.mmd": [1, 1],  // An event leads to [*].
    "mermaiddocs_concurrency.mmd": [3, 0], "mermaiddocs_fork_join.mmd": [5, -1],  // Regions are states.
    "statesmith_light.mmd": [0, 1], "fprime_com_queue.puml": [0, 1],  // A description is an internal transition.
    "dataspace_contract_negotiation.puml": [0, 2],  // Two initial arrows are a choice.
    "statesmith_mario_history.puml": [0, -1],  // A history's default is not a transition.
    "petclinic.json": [-5, 0],  // Shared vertices are one state.
  ]

  @Test(arguments: ["dot", "mermaid", "plantuml", "xstate", "graphwalker"])
  func everyModelLoadsAndSurvivesConversion(folder: String) throws {
    let facts = table("\(folder)/FACTS.tsv")
    #expect(facts.count > 5)
    for file in files(in: "\(corpus)/\(folder)")
    where !file.hasSuffix(".tsv") && !file.contains("no_states") {
      let specs = load(path: file)
      let subject = try specs.machine
      #expect(
        try description(of: load(SpecWriter.write(specs.specification)).machine)
          == description(of: subject), "\(file)")
      guard let row = facts.first(where: { file.hasSuffix("/" + $0["file"]!) }) else { continue }
      let counts = [
        subject.states.proper.count - Int(row["states"]!)!,
        subject.transitions.count - Int(row["transitions"]!)!,
      ]
      #expect(counts == differences[row["file"]!] ?? [0, 0], "\(file)")
    }
  }

  @Test func diffGivesEveryVerdictAndLength() throws {
    for row in table("dot/DIFFS.tsv") {
      let machines = try [row["a"]!, row["b"]!].map {
        try load(path: "\(corpus)/dot/\($0)").machine
      }
      #expect(
        BehaviourDiff(machines[0], machines[1], sharedEventsOnly: false).run(limit: 100_000).length
          == Int(row["shortest_length"]!), "\(row)")
    }
  }

  @Test(arguments: ["ubuntu", "windows"])
  func aDiscoveredTCPServerIsTheSameMachine(system: String) throws {
    let (workspace, file) = (try Workspace(), "\(corpus)/dot/tcp_server_\(system).dot")
    let found = try workspace.run(
      "discover", "--adapter", "'\(product("fsmcheck"))' serve '\(file)'")
    try workspace.write("found.fsm", .init(found.output.utf8))
    #expect(try [found.status, workspace.run("diff", file, "found.fsm").status] == [0, 0])
  }

  @Test(arguments: ["activemq", "hbmqtt", "mosquitto"])
  func aHiddenFaultInABrokerGetsAShortPath(broker: String) async throws {
    let specs = load(path: "\(corpus)/dot/mqtt_\(broker).dot")
    var random = SeededRandom(seed: 3)
    for _ in 0..<6 {
      var spec = specs.specification.machines[0]
      let (arrow, other) = (random.below(spec.transitions.count), random.pick(spec.transitions)!)
      if random.below(4) == 0 {
        spec.transitions[arrow].actions = other.actions
      } else {
        spec.transitions[arrow].alternatives = other.alternatives
      }
      let mutant = try #require(Linker(Specification(), diagnostics: Diagnostics()).link(spec))
      let shortest = BehaviourDiff(try specs.machine, mutant, sharedEventsOnly: false).run(
        limit: 100_000
      ).length
      let errors = await specs.check(against: [.machine(mutant)], showsState: false).findings
        .filter(\.isError)
      #expect(errors.map(\.path?.count) == (shortest.map { [$0] } ?? []))
    }
  }
}
