import FSMModel

// A graph knows only in which order timers can run out. Tests and reports need the waits between.
extension StateGraph {
  /// The first of each group of configurations that differ only in how long their timers have left,
  /// and in which an event can come.
  package var restingNodes: [Int] {
    guard !machine.timers.isEmpty else { return Array(0..<mapped) }

    var seen: Set<Configuration> = []
    return (0..<mapped).filter { node in
      deadlines(of: node).whileNoneIsDue != nil && seen.insert(self[node].ignoringTimes).inserted
    }
  }

  /// Whether it never matters when an event comes, so long as no timer has run out.
  var areTimersInStep: Bool {
    machine.timers.isEmpty || packing.backgrounds.values.allSatisfy(\.deadlines.areInStep)
  }

  var hasTooManyTimings: Bool {
    machine.timers.count > 1 && packing.backgrounds.count > Self.mostTimings
  }

  func deadlines(of node: Int) -> Deadlines {
    keys.withKey(node, packing.background)?.deadlines ?? .none
  }

  /// Some inputs from a fresh start, with the waits that let each come in its turn.
  package func signals(sending numbers: [Int]) -> [Signal] {
    guard !machine.timers.isEmpty, let start = starts.first else {
      return numbers.map { inputs[$0] }
    }

    var node: Int = start.target
    var moments: [Timetable.Moment] = [moment(of: .start(start))]
    for input in numbers {
      if let edge = edges(from: node).first(where: { $0.input == input }) {
        moments.append(moment(of: edge.unpacked(from: node)))
        node = edge.target
      } else if inputs[input].kind == .named, deadlines(of: node).whileNoneIsDue != nil {
        moments.append(Timetable.Moment(input: inputs[input], running: deadlines(of: node).timers))
      }
    }
    return Timetable(moments).entries.map(\.signal)
  }

  func moment(of edge: Edge) -> Timetable.Moment {
    let input: Signal? = edge.input.map { inputs[$0] }
    var moment = Timetable.Moment(input: input, running: edge.target.map(deadlines)?.timers ?? [])
    moment.starts = route(of: edge).timerStarts
    if let timer = input?.expiringTimer { moment.timeLeft[timer] = 0 }
    return moment
  }
}
