import FSMAnalysis
import FSMLanguage
import FSMModel
import FSMRunner
import Foundation
import Testing

private let corpusFolder = ProcessInfo.processInfo.environment["FSMCHECK_CORPUS"]

/// Public models that are not part of the project. `FSMCHECK_CORPUS` names their folder.
@Suite(.enabled(if: corpusFolder != nil, "FSMCHECK_CORPUS is not set"))
struct CorpusTests {
  /// How many more states and transitions a model has than its diagram has boxes and arrows.
  private let surpluses: [String: (states: Int, transitions: Int)] = [
    // An event leads to [*].
    "edict_task_dispatch_zh.md": (1, 2),
    "temporal_schedules.mmd": (1, 1),
    "pytransitions_nested_parallel.mmd": (1, 1),
    // Regions are states.
    "mermaiddocs_concurrency.mmd": (3, 0),
    "mermaiddocs_fork_join.mmd": (5, -1),
    // A description is an internal transition.
    "statesmith_light.mmd": (0, 1),
    "fprime_com_queue.puml": (0, 1),
    // Two initial arrows are a choice.
    "dataspace_contract_negotiation.puml": (0, 2),
    // A history's default is not a transition.
    "statesmith_mario_history.puml": (0, -1),
    // A machine with no states has an implicit one.
    "stately_email_no_states.json": (1, 0),
    // Shared vertices are one state.
    "petclinic.json": (-5, 0),
  ]

  private let folder: String

  init() throws {
    folder = try #require(corpusFolder)
  }

  @Test func everySCXMLCaseGivesItsStates() throws {
    let cases = files(in: "\(folder)/scxml", ending: ".scxml")
    #expect(cases.count > 50)

    for file in cases {
      let script = try JSON(parsing: contents(file.dropLast("scxml".count) + "json"), file: file)
      let server = ModelServer([.machine(try load(path: file).machine)])

      let start = server.reply(to: .start(subject: ""))
      #expect(try states(in: start) == names(in: script["initialConfiguration"]), "\(file)")

      for step in script["events"]?.elements ?? [] {
        let event = try #require(step["event"]?["name"]?.string)
        let reply = server.reply(to: .send(Signal(event)))
        #expect(try states(in: reply) == names(in: step["nextConfiguration"]), "\(file)")
      }
    }
  }

  @Test(arguments: ["dot", "mermaid", "plantuml", "xstate", "graphwalker"])
  func everyModelLoadsAndSurvivesConversion(format: String) throws {
    let facts = table("\(format)/FACTS.tsv")
    #expect(facts.count > 5)

    for file in files(in: "\(folder)/\(format)")
    where !file.hasSuffix(".tsv") {
      let specs = load(path: file)
      let model = try specs.machine
      let copy = try load(SpecWriter.write(specs.specification)).machine
      #expect(description(of: copy) == description(of: model), "\(file)")

      for row in facts {
        let name = try #require(row["file"])
        guard file.hasSuffix("/" + name) else { continue }

        let surplus = surpluses[name] ?? (states: 0, transitions: 0)
        let boxes = try #require(row["states"].flatMap { Int($0) })
        let arrows = try #require(row["transitions"].flatMap { Int($0) })
        #expect(model.states.proper.count == boxes + surplus.states, "\(file)")
        #expect(model.transitions.count == arrows + surplus.transitions, "\(file)")
      }
    }
  }

  @Test func diffGivesEveryVerdictAndLength() throws {
    let rows = table("dot/DIFFS.tsv")
    #expect(!rows.isEmpty)

    for row in rows {
      let first = try load(path: "\(folder)/dot/" + #require(row["a"])).machine
      let second = try load(path: "\(folder)/dot/" + #require(row["b"])).machine
      let length = try #require(row["shortest_length"])
      #expect(shortestDifference(first, second) == Int(length), "\(row)")
    }
  }

  @Test(arguments: ["ubuntu", "windows"])
  func aDiscoveredTCPServerIsTheSameMachine(system: String) throws {
    let workspace = try Workspace()
    let file = "\(folder)/dot/tcp_server_\(system).dot"
    let adapter = "'\(product("fsmcheck"))' serve '\(file)'"

    let found = try workspace.run("discover", "--adapter", adapter)
    #expect(found.status == 0)

    try workspace.write("found.fsm", Data(found.output.utf8))
    #expect(try workspace.run("diff", file, "found.fsm").status == 0)
  }

  @Test(arguments: ["activemq", "hbmqtt", "mosquitto"])
  func aHiddenFaultInABrokerGetsAShortPath(broker: String) async throws {
    let specs = load(path: "\(folder)/dot/mqtt_\(broker).dot")
    var random = SeededRandom(seed: 3)

    for _ in 0..<6 {
      let mutant = try mutant(of: specs.specification.machines[0], using: &random)
      let shortest = shortestDifference(try specs.machine, mutant)
      let result = await specs.check(against: [.machine(mutant)], showsState: false)
      let lengths = result.findings.filter(\.isError).map(\.path?.count)
      #expect(lengths == (shortest.map { [$0] } ?? []))
    }
  }

  /// The machine with the actions or the target of one transition taken from another.
  private func mutant(of original: MachineSpec, using random: inout SeededRandom) throws -> Machine
  {
    var spec = original
    let changed = random.below(spec.transitions.count)
    let picked = random.pick(spec.transitions)
    let other = try #require(picked)
    if random.below(4) == 0 {
      spec.transitions[changed].actions = other.actions
    } else {
      spec.transitions[changed].alternatives = other.alternatives
    }
    return try #require(Linker(Specification(), diagnostics: Diagnostics()).link(spec))
  }

  private func shortestDifference(_ first: Machine, _ second: Machine) -> Int? {
    BehaviourDiff(first, second, sharedEventsOnly: false).run(limit: 100_000).length
  }

  /// The rows of a file of tab-separated values, each by the headings of its columns.
  private func table(_ path: String) -> [[String: String]] {
    let rows = contents("\(folder)/\(path)").split(whereSeparator: \.isNewline).map { line in
      line.split(separator: "\t", omittingEmptySubsequences: false).map(String.init)
    }
    return rows.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(rows[0], $0)) }
  }

  private func states(in reply: AdapterReply) throws -> [String]? {
    guard case .machine(let reply) = reply else {
      throw Finding(.adapter, "expected a machine's reply, but got \(reply)")
    }
    return reply.states?.sorted()
  }

  private func names(in list: JSON?) -> [String]? {
    list?.elements?.compactMap(\.string).sorted()
  }
}
