import FSMModel
import FSMRunner

/// Draws a machine with how each part was tested, and with what the implementation did instead
/// where it went wrong.
struct CoverageDiagram {
  private static let mostStepNumbers: Int = 5
  private static let strayLabelWidth: Int = 34

  private var drawing: MachineDiagram
  /// The failure whose steps are numbered.
  private let failure: Disagreement?
  /// The nodes of the states that the implementation showed and the spec lacks, by name.
  private var unknownStates: [String: Int] = [:]

  var diagram: Diagram { drawing.diagram }

  init(
    _ machine: Machine,
    of subject: SubjectResult,
    numbering failure: Disagreement?,
    detail: Diagram.Detail,
    look: (Coverage.Mark) -> Diagram.Look
  ) {
    drawing = MachineDiagram(machine, title: subject.name.text, detail: detail)
    self.failure = failure

    markStates(subject.coverage, look: look)
    addTransitions(of: subject, look: look)
    addRemovedTransitions(subject.changes?.removed ?? [])

    for stray in subject.strays {
      add(stray)
    }
  }

  private mutating func markStates(_ coverage: Coverage, look: (Coverage.Mark) -> Diagram.Look) {
    for state in drawing.machine.states.proper {
      let mark: Coverage.Mark = coverage.states[state]
      drawing.diagram.nodes[state].look = look(mark)
      drawing.diagram.nodes[state].lines[0] += mark.tally
      drawing.diagram.nodes[state].tooltip += mark.notes
    }
  }

  private mutating func addTransitions(
    of subject: SubjectResult, look: (Coverage.Mark) -> Diagram.Look
  ) {
    let stepNumbers: [Int: [Int]] = stepNumbersByTransition
    for (transition, mark) in subject.coverage.items.enumerated() {
      let steps: [Int]? = stepNumbers[transition]
      let change: String = subject.changePrefix(of: transition)
      let before: [String] = subject.changes?.changed[transition].map { ["was " + $0] } ?? []

      let marking = MachineDiagram.Marking(
        look: look(mark),
        prefix: change + (steps.map(Self.prefix) ?? ""),
        tally: mark.tally,
        notes: before + mark.notes,
        isOnPathToFailure: steps != nil,
        isChange: !change.isEmpty && subject.changes?.isNew == false)
      drawing.add(transition: transition, marking)
    }
    drawing.nameWildcardSources()
  }

  /// The steps of the failure's path, counted from 1, at which each transition was taken.
  private var stepNumbersByTransition: [Int: [Int]] {
    var numbers: [Int: [Int]] = [:]
    for (number, transitions) in zip(1..., failure?.path ?? []) {
      for transition in transitions {
        numbers[transition, default: []].append(number)
      }
    }
    return numbers
  }

  private static func prefix(forSteps steps: [Int]) -> String {
    let numbers: [String] = steps.prefix(mostStepNumbers).map(String.init)
    let rest: [String] = steps.count > mostStepNumbers ? ["…"] : []
    return "(\((numbers + rest).joined(separator: ","))) "
  }

  /// So many that they would hide what is left are only listed, in the summary and the page.
  private mutating func addRemovedTransitions(_ texts: [String]) {
    guard !texts.isEmpty, texts.count <= Diagram.crowdedArrowCount else { return }

    let states: StateTree = drawing.machine.states
    var nodes: [String: Int] = [:]
    for state in states.indices.dropFirst() {
      nodes[states.spelling(of: state)] = state
    }

    func node(spelled name: String) -> Int {
      let lines: [String] = name.wrapped(at: MachineDiagram.stateNameWidth)
      let gone: Diagram.Node =
        name == "**"
        ? Diagram.Node(lines: ["any state"], shape: .note)
        : Diagram.Node(lines: lines, shape: .state, look: .removed, key: .outsideModel)

      let node: Int = nodes[name] ?? drawing.diagram.add(gone)
      nodes[name] = node
      return node
    }

    for text in texts {
      let transition = TransitionText(text)
      let source: Int = node(spelled: transition.source)
      let edge = Diagram.Edge(
        from: source,
        to: transition.target == "self" ? source : node(spelled: transition.target),
        lines: "− \(transition.label)".wrapped(at: LabelShape.width),
        look: .removed,
        tooltip: [text],
        key: .outsideModel,
        isChange: true)
      drawing.diagram.edges.append(edge)
    }
  }

  private mutating func add(_ stray: Disagreement.Stray) {
    var label: String = stray.label
    if let failure, failure.strays.contains(stray) {
      label = Self.prefix(forSteps: [failure.path.count]) + label
    }

    let edge = Diagram.Edge(
      from: stray.from,
      to: node(forStateNamed: stray.to),
      lines: label.wrapped(at: Self.strayLabelWidth),
      look: .unexpected,
      tooltip: ["The implementation does this, and the spec does not"],
      key: .outsideModel)
    drawing.diagram.edges.append(edge)
  }

  /// Adds the node if the spec has no such state.
  private mutating func node(forStateNamed name: String) -> Int {
    if let known = unknownStates[name] ?? drawing.machine.states.matches(dotted: name).first {
      return known
    }

    let node = Diagram.Node(
      lines: name.wrapped(at: MachineDiagram.stateNameWidth),
      shape: .state,
      look: .unexpected,
      tooltip: ["The spec has no such state"],
      key: .outsideModel)
    let index: Int = drawing.diagram.add(node)
    unknownStates[name] = index
    return index
  }
}
