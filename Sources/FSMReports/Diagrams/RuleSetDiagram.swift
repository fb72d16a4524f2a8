import FSMAnalysis
import FSMModel
import FSMRunner

/// Draws a rule set: inputs on the left, then the rules that read them in file order, then their
/// outcomes. With many rules the arrows would say nothing, and it is a list.
struct RuleSetDiagram {
  private static let nameWidth: Int = 24
  private static let ruleWidth: Int = 44
  private static let mostTypeLines: Int = 2
  /// With more rules it is a list, in columns of this many.
  private static let mostRulesWithArrows: Int = 25

  private let rules: RuleSet
  private(set) var diagram: Diagram
  /// The node of each input, in order.
  private var inputNodes: [(name: String, node: Int)] = []
  /// The node of each outcome or fact, by name.
  private var outcomeNodes: [String: Int] = [:]

  init(_ rules: RuleSet, of subject: SubjectResult, look: (Coverage.Mark) -> Diagram.Look) {
    self.rules = rules
    diagram = Diagram(title: rules.name.text, isLeftToRight: true)

    addInputsAndOutcomes()
    for (index, mark) in subject.coverage.items.enumerated() {
      addRule(at: index, mark, look: look(mark), prefix: subject.changePrefix(of: index))
    }
    stackRules()

    for stray in subject.strays {
      addUnknownOutcome(named: stray.to)
    }
  }

  /// The new rules, and then those that were removed.
  init(_ diff: RuleDiff) {
    var both: RuleSet = diff.new
    both.rules += diff.rules.filter { $0.new == nil }.compactMap(\.old).map { diff.old.rules[$0] }
    rules = both
    diagram = Diagram(title: "\(rules.name.text): what changed", isLeftToRight: true)
    diagram.legend = [.unchanged, .added, .changed, .removed]

    addInputsAndOutcomes()
    for (index, pair) in diff.rules.enumerated() {
      let look: Diagram.Look =
        switch (pair.old, pair.new) {
        case (nil, _): .added
        case (_, nil): .removed
        default: pair.isChanged ? .changed : .unchanged
        }
      addRule(at: index, Coverage.Mark(), look: look)
    }
    stackRules()
  }

  private var isList: Bool { rules.rules.count > Self.mostRulesWithArrows }

  /// A chain's rules follow the facts that they read instead.
  private mutating func stackRules() {
    guard rules.policy != .chain || isList else { return }

    let nodes: [Int] = diagram.nodes.indices.filter { diagram.nodes[$0].key != nil }
    diagram.stacks = stride(from: 0, to: nodes.count, by: Self.mostRulesWithArrows).map { first in
      Array(nodes.dropFirst(first).prefix(Self.mostRulesWithArrows))
    }
    diagram.isLeftToRight = !isList
    diagram.isSimple = isList
  }

  private mutating func addInputsAndOutcomes() {
    guard !isList else { return }

    let inputs: [(name: String, detail: String)] =
      rules.inputs.map { ($0.name.text, "\($0.type)") }
      + rules.feeds.map { ($0.name.text, "from \($0.source.text)") }

    for input in inputs {
      let name: [String] = input.name.wrapped(at: Self.nameWidth)
      let detail: [String] = input.detail.wrapped(at: Self.nameWidth, lines: Self.mostTypeLines)
      inputNodes.append(
        (input.name, diagram.add(Diagram.Node(lines: name + detail, shape: .input))))
    }
    for name in rules.outcomeNames {
      let node = Diagram.Node(lines: name.wrapped(at: Self.nameWidth), shape: .input)
      outcomeNodes[name] = diagram.add(node)
    }
  }

  private mutating func addRule(
    at index: Int, _ mark: Coverage.Mark, look: Diagram.Look, prefix: String = ""
  ) {
    let rule: DecisionRule = rules.rules[index]
    let rank: String = rules.policy == .first && !rules.isTable ? "\(index + 1). " : ""
    let name: String = prefix + rank + rule.name.text + mark.tally
    let condition: String = rule.conditionLabel
    let texts: [String] = [name, condition] + (isList ? ["then \(rule.results)"] : [])

    let node: Int = diagram.add(
      Diagram.Node(
        lines: texts.flatMap { $0.wrappedWhole(at: Self.ruleWidth) },
        shape: .state,
        look: look,
        tooltip: [rule.name.text, condition, rule.name.position.fileAndLine] + mark.notes,
        key: .item(index)))

    guard !isList else { return }
    diagram.edges += sources(of: rule).map { Diagram.Edge(from: $0, to: node) }
    addResults(of: rule, from: node, look: look)
  }

  /// The nodes of what a rule reads. An `else` reads nothing, and hangs from the first input.
  private func sources(of rule: DecisionRule) -> [Int] {
    guard !rule.isElse else { return inputNodes.prefix(1).map(\.node) }

    let parts: [Expr] = rule.test?.parts ?? []
    return parts.compactMap(node(readBy:)).distinct
  }

  private func node(readBy part: Expr) -> Int? {
    switch part.form {
    case .argument(let name):
      inputNodes.last { $0.name == name }?.node
    case .grade(let fact): outcomeNodes[fact]
    default: nil
    }
  }

  private mutating func addResults(of rule: DecisionRule, from node: Int, look: Diagram.Look) {
    func link(to target: Int?, label: [String] = []) {
      guard let target else { return }
      diagram.edges.append(Diagram.Edge(from: node, to: target, lines: label, look: look))
    }

    if rule.outcomes.isEmpty, rule.changes.isEmpty {
      link(to: diagram.add(Diagram.Node(lines: ["no outcome"], shape: .note)))
    }
    for outcome in rule.outcomes {
      // All the rows of a table lead to one outcome, and differ in its arguments.
      let values: [String] =
        rules.isTable ? outcome.arguments.map { "\($0.label.text): \($0.value)" } : []
      link(
        to: outcomeNodes[outcome.name.text],
        label: values.flatMap { $0.wrapped(at: Self.nameWidth) })
    }
    for change in rule.changes {
      let plus: String = change.amount < 0 ? "" : "+"
      link(to: outcomeNodes[change.fact.text], label: ["\(plus)\(change.amount)"])
    }
  }

  private mutating func addUnknownOutcome(named name: String) {
    let node = Diagram.Node(
      lines: name.wrapped(at: Self.nameWidth),
      shape: .state,
      look: .unexpected,
      tooltip: ["The spec has no such outcome"],
      key: .outsideModel)
    diagram.add(node)
  }
}

extension DecisionRule {
  /// When it fires. A base that has only graphs is compared by this, so it must stay as it is.
  var conditionLabel: String {
    let turn: String = salience == 0 ? "" : "salience \(salience), "
    return turn + (test.map { "if \($0)" } ?? (isElse ? "else" : "always"))
  }
}
