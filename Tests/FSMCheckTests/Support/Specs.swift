import FSMAnalysis
import FSMCheck
import FSMGraphviz
import FSMLanguage
import FSMModel
import FSMRunner
import Foundation
import Testing

private let graphvizLock = NSLock()

func load(path: String) -> SpecSet {
  SpecSet(
    paths: [path],
    loader: SpecLoader { text, file in
      try graphvizLock.withLock { try Graphviz.read(dot: text, file: file) }
    })
}

func load(_ text: String, as name: String = "spec.fsm") throws -> SpecSet {
  let workspace = try Workspace([name: text])
  return withExtendedLifetime(workspace) { load(path: workspace.path + "/" + name) }
}

extension CheckOptions {
  /// Leaves out the long tests, which have tests of their own.
  static var shallow: CheckOptions {
    var options = CheckOptions()
    options.walkEvents = 300
    options.repetitions = 0
    options.freshProcesses = 0
    return options
  }
}

extension SpecSet {
  var machine: Machine {
    get throws {
      try #require(isValid, "\(findings.map(\.message))")
      return try #require(
        subjects.lazy.compactMap {
          if case .machine(let machine) = $0.model { machine } else { nil }
        }.first)
    }
  }

  /// Checks the specs alone, or against a stand-in that plays other models.
  func check(
    against models: [SubjectModel]? = nil, showsState: Bool = true,
    _ change: (inout CheckOptions) -> Void = { _ in }
  ) async -> RunResult {
    var options = CheckOptions.shallow
    options.isModelOnly = models == nil
    change(&options)

    guard let models else { return await CheckRun(self, source: .none, options: options).run() }
    let connection = InProcessConnection(ModelServer(models, showsState: showsState))
    return await CheckRun(self, source: .live([connection]), options: options).run()
  }

  func check(_ adapter: any FSMAdapter) async -> RunResult {
    await CheckRun.inProcess([adapter], self, options: CheckOptions())
  }
}

func machine(_ text: String) throws -> Machine {
  let diagnostics = Diagnostics()
  let specification = SpecReader.read(text, file: "spec.fsm", diagnostics: diagnostics)
  let linked = specification.machines.first.flatMap(
    Linker(specification, diagnostics: diagnostics).link)
  try #require(diagnostics.errorCount == 0, "\(diagnostics.findings.map(\.message))\n\(text)")
  return try #require(linked)
}

extension Machine {
  var graph: StateGraph {
    StateGraph(exploring: self, alphabet: Alphabet(self), keepsAllEdges: true)
  }

  /// The start and each step of a path, taking the first way each time.
  func play(_ events: [Signal]) -> [Step] {
    events.reduce([starts()[0]]) { $0 + [steps(from: $0[$0.count - 1].configuration, on: $1)[0]] }
  }

  /// Where each event leads, with what it emits.
  func trace(_ events: String) -> [String] {
    let steps = play(events.split(separator: " ").map { Signal(String($0)) })
    return zip(steps, [nil] + steps.map(\.configuration)).map { summary(of: $0, from: $1) }
  }

  /// What a step from the initial configuration did.
  func summary(ofFirst step: Step) -> String {
    summary(of: step, from: starts()[0].configuration)
  }
}

extension RunResult {
  var codes: [String] { findings.map(\.code.rawValue) }
}
