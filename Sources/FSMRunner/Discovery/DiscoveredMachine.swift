import FSMAnalysis
import FSMLanguage
import FSMModel

/// A machine whose model comes from its implementation.
package struct DiscoveredMachine {
  package let spec: MachineSpec
  package let findings: [Finding]
  package let isComplete: Bool
  let inputs: [FSMSignal]
  let eventsSent: Int

  package var text: String { SpecWriter.write(Specification(machines: [spec])) }

  /// Discovers a machine, then checks with random walks that what can be seen of it does determine what it does.
  package static func verified(
    _ offer: SubjectOffer, on connections: [any Connection], options: CheckOptions
  )
    async throws(Finding)
    -> (machine: DiscoveredMachine, findings: [Finding])
  {
    let subject = SpecSubject(name: Name(offer.name, at: SourcePosition(file: "")))
    let implementation = Implementation(offer: offer, connections: connections)
    let found = try await DiscoveredMachine(subject, implementation, options: options)
    let diagnostics = Diagnostics()
    guard let machine = Linker(Specification(), diagnostics: diagnostics).link(found.spec) else {
      throw diagnostics.findings[0]
    }
    var findings: [Finding] = found.findings
    if found.isComplete {
      let check = MachineCheck(
        machine, scenarios: [], offered: nil, inputs: found.inputs, options: options)
      try await check.test(implementation, scenarios: [], generates: true)
      findings += check.result.evidence.findings.map(explained)
    }
    for index in findings.indices { findings[index].position = nil }
    return (found, findings)
  }

  init(_ subject: SpecSubject, _ implementation: Implementation, options: CheckOptions)
    async throws(Finding)
  {
    guard let offered = implementation.offer.events else {
      throw Finding(
        .adapter,
        "the adapter does not list the events of \(subject.name.cited), so its graph cannot be discovered",
        at: subject.name.position)
    }
    let steps: [ScenarioSpec.Step] = subject.writtenScenarios.flatMap { $0.steps.map(\.step) }
    let names: Set<String> = Set(offered.map(\.name))
    inputs =
      (offered
      + steps.compactMap(\.event).filter { names.contains($0.name) && !$0.arguments.isEmpty })
      .distinct
    let exceptions: [UnhandledException] = subject.declaration?.exceptions ?? []
    if let stray = exceptions.flatMap(\.events).first(where: { !names.contains($0.text) }) {
      throw .unknown("event", stray, among: names)
    }
    var discovery = Discovery(subject.name, implementation, inputs: inputs)
    try await discovery.explore(options: options) { event, state in
      exceptions.contains {
        $0.events.contains { $0.text == event }
          && ($0.states.isEmpty || $0.states.contains { $0.path.joined(separator: ".") == state })
      }
    }
    let requirements: [Requirement<StateReference>] = subject.declaration?.requirements ?? []
    spec = try DiscoveredSpec(
      discovery, declaration: subject.declaration,
      mentioned: requirements.flatMap {
        if case .always(let test) = $0.form { test.states } else { $0.states }
      }
        + steps.flatMap(\.states)
    ).spec
    (findings, isComplete, eventsSent) = (
      discovery.findings, discovery.isComplete, discovery.eventsSent
    )
  }

  /// A machine cannot disagree with what was seen of it unless something that is not seen matters.
  static func explained(_ finding: Finding) -> Finding {
    guard finding.code == .mismatch else { return finding }
    var result: Finding = finding
    result.code = .nondeterminism
    result.message =
      "the visible state does not determine behaviour: "
      + finding.message.replacing("the spec says", with: "by a shorter path it was").replacing(
        "the spec has no transition for it there", with: "by a shorter path it was not taken")
    result.detail =
      finding.detail.prefix { !$0.isEmpty } + [
        "", "Have the adapter show, as data, whatever else the machine remembers.",
      ]
    return result
  }
}

extension Expr {
  fileprivate var states: [StateReference] {
    parts.compactMap { if case .isIn(let state) = $0.form { state } else { nil } }
  }
}

extension ScenarioSpec.Step {
  fileprivate var event: FSMSignal? {
    var evaluator = Evaluator()
    return switch self {
    case .send(let template, _, _), .reject(let template): try? evaluator.signal(template)
    default: nil
    }
  }

  fileprivate var states: [StateReference] {
    switch self {
    case .send(_, let states, _), .walk(let states): states
    case .reach(let state): [state]
    case .expect(let test): test.states
    default: []
    }
  }
}
