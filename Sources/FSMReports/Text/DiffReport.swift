import FSMAnalysis
import FSMModel

/// What `fsmcheck diff` prints and draws for two machines.
package struct DiffReport {
  static let jsonVersion: Int = 1

  private let structure: StructureDiff
  private let behaviour: BehaviourDiff.Result

  package init(_ structure: StructureDiff, _ behaviour: BehaviourDiff.Result) {
    self.structure = structure
    self.behaviour = behaviour
  }

  package var text: String {
    var lines: [String] = stateChanges.section("States")
    lines += transitionChanges.section("Transitions")
    lines.append(verdict + ".")

    if case .different(let path, let old, let new) = behaviour {
      let rows: [ScenarioText.Row] = path.map { ScenarioText.Row($0.description) }
      let table: [String] = ScenarioText.table(start: ScenarioText.Row("", "start"), rows)
      lines.append("")
      lines += table.map { "  " + $0 }
      lines.append("")
      lines.append("  \(structure.old.name.position.file) \(old)")
      lines.append("  \(structure.new.name.position.file) \(new)")
    }
    return lines.map(Spelling.printable).joined(separator: "\n") + "\n"
  }

  package var json: String {
    let isEquivalent: JSON =
      switch behaviour {
      case .equivalent: .bool(true)
      case .different: .bool(false)
      case .unfinished: .scalar(.null)
      }

    let report = JSON([
      "version": .int(Self.jsonVersion),
      "equivalent": isEquivalent,
      "path": pathToDifference.map { .array($0.map(\.eventJSON)) },
      "states": stateChanges.json,
      "transitions": transitionChanges.json,
    ])
    return report.document
  }

  /// The new machine, with what was removed drawn back in.
  package var diagram: Diagram {
    var diagram: Diagram = DiffDiagram(structure).diagram
    diagram.subtitles = [verdict]
    if let path = pathToDifference, !path.isEmpty {
      diagram.subtitles.append(path.map(\.description).joined(separator: "; "))
    }
    return diagram
  }

  // MARK: Behaviour

  private var verdict: String {
    switch behaviour {
    case .equivalent:
      return "They behave the same"
    case .different(let path, _, _) where path.isEmpty:
      return "They behave differently from the start"
    case .different(let path, _, _):
      return "They behave differently after \(Spelling.count(path.count, "event"))"
    case .unfinished(let count):
      let pairs: String = Spelling.count(count, "pair")
      return "No difference was found in \(pairs) of configurations, but there are more"
    }
  }

  private var pathToDifference: [Signal]? {
    guard case .different(let path, _, _) = behaviour else { return nil }
    return path
  }

  // MARK: Structure

  private var stateChanges: [ListedChange] {
    changes(among: structure.states) { $0.describe(state: $1) }
  }

  private var transitionChanges: [ListedChange] {
    changes(among: structure.transitions) { $0.describe(transition: $1) }
  }

  private func changes(among pairs: [StructureDiff.Pair], describe: (Machine, Int) -> String)
    -> [ListedChange]
  {
    pairs.compactMap { pair in
      switch (pair.old, pair.new) {
      case (nil, let new?):
        .added(describe(structure.new, new))
      case (let old?, nil):
        .removed(describe(structure.old, old))
      case (let old?, let new?) where pair.isChanged:
        .changed(old: describe(structure.old, old), new: describe(structure.new, new))
      default:
        nil
      }
    }
  }
}
