import FSMModel

/// A breadth-first search of a graph that knows more of the time than the graph does: how long a
/// requirement has left, or just when it began.
struct TimedSearch {
  typealias Edge = StateGraph.Edge

  /// Where a search begins.
  struct Origin {
    let node: Int
    let deadlines: Deadlines
    /// The edge that led there, and how many steps from the start that is.
    var edge: Edge?
    var depth: Int = 0
  }

  enum Outcome {
    /// The edges, from the origin's own.
    case found([Edge])
    case notFound
    case gaveUp
  }

  private struct Entry {
    let node: Int
    let deadlines: Deadlines
    let edge: Edge?
    let parent: Int?
    let depth: Int
  }

  /// The steps that all the searches for one requirement may take.
  private static let mostSteps: Int = 1_000_000
  /// Times that are among those of an earlier visit lead nowhere new. Only the last few are looked at.
  private static let visitsCompared: Int = 8

  private let graph: StateGraph
  private let goal: GoalMap
  private var stepsLeft: Int = Self.mostSteps
  private var entries: [Entry] = []
  private var visits: [Int: [Deadlines]] = [:]
  private var seen: [Int: Set<Deadlines>] = [:]

  init(for goal: GoalMap, in graph: StateGraph) {
    self.graph = graph
    self.goal = goal
  }

  /// A path to the goal, within the time on the stopwatch if there is one.
  mutating func pathToGoal(from origins: [Origin]) -> Outcome {
    search(from: origins, endsAtGoal: true)
  }

  /// A path on which the stopwatch runs out before the goal is met.
  mutating func pathThatIsLate(from origins: [Origin]) -> Outcome {
    search(from: origins, endsAtGoal: false)
  }

  /// - Parameter origins: The nearest comes first.
  private mutating func search(from origins: [Origin], endsAtGoal: Bool) -> Outcome {
    entries = []
    visits = [:]
    seen = [:]
    var waiting: ArraySlice<Origin> = origins[...]
    var head = 0

    while head < entries.count || !waiting.isEmpty {
      guard stepsLeft > 0, !Task.isCancelled else { return .gaveUp }
      let nextDepth: Int = head < entries.count ? entries[head].depth + 1 : .max
      if let origin = waiting.first, origin.depth <= nextDepth {
        visit(origin.node, with: origin.deadlines, by: origin.edge, from: nil, depth: origin.depth)
        waiting.removeFirst()
        continue
      }

      let entry: Entry = entries[head]
      if !endsAtGoal, isLate(entry) { return .found(path(to: head)) }
      for packed in graph.edges(from: entry.node) {
        stepsLeft -= 1
        let edge: Edge = packed.unpacked(from: entry.node)
        guard let deadlines = graph.deadlines(after: edge, given: entry.deadlines) else { continue }

        if !goal.isMet(by: packed.route, arrivingIn: packed.target) {
          visit(packed.target, with: deadlines, by: edge, from: head, depth: nextDepth)
        } else if endsAtGoal {
          return .found(path(to: head) + [edge])
        }
      }
      head += 1
    }
    return .notFound
  }

  private mutating func visit(
    _ node: Int, with arrival: Deadlines, by edge: Edge?, from parent: Int?, depth: Int
  ) {
    let deadlines: Deadlines = arrival.afterAnyWait
    let recent: ArraySlice<Deadlines> = visits[node, default: []].suffix(Self.visitsCompared)
    guard !recent.contains(where: { $0.includes(deadlines) }) else { return }
    guard seen[node, default: []].insert(deadlines).inserted else { return }

    visits[node] = recent + [deadlines]
    entries.append(
      Entry(node: node, deadlines: deadlines, edge: edge, parent: parent, depth: depth))
  }

  private func isLate(_ entry: Entry) -> Bool {
    let timers: [Int] = graph.deadlines(of: entry.node).timers
    return entry.deadlines.whenDue(Timetable.stopwatch)?.whileNoneIsDue(of: timers) != nil
  }

  private func path(to last: Int) -> [Edge] {
    sequence(first: last) { entries[$0].parent }.compactMap { entries[$0].edge }.reversed()
  }
}

extension StateGraph {
  /// The times just after an edge, unless those before it rule it out.
  func deadlines(after edge: Edge, given before: Deadlines) -> Deadlines? {
    let moment: Timetable.Moment = moment(of: edge)
    let timers: [Int] = before.timers.filter { $0 != Timetable.stopwatch }
    let possible: Deadlines? =
      if let timer = moment.input?.expiringTimer {
        before.whenDue(timer)
      } else {
        before.whileNoneIsDue(of: timers)
      }

    return moment.starts.reduce(possible) { $0?.starting($1.timer, for: $1.time) }?
      .stopping { $0 != Timetable.stopwatch && !moment.running.contains($0) }
  }
}
