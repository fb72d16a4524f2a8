import FSMModel
import FSMRunner

extension Diagram {
  /// Machines with more states than this get a close-up of each failure.
  private static let largeMachine: Int = 25

  /// A model by itself, with nothing run.
  package init(_ model: SubjectModel) {
    var subject = SubjectResult(name: model.name, kind: model.kind, model: model)
    subject.coverage = Coverage(of: subject)
    self = Self.drawing(subject, look: { _ in .plain }, numbering: nil)
    let counts: [String] =
      (subject.machine.map { [Spelling.count($0.states.proper.count, "state")] } ?? []) + [
        Spelling.count(subject.coverage.items.count, subject.itemNoun)
      ]
    subtitles = [counts.joined(separator: ", ") + "; " + subject.modePhrase]
  }

  /// A subject with its coverage. The path of its first failure is numbered.
  package init(_ subject: SubjectResult, verdict: Verdict, failure: Int = 0) {
    let numbered: Disagreement? = subject.evidence.disagreements.filter { !$0.path.isEmpty }
      .dropFirst(failure).first
    self = Self.drawing(subject, look: { .of($0.standing) }, numbering: numbered)
    title = "\(subject.name.text): \(verdict.rawValue) (\(subject.modePhrase))"
    subtitles =
      subject.model == nil
      ? [subject.scenariosPhrase]
      : [subject.coveragePhrase] + (subject.kind == .machine ? [subject.statesPhrase] : [])
    if numbered != nil {
      subtitles.append("(1), (2), … number the events that lead to the failure")
    }
    legend = [.covered, .generated, .uncovered, .failed, .unexpected]
  }

  /// For a large machine, each failure's path with the transitions round its end.
  package static func closeUps(of subject: SubjectResult, verdict: Verdict) -> [Diagram] {
    guard let machine = subject.machine, machine.states.count > largeMachine else { return [] }
    return subject.evidence.disagreements.filter { !$0.path.isEmpty }.prefix(10).enumerated().map {
      number, failure in
      let whole = Diagram(subject, verdict: verdict, failure: number)
      let path: Set<String> = Set(failure.path.suffix(12).joined().map { "i\($0)" })
      let centres: Set<Int> = Set(
        failure.failed.map { machine.transitions[$0].source } + failure.failedStates
          + failure.strays.map(\.from))
      let near: [Int] = whole.edges.indices.filter { centres.contains(whole.edges[$0].from) }
      let essential: [Int] = whole.edges.indices.filter {
        whole.edges[$0].from == 0 && failure.path.count <= 12
          || whole.edges[$0].key.map(path.contains) == true
      }
      var part: Diagram = whole.keeping(
        edges: (essential + near.filter { whole.edges[$0].look == .unexpected } + near.prefix(20))
          .distinct.sorted())
      part.title = "\(subject.name.text): round failure \(number + 1)"
      return part
    }
  }

  private static func drawing(
    _ subject: SubjectResult, look: (Coverage.Mark) -> Look, numbering: Disagreement?
  )
    -> Diagram
  {
    if let rules = subject.rules { return Diagram(rules, of: subject, look: look) }
    guard let machine = subject.machine else { return Diagram(title: subject.name.text) }
    var drawing = MachineDiagram(machine, title: subject.name.text)
    for state in machine.states.proper {
      let mark: Coverage.Mark = subject.coverage.states[state]
      drawing.diagram.nodes[state].look = look(mark)
      drawing.diagram.nodes[state].lines[0] += mark.tally
      drawing.diagram.nodes[state].tooltip += mark.notes.map { "\n" + $0 }.joined()
    }
    let path: [[Int]] = numbering?.path ?? []
    let numbers: [Int: [(Int, Int)]] = Dictionary(
      grouping: path.enumerated().flatMap { step, taken in taken.map { ($0, step + 1) } }, by: \.0)
    for (index, mark) in subject.coverage.items.enumerated() {
      let prefix: String =
        numbers[index].map { "(" + $0.prefix(5).map { String($0.1) }.joined(separator: ",") + ") " }
        ?? ""
      drawing.add(
        index, look: look(mark), prefix: prefix, suffix: mark.tally, notes: mark.notes,
        standsAlone: mark.isFailed || !prefix.isEmpty)
    }
    drawing.nameWildcardSources()
    var unknown: [String: Int] = [:]
    for stray in subject.evidence.disagreements.flatMap(\.strays).distinct {
      if machine.states.matches(dotted: stray.to).isEmpty, unknown[stray.to] == nil {
        unknown[stray.to] = drawing.diagram.add(
          Node(
            lines: stray.to.wrapped(at: 32), shape: .state, look: .unexpected,
            tooltip: "The spec has no such state",
            key: "x"))
      }
      let label: String =
        (numbering?.strays.contains(stray) == true ? "(\(path.count)) " : "") + stray.label
      drawing.diagram.edges.append(
        Edge(
          from: stray.from, to: unknown[stray.to] ?? machine.states.matches(dotted: stray.to)[0],
          lines: label.wrapped(at: 34), look: .unexpected,
          tooltip: "The implementation does this, and the spec does not", key: "x"))
    }
    return drawing.diagram
  }

  /// Inputs on the left, then the rules that read them, then their outcomes.
  private init(_ rules: RuleSet, of subject: SubjectResult, look: (Coverage.Mark) -> Look) {
    self.init(title: rules.name.text, isLeftToRight: true)
    let inputs: [Int] = rules.inputs.map {
      add(
        Node(
          lines: $0.name.text.wrapped(at: 24) + $0.type.description.wrapped(at: 24, lines: 2),
          shape: .input))
    }
    var outcomes: [String: Int] = [:]
    for name in rules.outcomeNames {
      outcomes[name] = add(Node(lines: name.wrapped(at: 24), shape: .input))
    }
    for (index, rule) in rules.rules.enumerated() {
      let mark: Coverage.Mark = subject.coverage.items[index]
      let name: String =
        (rules.policy == .first ? "\(index + 1). " : "") + rule.name.text + mark.tally
      let test: String =
        (rule.salience == 0 ? "" : "salience \(rule.salience), ")
        + (rule.test.map { "if \($0)" } ?? (rule.isElse ? "else" : "always"))
      let tooltip: [String] =
        [rule.name.text, test, "\(rule.name.position.file):\(rule.name.position.line)"] + mark.notes
      let node: Int = add(
        Node(
          lines: name.wrapped(at: 44) + test.wrapped(at: 44), shape: .state, look: look(mark),
          tooltip: tooltip.joined(separator: "\n"), key: "i\(index)"))
      let sources: [Int] = (rule.test?.parts ?? []).compactMap { part in
        switch part.form {
        case .argument(let name):
          rules.inputs.firstIndex { $0.name.text == name }.map { inputs[$0] }
        case .grade(let fact): outcomes[fact]
        default: nil
        }
      }
      edges += (rule.isElse ? inputs.prefix(1).map { $0 } : sources.distinct).map {
        Edge(from: $0, to: node)
      }
      if rule.outcomes.isEmpty, rule.changes.isEmpty {
        edges.append(
          Edge(from: node, to: add(Node(lines: ["no outcome"], shape: .note)), look: look(mark)))
      }
      let results: [(name: String, label: [String])] =
        rule.outcomes.map { ($0.name.text, []) }
        + rule.changes.map { ($0.fact.text, [($0.amount < 0 ? "" : "+") + "\($0.amount)"]) }
      edges += results.compactMap { result in
        outcomes[result.name].map {
          Edge(from: node, to: $0, lines: result.label, look: look(mark))
        }
      }
    }
    for stray in subject.evidence.disagreements.flatMap(\.strays).distinct {
      _ = add(
        Node(
          lines: stray.to.wrapped(at: 24), shape: .state, look: .unexpected,
          tooltip: "The spec has no such outcome",
          key: "x"))
    }
  }
}

extension Coverage.Mark {
  fileprivate var tally: String { count > 0 ? "\u{A0}×\(count)" : "" }

  fileprivate var notes: [String] {
    let names: [String] = scenarios.distinct
    return names.prefix(12).map { "scenario " + Spelling.quoted($0) }
      + (names.count > 12 ? ["and \(names.count - 12) more"] : [])
  }
}
