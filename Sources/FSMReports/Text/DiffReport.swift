import FSMAnalysis
import FSMModel

/// What `fsmcheck diff` prints and draws.
package struct DiffReport {
  private let structure: StructureDiff
  private let behaviour: BehaviourDiff.Result

  package init(_ structure: StructureDiff, _ behaviour: BehaviourDiff.Result) {
    (self.structure, self.behaviour) = (structure, behaviour)
  }

  private var groups: [(name: String, changes: [(old: String?, new: String?)])] {
    [
      (
        "states",
        structure.states.filter(\.isNews).map {
          ($0.old.map(structure.old.describe(state:)), $0.new.map(structure.new.describe(state:)))
        }
      ),
      (
        "transitions",
        structure.transitions.filter(\.isNews).map {
          (
            $0.old.map(structure.old.describe(transition:)),
            $0.new.map(structure.new.describe(transition:))
          )
        }
      ),
    ]
  }

  private var verdict: String {
    switch behaviour {
    case .equivalent: "They behave the same"
    case .different(let path, _, _):
      path.isEmpty
        ? "They behave differently from the start"
        : "They behave differently after \(Spelling.count(path.count, "event"))"
    case .unfinished(let pairs):
      "No difference was found in \(Spelling.count(pairs, "pair")) of configurations, but there are more"
    }
  }

  package var text: String {
    var lines: [String] = groups.filter { !$0.changes.isEmpty }.flatMap { name, changes in
      ["\(name.capitalizedFirst):"]
        + changes.flatMap { old, new in
          old == nil
            ? ["  + \(new ?? "")"]
            : new.map { ["  ~ \(old ?? "")", "    is now \($0)"] } ?? ["  - \(old ?? "")"]
        } + [""]
    }
    lines.append(verdict + ".")
    if case .different(let path, let old, let new) = behaviour {
      lines +=
        [""]
        + ScenarioText.table(
          start: ScenarioText.Row("", "start"), path.map { ScenarioText.Row($0.description) }
        ).map {
          "  " + $0
        }
      lines += [
        "", "  \(structure.old.name.position.file) \(old)",
        "  \(structure.new.name.position.file) \(new)",
      ]
    }
    return lines.map(Spelling.printable).joined(separator: "\n") + "\n"
  }

  package var json: String {
    let lists: [JSON] = groups.map { _, changes in
      JSON([
        "added": .strings(changes.compactMap { $0 == nil ? $1 : nil }),
        "removed": .strings(changes.compactMap { $1 == nil ? $0 : nil }),
        "changed": .array(
          changes.compactMap { old, new in
            old.flatMap { old in new.map { JSON(["old": .string(old), "new": .string($0)]) } }
          }),
      ])
    }
    var (equivalent, path): (FSMValue, JSON?) = (.null, nil)
    if case .equivalent = behaviour { equivalent = .bool(true) }
    if case .different(let events, _, _) = behaviour {
      (equivalent, path) = (.bool(false), .array(events.map(\.eventJSON)))
    }
    return JSON([
      "version": .int(1), "equivalent": .scalar(equivalent), "path": path, "states": lists[0],
      "transitions": lists[1],
    ]).document
  }

  /// The new machine, with what was removed drawn back in.
  package var diagram: Diagram {
    let (old, new): (Machine, Machine) = (structure.old, structure.new)
    let looks: [Diagram.Look] = [
      Diagram.Look(
        name: "unchanged", meaning: "unchanged", ink: "#6b7480", fill: "#ffffff", line: .solid),
      Diagram.Look(
        name: "added", meaning: "+ added", ink: "#0b5fa5", fill: "#e3f0fb", line: .double),
      Diagram.Look(
        name: "changed", meaning: "~ changed", ink: "#9a6200", fill: "#fff3d6", line: .heavy),
      Diagram.Look(
        name: "removed", meaning: "− removed", ink: "#c4200c", fill: "#fde3de", line: .dotted),
    ]
    func look(_ pair: StructureDiff.Pair) -> Diagram.Look {
      looks[pair.old == nil ? 1 : pair.new == nil ? 3 : pair.isChanged ? 2 : 0]
    }
    var drawing = MachineDiagram(
      new,
      title: old.name.text == new.name.text
        ? "\(new.name.text): what changed" : "From \(old.name.text) to \(new.name.text)")
    var nodes: [Int: Int] = [0: 0]
    for pair in structure.states {
      let node: Int =
        pair.new
        ?? drawing.diagram.add(
          Diagram.Node(
            lines: old.states.name(of: pair.old ?? 0).wrapped(at: 32), shape: .state, key: "x"))
      drawing.diagram.nodes[node].look = look(pair)
      if let before = pair.old { nodes[before] = node }
    }
    for pair in structure.transitions {
      let was: [String] = pair.isChanged ? ["was " + old.describe(transition: pair.old ?? 0)] : []
      if let index = pair.new {
        drawing.add(
          index, look: look(pair), prefix: pair.isNews ? (pair.isChanged ? "~ " : "+ ") : "",
          notes: was)
      }
      guard let index = pair.old, pair.isNews, case let before = old.transitions[index] else {
        continue
      }
      let ends: [Int] = [before.source, before.targets.first ?? before.source].map {
        nodes[$0] ?? 0
      }
      // A changed transition's old arrow is drawn only where it led somewhere else.
      guard
        pair.new.map({
          (new.transitions[$0].targets.first ?? new.transitions[$0].source) != ends[1]
        }) ?? true
      else { continue }
      drawing.diagram.edges.append(
        Diagram.Edge(
          from: ends[0], to: ends[1], lines: MachineDiagram.label(before, prefix: "− "),
          look: looks[3],
          tooltip: old.describe(transition: index), key: "x"))
    }
    (drawing.diagram.subtitles, drawing.diagram.legend) = ([verdict], looks)
    if case .different(let path, _, _) = behaviour, !path.isEmpty {
      drawing.diagram.subtitles.append(path.map(\.description).joined(separator: "; "))
    }
    return drawing.diagram
  }
}

extension StructureDiff.Pair {
  fileprivate var isNews: Bool { old == nil || new == nil || isChanged }
}
