import FSMModel

/// Writes Mermaid or PlantUML, which say nearly everything in the same way.
struct DiagramWriter {
  let export: Export
  let isMermaid: Bool

  private var states: StateTree { export.machine.states }
  private var entities: Entities { isMermaid ? .mermaid : .plantUML }

  var text: String {
    let name: String = entities.encode(export.machine.name.text)
    let head: [String] =
      isMermaid ? ["---", "title: \"\(name)\"", "---", "stateDiagram-v2"] : ["@startuml \(name)"]
    let comments: [String] = export.declarations.map { (isMermaid ? "%% fsm: " : "' fsm: ") + $0 }
    let arrows: [String] = export.groundedTransitions.map { transition in
      let label: String = export.label(transition, entities)
      return
        "\(export.id(of: transition.source)) --> \(export.id(of: transition.targets.first ?? transition.source))"
        + (label.isEmpty ? "" : " : \(label)")
    }
    return
      (head + (comments + body(of: 0) + arrows).map { "  " + $0 } + (isMermaid ? [] : ["@enduml"]))
      .joined(
        separator: "\n") + "\n"
  }

  private func body(of parent: Int) -> [String] {
    let node: StateTree.Node = states[parent]
    var lines: [String] = node.histories.flatMap(declaration)
    lines += node.children.map(declaration).joined(separator: node.kind == .parallel ? ["--"] : [])
    if node.kind == .parallel, node.children.count == 1 { lines.append("--") }
    if node.initial.count > 1 {
      export.warn(
        "only one initial state can be drawn, so the other regions start at theirs",
        at: node.name.position)
    }
    let start: String =
      parent == 0 && !node.entry.isEmpty ? " : / " + export.actions(node.entry, entities) : ""
    lines += node.initial.prefix(1).map { "[*] --> \(export.id(of: $0))\(start)" }
    return lines
      + node.children.filter { states[$0].kind == .final }.map { "\(export.id(of: $0)) --> [*]" }
  }

  private func declaration(_ state: Int) -> [String] {
    let (node, id): (StateTree.Node, String) = (states[state], export.id(of: state))
    let hidden: String = isMermaid ? "%% fsmcheck: " : ""
    let head: String =
      id == node.name.text ? "state \(id)" : "state \"\(entities.encode(node.name.text))\" as \(id)"
    let stereotype: String? = [.choice: "choice", .history: "history", .deepHistory: "history*"][
      node.kind]
    var lines: [String] =
      node.isLeaf
      ? [isMermaid && id == node.name.text ? id : head]
      : [head + " {"] + body(of: state).map { "  " + $0 } + ["}"]
    if node.kind == .choice, isMermaid {
      lines = ["state \(id) <<choice>>"] + (id == node.name.text ? [] : [hidden + head])
    } else if let stereotype {
      lines =
        isMermaid
        ? lines + ["\(hidden)state \(id) <<\(stereotype)>>"] : ["\(head) <<\(stereotype)>>"]
    }
    if node.kind.isHistory {
      if isMermaid {
        export.warn(
          "Mermaid has no history, so it draws one as a plain state; a comment keeps its meaning for fsmcheck",
          at: node.name.position)
      }
      lines += node.initial.prefix(1).map { "\(id) --> \(export.id(of: $0))" }
    }
    // Mermaid refuses a description on a state that has others inside it.
    return lines
      + export.description(of: state, entities).map {
        (node.isLeaf ? "" : hidden) + "\(id) : \($0)"
      }
  }
}
