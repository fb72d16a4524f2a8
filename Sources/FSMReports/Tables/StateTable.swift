import FSMModel
import FSMRunner

/// Puts into words what each event does in each state of a machine.
struct StateTable {
  private let machine: Machine
  private let subject: SubjectResult
  private let reactions: Reactions
  private let columns: [Grid.Column]
  /// These two go by their states.
  private let exclusions: [Int: [Machine.Exclusion]]
  private let strays: [Int: [Disagreement.Stray]]

  init(_ machine: Machine, of subject: SubjectResult) {
    self.machine = machine
    self.subject = subject
    reactions = Reactions(of: machine)
    exclusions = Dictionary(grouping: machine.exclusions, by: \.state)
    strays = Dictionary(grouping: subject.strays, by: \.from)

    columns = reactions.headings.enumerated().map { column, heading in
      let origin: Machine.Event.Origin? = machine.events.dropFirst(column).first?.origin
      let isSent: Bool = origin == .external || origin == .implied
      return Grid.Column(heading: heading, fallback: isSent ? machine.unhandled.word : "")
    }
  }

  var contents: Grid.Contents {
    guard let rows else {
      let limit: String = Spelling.grouped(Grid.mostEntries)
      return Grid.Contents(notes: ["There is no table, as it would have over \(limit) entries."])
    }
    return Grid.Contents(corner: "state", columns: columns, rows: rows, notes: notes)
  }

  private var notes: [String] {
    let word: String = machine.unhandled.word
    var notes: [String] = []
    if machine.transitions.contains(where: { !$0.condition.alwaysHolds }) {
      notes.append("Where nothing in its cell applies, an event is \(word).")
    }
    if machine.transitions.contains(where: { !machine.states[$0.source].isLeaf }) {
      notes.append("(as p) marks a transition of p, whose coverage is that of all states in p.")
    }
    if columns.count > Grid.mostColumnsShownWhole {
      notes.append("An event that has no column beside a state is \(word) there.")
    }
    return notes
  }

  // MARK: - Rows

  /// There are none if they would be too many.
  private var rows: [Grid.Row]? {
    var rows: [Grid.Row] = []
    var room: Int = Grid.mostEntries

    for state in machine.states.indices where isInnermost(state) || !machine.outgoing[state].isEmpty
    {
      let row: Grid.Row = row(of: state)
      let entries: Int = row.cells.values.reduce(0) { $0 + $1.count }
      room -= max(entries, min(columns.count, Grid.mostColumnsShownWhole))
      guard room >= 0 else { return nil }
      rows.append(row)
    }
    return rows
  }

  private func isInnermost(_ state: Int) -> Bool {
    state != StateTree.root && machine.states[state].isLeaf && !machine.states[state].kind.isPseudo
  }

  /// A choice, or a state with others inside it, has only its own transitions.
  private func row(of state: Int) -> Grid.Row {
    var row = Grid.Row(heading: heading(of: state), takesFallbacks: isInnermost(state))
    let found = isInnermost(state) ? reactions.all(in: state) : reactions.own(of: state)

    row.cells = found.mapValues { cell in
      cell.enumerated().map { entry(for: $1, in: state, isFirst: $0 == 0) }
    }
    for (column, remark) in isInnermost(state) ? remarks(on: state) : [] {
      row.cells[column, default: columns[column].fallbackEntries].append(remark)
    }
    return row
  }

  private func heading(of state: Int) -> Grid.Entry {
    guard state != StateTree.root else { return Grid.Entry(text: machine.name(ofSource: state)) }

    let name: String = machine.states.path(of: state).joined(separator: ".")
    guard !machine.states[state].kind.isPseudo else { return Grid.Entry(text: name) }

    let mark: Coverage.Mark = subject.coverage.states[state]
    return Grid.Entry(text: name, look: Diagram.Look(mark.standing), key: .state(state))
  }

  // MARK: - Entries

  private func entry(for reaction: Reactions.Reaction, in state: Int, isFirst: Bool) -> Grid.Entry {
    let turn: String = isFirst ? "" : "[else] "

    return switch reaction {
    case .transition(let index, let isFallback):
      entry(for: index, in: state, isFallback: isFallback)
    case .deferred: Grid.Entry(text: turn + "deferred")
    case .exception(let policy): Grid.Entry(text: turn + policy.word)
    case .region(let region):
      Grid.Entry(text: "see \(machine.states.name(of: region))", isFaint: true)
    }
  }

  private func entry(for index: Int, in state: Int, isFallback: Bool) -> Grid.Entry {
    let transition: Machine.Transition = machine.transitions[index]
    let mark: Coverage.Mark = subject.coverage.items[index]
    let targets: String = machine.describe(transition.targets)

    let parts: [String?] = [
      index == transition.alternatives.first ? nil : "or",
      isFallback && !transition.condition.isElse ? "[else]" : nil,
      transition.guardLabel,
      (targets.isEmpty ? "stays" : "→\(noBreakSpace)\(targets)") + mark.tally,
      transition.actionsLabel,
      transition.source == state ? nil : "(as \(machine.name(ofSource: transition.source)))",
    ]
    return Grid.Entry(
      text: subject.changePrefix(of: index) + parts.compactMap(\.self).joined(separator: " "),
      look: Diagram.Look(mark.standing),
      key: .item(index),
      tooltip: [machine.describe(transition: index), transition.position.fileAndLine] + mark.notes)
  }

  /// When tests do not send an event, and what the code did where it went wrong.
  private func remarks(on state: Int) -> [(column: Int, entry: Grid.Entry)] {
    var remarks: [(Int, Grid.Entry)] = []

    for exclusion in machine.states.lineage(of: state).flatMap({ exclusions[$0] ?? [] }) {
      guard let column = reactions.columnsByEvent[exclusion.event] else { continue }
      remarks.append((column, Grid.Entry(text: "[\(exclusion.condition)] excluded")))
    }

    for stray in strays[state] ?? [] {
      if let column = reactions.columnsByEvent[stray.label] {
        remarks.append(
          (column, Grid.Entry(text: "the code went to \(stray.to)", look: .unexpected)))
      } else if let event = stray.label.split(separator: " (").first,
        let column = reactions.columnsByEvent[String(event)]
      {
        // After its event, the label says how the code broke down.
        remarks.append((column, Grid.Entry(text: stray.label, look: .unexpected)))
      }
    }
    return remarks
  }
}

extension UnhandledPolicy {
  fileprivate var word: String { self == .unspecified ? "excluded" : rawValue }
}
