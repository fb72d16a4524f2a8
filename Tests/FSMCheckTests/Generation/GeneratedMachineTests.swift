import FSMAnalysis
import FSMGeneration
import FSMModel
import FSMRunner
import Foundation
import Testing

/// Checks the generated code with fsmcheck, against the specs that it was generated from.
struct GeneratedMachineTests {
  /// The first random statecharts that have no fault of their own and are quick to search, by their files' names.
  static func statecharts(count: Int) throws -> [String: String] {
    var specs: [String: String] = [:]
    var seeds = (0...).makeIterator()
    while specs.count < count, let seed = seeds.next() {
      let text = RandomMachine.statechart(named: "Random\(seed)", seed: seed)
      let machine = try machine(text)
      let graph = StateGraph(exploring: machine, alphabet: Alphabet(machine), limit: 1000)
      if graph.isComplete, graph.obstacles.isEmpty, graph.count >= 10 {
        specs["specs/random-\(seed).fsm"] = text
      }
    }
    return specs
  }

  /// The examples that have a model. The host takes one event at a time, so scenarios that send two
  /// together are left out.
  static var examples: [String: String] {
    let paths =
      files(in: projectRoot + "/specs") + files(in: fixtures + "/TypedStates", ending: ".fsm")
      + files(in: projectRoot + "/Tests/Downstream/Sources/AccountApp", ending: ".fsm")

    var specs: [String: String] = [:]
    for path in paths where !contents(path).contains("from implementation") {
      let name = "specs/" + URL(fileURLWithPath: path).lastPathComponent
      specs[name] = contents(path).replacing(#/scenario [^}]* & [^}]*\}/#, with: "")
    }
    return specs
  }

  static let lamp = """
    machine Lamp {
      initial off
      state off, on
      var presses: 0...2 = 0
      off -> on on press if presses < 2 do presses += 1
      on -> off on press
      off -> self on rest do presses = 0
    }
    """

  @Test func examplesAndRandomStatechartsPassTheirOwnSpecs() throws {
    let random = try Self.statecharts(count: 50)
    let workspace = try Workspace(Self.examples.merging(random) { $1 })
    let specs = load(path: workspace.path + "/specs")
    try #require(specs.isValid, "\(specs.findings.map(\.message))")

    var host = GeneratedHost(in: workspace)
    var generated: [String] = []
    var refused: [String] = []
    let inner = specs.subjects.flatMap(\.parts)
    for case .machine(let machine) in specs.subjects.compactMap(\.model) {
      let name = machine.name.text
      guard !inner.contains(name), !name.hasSuffix("Inner") else { continue }

      if let source = specs.swiftSource(of: name).text {
        try host.add(machine, generatedAs: source)
        generated.append(name)
      } else {
        refused.append(name)
      }
    }
    #expect(refused == [])

    // A twin with a wrong guard shows that this check can fail.
    let lamp = try load(Self.lamp)
    let wrong = try #require(lamp.swiftSource().text).replacing("presses < 2", with: "presses < 1")
    try host.add(lamp.machine, generatedAs: wrong)
    try workspace.write("lamp.fsm", Data(Self.lamp.utf8))
    let adapter = try host.build()

    let others = specs.subjects.map(\.name.text).filter { !generated.contains($0) }
    let settings = #"{"withoutAdapter": \#(others), "budget": 800}"#
    try workspace.write("specs/fsmcheck.json", Data(settings.utf8))
    let outcome = try workspace.run("specs", "--adapter", adapter, "--out=reports")
    let live = outcome.subjects.filter { $0["mode"]?.string == "live" }
    #expect(outcome.status == 0, "\(outcome.firstError?["message"]?.string ?? outcome.errors)")
    #expect(live.compactMap { $0["name"]?.string }.sorted() == generated.sorted())
    #expect(generated.count { $0.hasPrefix("Random") } == 50)

    let twin = try workspace.run("lamp.fsm", "--adapter", adapter)
    #expect(twin.codes == ["mismatch"])
    #expect(twin.path == ["press", "press", "press"])
  }
}
