import FSMModel

/// Writes a machine as DOT that draws well enough, and that `DOTReader` reads back.
struct DOTWriter {
  let export: Export

  private var states: StateTree { export.machine.states }
  private var labels: LabelWriter { LabelWriter(export: export, entities: .html) }

  var lines: [String] {
    let comments: [String] = export.declarations.map { "\(DOTLines.annotationMark) \($0)" }
    let settings: [String] = [
      "\(DOTDrawing.exportAttribute)=\"\(Entities.html.encode(export.machine.name.text))\"",
      "newrank=true",
      "node [shape=box style=rounded]",
    ]
    let edges: [String] = export.transitionsBetweenStates().map { transition in
      let tail: String = export.id(of: transition.source)
      return edge(from: tail, to: transition.drawnTarget, label: labels.label(for: transition))
    }

    let body: [String] = comments + settings + contents(of: Export.root) + edges
    return ["digraph machine {"] + body.nested + ["}"]
  }

  /// The states inside a parent, and the mark of its start.
  private func contents(of parent: Int) -> [String] {
    let initial: Int? = export.drawnInitial(of: parent)
    var lines: [String] = states[parent].childrenAndHistories.flatMap(declaration)

    if let initial {
      let mark = "\(DOTDrawing.startPrefix)\(parent)"
      lines.append("\(mark) [shape=point label=\"\"]")
      lines.append(edge(from: mark, to: initial, label: labels.initialLabel(of: parent)))
    }
    return lines
  }

  /// A parent is a cluster, with a node of its own inside for its edges to join.
  private func declaration(of state: Int) -> [String] {
    let node: StateTree.Node = states[state]
    let id: String = export.id(of: state)

    let labelLines: [String] =
      [Entities.html.encode(node.name.text)] + labels.description(of: state)
    let label: String = labelLines.joined(separator: "\\n")
    let line = "\(id) [label=\"\(label)\"\(Self.attributes(for: node.kind))]"

    if node.kind.isHistory, let target = node.initial.first {
      return [line, edge(from: id, to: target, label: nil)]
    }
    if node.isLeaf { return [line] }

    let body: [String] = [line] + contents(of: state)
    return ["subgraph cluster_\(id) {"] + body.nested + ["}"]
  }

  private func edge(from tail: String, to state: Int, label: String?) -> String {
    let edge = "\(tail) -> \(export.id(of: state))"
    guard let label else { return edge }
    return "\(edge) [label=\"\(label)\"]"
  }

  private static func attributes(for kind: StateKind) -> String {
    switch kind {
    case .plain: ""
    case .final: " peripheries=2"
    case .choice: " shape=diamond"
    case .parallel: " class=parallel"
    case .history: " class=history"
    case .deepHistory: " class=\"history*\""
    }
  }
}
