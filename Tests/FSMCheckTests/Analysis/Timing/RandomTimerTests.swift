import FSMAnalysis
import FSMModel
import Testing

/// Holds the search over deadlines against one that lets time pass a millisecond at a time.
struct RandomTimerTests {
  /// Two regions whose timers overlap. Their delays are multiples of `unit` milliseconds.
  static func text(seed: Int, unit: Int = 1, requiring requirement: String = "") -> String {
    var random = SeededRandom(seed: seed)
    let regions = ["a", "b"].map { region in
      var lines = [
        "state \(region) {", "initial \(region)0", "state \(region)0, \(region)1, \(region)2",
      ]
      for source in 0..<3 {
        let other = (region == "a" ? "b" : "a") + "\(random.below(3))"
        let condition = random.below(3) == 0 ? "if in(\(other))" : ""
        if random.below(4) > 0 {
          let delay = (1 + random.below(4)) * unit
          lines.append(
            "\(region)\(source) -> \(region)\(random.below(3)) after \(delay)ms \(condition)")
        }
        if random.below(2) == 0 {
          lines.append("\(region)\(source) -> \(region)\(random.below(3)) on go\(random.below(2))")
        }
      }
      return lines.joined(separator: "\n") + "\n}"
    }
    return
      "machine M {\nevent go0, go1\nparallel p {\n\(regions.joined(separator: "\n"))\n}\n\(requirement)\n}"
  }

  /// Every exact configuration, with what an event or a timer that is due makes of it.
  struct Ticks {
    let machine: Machine
    private(set) var all: Set<Configuration> = []

    init(_ machine: Machine) {
      self.machine = machine
      var stack = machine.starts().map(\.configuration)
      while let next = stack.popLast() {
        guard all.insert(next).inserted else { continue }
        stack += instantMoves(from: next) + [tick(next)].compactMap(\.self)
      }
    }

    func instantMoves(from source: Configuration) -> [Configuration] {
      let due = source.deadlines.timers.filter { source.deadlines.timeLeft(of: $0) == 0 }
      let signals = due.isEmpty ? [Signal("go0"), Signal("go1")] : due.map(Signal.expiry)
      return signals.flatMap { machine.steps(from: source, on: $0) }.map(\.configuration)
    }

    /// Time cannot pass while a timer is due.
    func tick(_ source: Configuration) -> Configuration? {
      guard source.deadlines.next != 0 else { return nil }
      var later = source
      later.deadlines = source.deadlines.after(1)
      return later
    }

    /// Everywhere that can be come to with no time passing, by way of what is allowed.
    func closure(of sources: Set<Configuration>, where isAllowed: (Configuration) -> Bool) -> Set<
      Configuration
    > {
      var found: Set<Configuration> = []
      var stack = Array(sources)
      while let next = stack.popLast() {
        if isAllowed(next), found.insert(next).inserted { stack += instantMoves(from: next) }
      }
      return found
    }

    /// Where things can stand at each millisecond, on paths that keep to what is allowed.
    func moments(
      from sources: Set<Configuration>, through last: Int,
      where isAllowed: (Configuration) -> Bool = { _ in true }
    ) -> [Set<Configuration>] {
      var moments = [closure(of: sources, where: isAllowed)]
      for _ in 0..<last {
        moments.append(
          closure(of: Set(moments[moments.count - 1].compactMap(tick)), where: isAllowed))
      }
      return moments
    }

    func isIn(_ state: String) -> (Configuration) -> Bool {
      { $0.leaves.contains { machine.states[$0].name.text == state } }
    }
  }

  private func fails(_ requirement: String, seed: Int) throws -> Bool {
    try machine(Self.text(seed: seed, requiring: "require " + requirement)).graph.findings
      .contains { $0.code == .requirement }
  }

  @Test func theSameStatesAreReached() throws {
    for seed in 0..<80 {
      let model = try machine(Self.text(seed: seed))
      let graph = model.graph

      #expect(
        Set((0..<graph.count).map { graph[$0].leaves }) == Set(Ticks(model).all.map(\.leaves)),
        "seed \(seed)")
    }
  }

  @Test(arguments: [1, 7, 1000]) func eachPathThatIsShownLeadsWhereItShould(unit: Int) throws {
    for seed in 0..<30 {
      let model = try machine(Self.text(seed: seed, unit: unit))
      let graph = model.graph
      for node in graph.restingNodes {
        let ends = TimedPath(to: node, in: graph).signals.reduce([model.starts()[0].configuration])
        { sources, signal in
          sources.flatMap { model.steps(from: $0, on: signal) }.map(\.configuration)
        }
        #expect(ends.contains { $0.leaves == graph[node].leaves }, "seed \(seed), node \(node)")
      }
    }
  }

  @Test func aGoalIsReachedInTimeJustWhenTicksReachIt() throws {
    var verdicts: Set<Bool> = []
    for seed in 0..<80 {
      let ticks = Ticks(try machine(Self.text(seed: seed)))
      let time = seed % 6
      let moments = ticks.moments(from: [ticks.machine.starts()[0].configuration], through: time)
      let isReached = moments.contains { $0.contains(where: ticks.isIn("a2")) }

      verdicts.insert(isReached)
      #expect(try fails("can reach a2 within \(time)ms", seed: seed) == !isReached, "seed \(seed)")
    }
    #expect(verdicts.count == 2)
  }

  @Test func aDeadlineIsMissedJustWhenTicksMissIt() throws {
    var verdicts: Set<Bool> = []
    for seed in 0..<80 {
      let ticks = Ticks(try machine(Self.text(seed: seed)))
      let time = 1 + seed % 7
      let waiting = ticks.moments(from: ticks.all.filter(ticks.isIn("a1")), through: time + 1) {
        !ticks.isIn("a0")($0)
      }
      let isMissed = !waiting[time + 1].isEmpty

      if !waiting[0].isEmpty { verdicts.insert(isMissed) }
      #expect(try fails("a1 leads to a0 within \(time)ms", seed: seed) == isMissed, "seed \(seed)")
    }
    #expect(verdicts.count == 2)
  }

  /// The longer timers are past the length up to which the search counts milliseconds.
  @Test func longerTimersReachTheSameStatesAsTicksDo() throws {
    for seed in 0..<15 {
      let model = try machine(Self.text(seed: seed, unit: 6))
      let graph = model.graph

      #expect(
        Set((0..<graph.count).map { graph[$0].leaves }) == Set(Ticks(model).all.map(\.leaves)),
        "seed \(seed)")
    }
  }

  @Test func aWaitIsTheSameAsItsTicks() throws {
    for seed in 0..<30 {
      let ticks = Ticks(try machine(Self.text(seed: seed)))
      for source in ticks.all where source.deadlines.next != 0 {
        var stepped: Set = [source]
        for _ in 0..<5 {
          stepped = Set(
            stepped.flatMap { ticks.machine.steps(from: $0, on: .wait(1)) }.map(\.configuration))
        }
        #expect(
          Set(ticks.machine.steps(from: source, on: .wait(5)).map(\.configuration)) == stepped,
          "seed \(seed)")
      }
    }
  }

  @Test func fiveMinutesCostNoMoreThanFiveMilliseconds() throws {
    let link = { (delay: String) in
      "machine M { initial idle; state idle, busy; final closed; idle -> busy on open; busy -> idle on finish; idle -> closed after \(delay) }"
    }
    #expect(try machine(link("5min")).graph.count == machine(link("5ms")).graph.count)

    for seed in 0..<30 {
      let counts = try [60_000, 3_600_000].map {
        try machine(Self.text(seed: seed, unit: $0)).graph
      }
      #expect(counts.allSatisfy { $0.isComplete }, "seed \(seed)")
      #expect(counts[0].count == counts[1].count, "seed \(seed)")
    }
  }
}
