import FSMAnalysis
import FSMModel

/// Draws the new machine of two, with what was removed drawn back in.
struct DiffDiagram {
  private let old: Machine
  private let new: Machine
  private var drawing: MachineDiagram
  /// The node of each state of the old machine.
  private var nodeOfOldState: [Int]

  var diagram: Diagram { drawing.diagram }

  init(_ structure: StructureDiff) {
    old = structure.old
    new = structure.new
    nodeOfOldState = Array(repeating: MachineDiagram.start, count: old.states.count)

    let isRenamed: Bool = old.name.text != new.name.text
    let title: String =
      isRenamed ? "From \(old.name.text) to \(new.name.text)" : "\(new.name.text): what changed"
    drawing = MachineDiagram(new, title: title, detail: .usual)
    drawing.diagram.legend = [.unchanged, .added, .changed, .removed]

    for pair in structure.states {
      markState(pair)
    }
    for pair in structure.transitions {
      addNewTransition(of: pair)
      addOldTransition(of: pair)
    }
  }

  private mutating func markState(_ pair: StructureDiff.Pair) {
    if let state = pair.new {
      drawing.diagram.nodes[state].look = pair.look
    }
    if let state = pair.old {
      nodeOfOldState[state] = pair.new ?? addRemovedState(state)
    }
  }

  private mutating func addRemovedState(_ state: Int) -> Int {
    let name: [String] = old.states.name(of: state).wrapped(at: MachineDiagram.stateNameWidth)
    return drawing.diagram.add(
      Diagram.Node(lines: name, shape: .state, look: .removed, key: .outsideModel))
  }

  private mutating func addNewTransition(of pair: StructureDiff.Pair) {
    guard let transition = pair.new else { return }

    var marking = MachineDiagram.Marking(look: pair.look)
    if pair.old == nil {
      marking.prefix = "+ "
    } else if let before = pair.old, pair.isChanged {
      marking.prefix = "~ "
      marking.notes = ["was " + old.describe(transition: before)]
    }
    drawing.add(transition: transition, marking)
  }

  /// Draws a removed transition, or the old arrow of a changed one if it led somewhere else.
  private mutating func addOldTransition(of pair: StructureDiff.Pair) {
    guard let index = pair.old, pair.look != .unchanged else { return }

    let transition: Machine.Transition = old.transitions[index]
    let target: Int = nodeOfOldState[transition.firstTarget]
    if let successor = pair.new, new.transitions[successor].firstTarget == target { return }

    let edge = Diagram.Edge(
      from: nodeOfOldState[transition.source],
      to: target,
      lines: transition.label(.usual, prefix: "− "),
      look: .removed,
      tooltip: [old.describe(transition: index)],
      key: .outsideModel)
    drawing.diagram.edges.append(edge)
  }
}

extension StructureDiff.Pair {
  fileprivate var look: Diagram.Look {
    if old == nil { return .added }
    if new == nil { return .removed }
    return isChanged ? .changed : .unchanged
  }
}

extension Machine.Transition {
  /// One that stays has its source as its target.
  fileprivate var firstTarget: Int { targets.first ?? source }
}
