import FSMModel

/// Writes a machine as DOT that draws well enough, and that `DOTReader` reads back.
struct DOTWriter {
  let export: Export

  private var states: StateTree { export.machine.states }

  var text: String {
    let arrows: [String] = export.groundedTransitions.map {
      "\(export.id(of: $0.source)) -> \(export.id(of: $0.targets.first ?? $0.source)) [label=\"\(export.label($0, .html))\"]"
    }
    let head: [String] = [
      "\(DOTReader.statechartMark)=\"\(Entities.html.encode(export.machine.name.text))\"",
      "newrank=true",
      "node [shape=box style=rounded]",
    ]
    return
      (["digraph machine {"]
      + (export.declarations.map { "// fsm: " + $0 } + head + body(of: 0) + arrows).map {
        "  " + $0
      } + ["}"]).joined(
        separator: "\n") + "\n"
  }

  private func body(of parent: Int) -> [String] {
    let node: StateTree.Node = states[parent]
    let label: String =
      parent == 0 && !node.entry.isEmpty
      ? " [label=\"/ \(export.actions(node.entry, .html))\"]" : ""
    if node.initial.count > 1 {
      export.warn(
        "only one initial state can be drawn, so the other regions start at theirs",
        at: node.name.position)
    }
    return (node.histories + node.children).sorted().flatMap(declaration)
      + node.initial.prefix(1).flatMap {
        [
          "__start\(parent) [shape=point label=\"\"]",
          "__start\(parent) -> \(export.id(of: $0))\(label)",
        ]
      }
  }

  private func declaration(_ state: Int) -> [String] {
    let (node, id): (StateTree.Node, String) = (states[state], export.id(of: state))
    let looks: [StateKind: String] = [
      .final: " peripheries=2", .choice: " shape=diamond", .parallel: " class=parallel",
      .history: " class=history",
      .deepHistory: " class=\"history*\"",
    ]
    let label: String =
      ([Entities.html.encode(node.name.text)] + export.description(of: state, .html)).joined(
        separator: "\\n")
    let line = "\(id) [label=\"\(label)\"\(looks[node.kind] ?? "")]"
    if node.kind.isHistory {
      return [line] + node.initial.prefix(1).map { "\(id) -> \(export.id(of: $0))" }
    }
    return node.isLeaf
      ? [line] : ["subgraph cluster_\(id) {"] + ([line] + body(of: state)).map { "  " + $0 } + ["}"]
  }
}
