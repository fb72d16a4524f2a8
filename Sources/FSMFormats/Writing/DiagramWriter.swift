import FSMModel

/// Writes Mermaid or PlantUML, which say nearly everything in the same way.
struct DiagramWriter {
  enum Dialect {
    case mermaid, plantUML
  }

  /// Mermaid takes this word, and `LR` or the like after it, for a statement wherever they stand.
  static let directionKeyword: String = "direction"

  let export: Export
  let dialect: Dialect

  private var states: StateTree { export.machine.states }
  private var entities: Entities { dialect == .mermaid ? .mermaid : .plantUML }
  private var labels: LabelWriter { LabelWriter(export: export, entities: entities) }

  var lines: [String] {
    let name: String = entities.encode(export.machine.name.text)
    switch dialect {
    case .mermaid:
      let header: [String] = ["---", "title: \"\(name)\"", "---", "stateDiagram-v2"]
      return header + body(annotatedWith: MermaidReader.annotationMark).nested
    case .plantUML:
      let body: [String] = body(annotatedWith: PlantUMLReader.annotationMark)
      return ["@startuml \(name)"] + body.nested + ["@enduml"]
    }
  }

  private func body(annotatedWith mark: String) -> [String] {
    let comments: [String] = export.declarations.map { "\(mark) \($0)" }
    let arrows: [String] = export.transitionsBetweenStates().map { transition in
      let source: String = export.id(of: transition.source)
      let label: String? = labels.label(for: transition).nonEmpty
      return arrow(from: source, to: transition.drawnTarget, label: label)
    }
    return comments + contents(of: Export.root) + arrows
  }

  private func arrow(from source: String, to state: Int, label: String? = nil) -> String {
    let arrow = "\(source) --> \(export.id(of: state))"
    guard let label else { return arrow }
    return "\(arrow) : \(defused(label))"
  }

  /// Escapes the first letter of that word.
  private func defused(_ text: String) -> String {
    guard dialect == .mermaid, text.lowercased().contains(Self.directionKeyword) else {
      return text
    }
    return text.replacing(#/([dD])((?i:irection))/#) { match in
      match.1.unicodeScalars.map(entities.entity(for:)).joined() + match.2
    }
  }

  // MARK: States

  /// The states inside a parent, and the arrows that mark them as initial or final.
  private func contents(of parent: Int) -> [String] {
    let node: StateTree.Node = states[parent]
    var lines: [String] = node.histories.flatMap(lines(for:))

    let divider: [String] = node.kind == .parallel ? ["--"] : []
    lines += node.children.map(lines(for:)).joined(separator: divider)
    // Nothing but a divider shows that a state is parallel, so even a single region gets one.
    if node.children.count == 1 { lines += divider }

    if let initial = export.drawnInitial(of: parent) {
      lines.append(arrow(from: "[*]", to: initial, label: labels.initialLabel(of: parent)))
    }
    for child in node.children where states[child].kind == .final {
      lines.append("\(export.id(of: child)) --> [*]")
    }
    return lines
  }

  private func lines(for state: Int) -> [String] {
    let node: StateTree.Node = states[state]
    let id: String = export.id(of: state)

    var lines: [String] =
      switch dialect {
      case .mermaid: mermaidDeclaration(of: state, id: id)
      case .plantUML: plantUMLDeclaration(of: state, id: id)
      }
    if node.kind.isHistory, let target = node.initial.first {
      lines.append(arrow(from: id, to: target))
    }

    // Mermaid refuses a description on a state that has others inside it.
    let description: [String] = labels.description(of: state).map { "\(id) : \(defused($0))" }
    let isRefused: Bool = dialect == .mermaid && !node.isLeaf
    return lines + (isRefused ? description.map(hidden) : description)
  }

  private func mermaidDeclaration(of state: Int, id: String) -> [String] {
    let node: StateTree.Node = states[state]
    let head: String = head(of: state, id: id)
    let idIsName: Bool = id == node.name.text
    let simple: String = idIsName ? id : head

    guard let stereotype = Self.stereotype(for: node.kind) else {
      return node.isLeaf ? [simple] : block(of: state, head: head)
    }
    let marked = "state \(id) <<\(stereotype)>>"
    if node.kind.isHistory {
      export.warn(.historyInMermaid, at: node.name.position)
      return [simple, hidden(marked)]
    }
    return idIsName ? [marked] : [marked, hidden(head)]
  }

  private func plantUMLDeclaration(of state: Int, id: String) -> [String] {
    let head: String = head(of: state, id: id)
    if let stereotype = Self.stereotype(for: states[state].kind) {
      return ["\(head) <<\(stereotype)>>"]
    }
    return states[state].isLeaf ? [head] : block(of: state, head: head)
  }

  private func head(of state: Int, id: String) -> String {
    let name: String = states[state].name.text
    return id == name ? "state \(id)" : "state \"\(defused(entities.encode(name)))\" as \(id)"
  }

  private func block(of state: Int, head: String) -> [String] {
    ["\(head) {"] + contents(of: state).nested + ["}"]
  }

  /// A statement as a comment, which Mermaid passes over and `MermaidReader` does not.
  private func hidden(_ statement: String) -> String { "\(MermaidReader.hiddenMark) \(statement)" }

  private static func stereotype(for kind: StateKind) -> String? {
    switch kind {
    case .choice: "choice"
    case .history: "history"
    case .deepHistory: "history*"
    case .plain, .parallel, .final: nil
    }
  }
}
