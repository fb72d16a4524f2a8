import FSMModel

/// A path of a graph as a test would take it: with waits of exact lengths.
package struct TimedPath {
  /// What a path goes on to show after its last edge.
  enum Ending {
    /// So much time has passed since the edge at this index.
    case timeIsUp(Milliseconds, since: Int)
    /// The timers have just these times left.
    case at(Deadlines)
  }

  package private(set) var signals: [Signal] = []
  private let machine: Machine
  /// The start, and then a step for each signal.
  private var steps: [Step]

  /// - Parameter path: It must begin with the start.
  init(_ path: [StateGraph.Edge], ending: Ending? = nil, in graph: StateGraph) {
    machine = graph.machine
    steps = [graph.step(path[0])]

    for entry in Timetable(Self.moments(of: path, ending: ending, in: graph)).entries {
      let edges: ArraySlice<StateGraph.Edge> = path[entry.moments.clamped(to: path.indices)]
      let transitions: [Int] = edges.flatMap { graph.route(of: $0).transitions }
      let fails: Bool = edges.contains { $0.target == nil }

      let ways: [Step] = machine.steps(from: end, on: entry.signal)
      let meant: Step? = ways.first { step in
        fails ? step.fault != nil : step.route.transitions.starts(with: transitions)
      }
      signals.append(entry.signal)
      steps.append(meant ?? ways[0])
    }
  }

  /// A shortest path to a configuration.
  package init(to node: Int, in graph: StateGraph) {
    self.init(graph.shortestPath(to: node), in: graph)
  }

  /// Where it ends.
  package var end: Configuration { steps[steps.count - 1].configuration }

  var rows: [ScenarioText.Row] {
    let events: [String] = [""] + signals.map(\.description)
    let sources: [Configuration?] = [nil] + steps.map(\.configuration)
    return zip(events, zip(steps, sources)).map { event, taken in
      ScenarioText.Row(event, machine.summary(of: taken.0, from: taken.1))
    }
  }

  var scenarioSteps: [String] {
    zip(signals, steps.dropFirst()).map(machine.scenarioLine)
  }

  private static func moments(
    of path: [StateGraph.Edge], ending: Ending?, in graph: StateGraph
  ) -> [Timetable.Moment] {
    var moments: [Timetable.Moment] = path.map(graph.moment(of:))
    var last = Timetable.Moment(running: [])

    switch ending {
    case nil:
      return moments
    case .at(let deadlines):
      for timer in deadlines.timers {
        last.timeLeft[timer] = deadlines.timeLeft(of: timer)
      }
    case .timeIsUp(let time, since: let first):
      moments[first].starts.append(Route.TimerStart(Timetable.stopwatch, for: time))
      for index in moments.indices[first...] {
        moments[index].running.append(Timetable.stopwatch)
      }
      last.timeLeft[Timetable.stopwatch] = 0
    }
    return moments + [last]
  }
}
