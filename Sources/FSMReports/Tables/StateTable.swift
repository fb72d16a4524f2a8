import FSMModel
import FSMRunner

/// Says what each event does in each state of a machine.
struct StateTable {
  private let machine: Machine
  private let subject: SubjectResult
  private let strays: [Disagreement.Stray]
  /// The events, and then `auto` and each delay.
  private let headings: [String]
  private let columnsByEvent: [String: Int]
  /// The columns that each transition is in.
  private let columnsByTransition: [[Int]]

  init(_ machine: Machine, of subject: SubjectResult) {
    self.machine = machine
    self.subject = subject
    strays = subject.strays

    var headings: [String] = machine.events.map(\.name.text)
    let byEvent: [String: Int] = Dictionary(zip(headings, 0...)) { first, _ in first }
    var byTrigger: [Trigger: [Int]] = [.anyEvent: Array(headings.indices)]
    for (column, event) in headings.enumerated() {
      for trigger in Trigger.allNamed(matching: event) {
        byTrigger[trigger, default: []].append(column)
      }
    }

    for trigger in machine.transitions.map(\.trigger) where byTrigger[trigger]?.first == nil {
      byTrigger[trigger] = [headings.count]
      headings.append(trigger.label)
    }

    self.headings = headings
    columnsByEvent = byEvent
    columnsByTransition = machine.transitions.map { byTrigger[$0.trigger] ?? [] }
  }

  func fill(_ grid: inout Grid) {
    guard entryCount <= Grid.mostEntries else {
      grid.notes = ["It would have more than \(Spelling.grouped(Grid.mostEntries)) entries."]
      return
    }

    grid.corner = "state"
    grid.columns = headings.enumerated().map { column, heading in
      let origin: Machine.Event.Origin? = machine.events.dropFirst(column).first?.origin
      let isSent: Bool = origin == .external || origin == .implied
      return Grid.Column(heading: heading, fallback: isSent ? machine.unhandled.word : "")
    }

    let regions: [Int: Set<Int>] = columnsByRegion
    let exceptions = Dictionary(grouping: machine.exceptions.enumerated(), by: \.element.state)
    grid.rows = machine.states.indices.filter(hasRow).map { state in
      var row: Grid.Row = row(of: state)
      guard row.takesFallbacks else { return row }

      addOtherRegions(of: state, to: &row, regions: regions)
      let applying = lineage(of: state).flatMap { exceptions[$0] ?? [] }
      add(applying.sorted { $0.offset > $1.offset }.map(\.element), to: &row)
      addExclusionsAndStrays(of: state, to: &row, columns: grid.columns)

      return row
    }
    grid.notes = notes
  }

  private var notes: [String] {
    let word: String = machine.unhandled.word
    var notes: [String] = []
    if machine.transitions.contains(where: { !$0.condition.alwaysHolds }) {
      notes.append("Where no guard holds, an event is \(word).")
    }
    if machine.transitions.contains(where: { !machine.states[$0.source].isLeaf }) {
      notes.append("An inherited transition counts as tested from whichever state it was taken.")
    }
    if headings.count > Grid.mostColumnsShownWhole {
      notes.append("An event that has no column beside a state is \(word) there.")
    }
    return notes
  }

  /// With all that states inherit.
  private var entryCount: Int {
    let own: [Int] = machine.outgoing.map { $0.reduce(0) { $0 + columnsByTransition[$1].count } }
    return machine.states.indices.flatMap(lineage).reduce(0) { $0 + max(1, own[$1]) }
  }

  private func lineage(of state: Int) -> [Int] { [state] + machine.states.ancestors(of: state) }

  // MARK: - Rows

  /// A state with others inside it has a row for its own transitions, if it has any.
  private func hasRow(_ state: Int) -> Bool {
    isInnermost(state) || !machine.outgoing[state].isEmpty
  }

  private func isInnermost(_ state: Int) -> Bool {
    state != StateTree.root && machine.states[state].isLeaf && !machine.states[state].kind.isPseudo
  }

  private func row(of state: Int) -> Grid.Row {
    var row = Grid.Row(heading: heading(of: state), takesFallbacks: isInnermost(state))
    let isOver: Bool = machine.isFinished([state])
    // The columns in which an inner state always takes the event.
    var settled: Set<Int> = []

    for owner in isInnermost(state) && !isOver ? lineage(of: state) : [state] {
      var taken: [Int] = []
      for index in machine.outgoing[owner] {
        let entry: Grid.Entry = entry(for: index, in: state)
        for column in columnsByTransition[index] where !settled.contains(column) {
          row.cells[column, default: []].append(entry)
          if machine.transitions[index].condition.alwaysHolds { taken.append(column) }
        }
      }

      for event in machine.states[owner].deferred {
        guard let column = columnsByEvent[event], !settled.contains(column) else { continue }
        row.cells[column, default: []].append(Grid.Entry(text: "deferred"))
        taken.append(column)
      }
      settled.formUnion(taken)
    }

    return row
  }

  private func heading(of state: Int) -> Grid.Entry {
    guard state != StateTree.root else { return Grid.Entry(text: "any state") }

    let name: String = machine.states.path(of: state).joined(separator: ".")
    guard !machine.states[state].kind.isPseudo else { return Grid.Entry(text: name) }

    let mark: Coverage.Mark = subject.coverage.states[state]
    return Grid.Entry(text: name, look: Diagram.Look(mark.standing), key: .state(state))
  }

  private func entry(for index: Int, in state: Int) -> Grid.Entry {
    let transition: Machine.Transition = machine.transitions[index]
    let mark: Coverage.Mark = subject.coverage.items[index]
    let targets: String = machine.describe(transition.targets)

    let parts: [String?] = [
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

  private func addExclusionsAndStrays(of state: Int, to row: inout Grid.Row, columns: [Grid.Column])
  {
    func add(_ entry: Grid.Entry, in column: Int) {
      let usual: [Grid.Entry] = columns[column].fallbackEntries
      row.cells[column, default: usual].append(entry)
    }

    let owners: [Int] = lineage(of: state)
    for exclusion in machine.exclusions where owners.contains(exclusion.state) {
      guard let column = columnsByEvent[exclusion.event] else { continue }
      add(Grid.Entry(text: "[\(exclusion.condition)] excluded"), in: column)
    }

    for stray in strays where stray.from == state {
      // After its event, a label may say how the code broke down.
      let event = String(stray.label.split(separator: " (").first ?? "")
      guard let column = columnsByEvent[stray.label] ?? columnsByEvent[event] else { continue }

      let text: String = event == stray.label ? "the code went to \(stray.to)" : stray.label
      add(Grid.Entry(text: text, look: .unexpected), in: column)
    }
  }

  // MARK: - Events that a state does not take

  /// For each region of a parallel state, the columns of the transitions inside it.
  private var columnsByRegion: [Int: Set<Int>] {
    var regions: [Int: Set<Int>] = [:]
    for (transition, columns) in zip(machine.transitions, columnsByTransition) {
      for region in lineage(of: transition.source) where parallelParent(of: region) != nil {
        regions[region, default: []].formUnion(columns.filter { $0 < machine.events.count })
      }
    }
    return regions
  }

  private func parallelParent(of state: Int) -> Int? {
    machine.states[state].parent.flatMap { machine.states[$0].kind == .parallel ? $0 : nil }
  }

  private func addOtherRegions(of state: Int, to row: inout Grid.Row, regions: [Int: Set<Int>]) {
    for own in lineage(of: state) {
      let siblings: [Int] = parallelParent(of: own).map { machine.states[$0].children } ?? []

      for region in siblings where region != own {
        let entry = Grid.Entry(text: "see \(machine.states.name(of: region))", isFaint: true)
        for column in regions[region] ?? [] where row.cells[column] == nil {
          row.cells[column] = [entry]
        }
      }
    }
  }

  /// The first for an event counts.
  private func add(_ exceptions: [Machine.Exception], to row: inout Grid.Row) {
    for exception in exceptions {
      guard let column = columnsByEvent[exception.event], row.cells[column] == nil else { continue }
      row.cells[column] = [Grid.Entry(text: exception.policy.word)]
    }
  }
}

extension UnhandledPolicy {
  var word: String { self == .unspecified ? "excluded" : rawValue }
}

extension Trigger {
  /// The event itself, and each family that it is in.
  fileprivate static func allNamed(matching event: String) -> [Trigger] {
    let parts: [Substring] = event.split(separator: ".", omittingEmptySubsequences: false)
    return [.event(event)] + parts.indices.map { .family(parts[...$0].joined(separator: ".")) }
  }
}
