import FSMModel

// Tests rely on what each seed gives, so the order in which random numbers are drawn matters.

/// A Mealy machine as a table, which tests can mutate and run without the code under test.
struct Mealy: Equatable {
  typealias Cell = (target: Int, output: Int)

  private struct StatePair: Hashable {
    var own = 0
    var other = 0
  }

  /// What each event does in each state. In a gap, it is not taken.
  var rows: [[Cell?]]

  /// A random machine, in which event 0 leads through all the states in turn.
  init(states: Int, events: Int, outputs: Int = 2, gaps: Bool = false, _ random: inout SeededRandom)
  {
    rows = (0..<states).map { state in
      (0..<events).map { event in
        if gaps, event > 0, random.below(4) == 0 { return nil }

        let leadsToNextState = event == 0 && state < states - 1
        let target = leadsToNextState ? state + 1 : random.below(states)
        return (target, random.below(outputs))
      }
    }
  }

  /// Whether they behave alike.
  static func == (left: Mealy, right: Mealy) -> Bool {
    left.distance(to: right) == nil
  }

  /// The machine as a spec, with some more statements at its end.
  func text(_ extra: String = "") -> String {
    let events = rows[0].indices.map { "e\($0)" }.joined(separator: ", ")

    var lines = ["machine M {", "initial s0", "event \(events)"]
    for (state, row) in rows.enumerated() {
      lines.append("state s\(state)")
      for case (let event, let cell?) in row.enumerated() {
        lines.append("s\(state) -> s\(cell.target) on e\(event) emit o\(cell.output)")
      }
    }
    lines += [extra, "}"]
    return lines.joined(separator: "\n")
  }

  /// What each event emits, from a fresh start.
  func outputs(_ events: [Int]) -> [Int?] {
    var state = 0
    return events.map { event in
      let cell = rows[state][event]
      state = cell?.target ?? state
      return cell?.output
    }
  }

  /// The length of a shortest path that tells them apart.
  /// With `skipsGaps`, this machine's gaps are never sent.
  func distance(to other: Mealy, skipsGaps: Bool = false) -> Int? {
    var level = [StatePair()]
    var seen = Set(level)
    var length = 0
    while !level.isEmpty {
      length += 1
      var nextLevel: [StatePair] = []
      for pair in level {
        for (own, other) in zip(rows[pair.own], other.rows[pair.other]) {
          if skipsGaps, own == nil { continue }
          if own?.output != other?.output { return length }

          let next = StatePair(own: own?.target ?? pair.own, other: other?.target ?? pair.other)
          if seen.insert(next).inserted {
            nextLevel.append(next)
          }
        }
      }
      level = nextLevel
    }
    return nil
  }

  /// A copy with some states cloned, and then some cells changed.
  func mutant(extraStates: Int, faults: Int, _ random: inout SeededRandom) -> Mealy {
    var copy = self
    for _ in 0..<extraStates {
      copy.cloneAState(&random)
    }
    for _ in 0..<faults {
      copy.changeACell(favouringLastState: extraStates > 0, &random)
    }
    return copy
  }

  /// Leads one cell to a copy of its target, which changes no behaviour.
  private mutating func cloneAState(_ random: inout SeededRandom) {
    let state = random.below(rows.count)
    let event = random.below(rows[0].count)
    let original = rows[state][event]?.target ?? state
    let clone = rows.count

    rows.append(rows[original])
    rows[state][event]?.target = clone
  }

  private mutating func changeACell(favouringLastState: Bool, _ random: inout SeededRandom) {
    let isInLastState = favouringLastState && random.below(3) > 0
    let state = isInLastState ? rows.count - 1 : random.below(rows.count)
    let event = random.below(rows[0].count)
    let target = random.below(rows.count)

    if random.below(4) == 0 {
      rows[state][event]?.output ^= 1
    } else {
      rows[state][event]?.target = target
    }
  }
}

/// Text for a machine that may use every feature of the language.
struct RandomMachine {
  private enum Kind {
    case plain, final, compound, parallel
  }

  private static let deepest = 2
  /// With this many states, a block gets no more than the one that it needs.
  private static let enoughStates = 14
  /// With this many, no new state has others inside it.
  private static let enoughStatesToStopNesting = 9

  var random: SeededRandom
  var isNested = true
  /// Whether it may overlap, leave its ranges, loop for ever and make free choices.
  var isWild = true
  var names = (0..<40).map { "s\($0)" }
  var events = ["a", "b", "c"]
  private(set) var states: [String] = []
  /// The states that may have transitions.
  private(set) var sources: [String] = []
  private var histories: [String] = []

  init(seed: Int) {
    random = SeededRandom(seed: seed)
  }

  /// The machine as a spec. It ends with `extra`, which is called once the states are known.
  mutating func text(_ extra: (inout RandomMachine) -> String = { _ in "" }) -> String {
    var lines = [
      "machine M {",
      block(depth: 0),
      "var n: 0...3 = 0",
      "var on: Bool = false",
      #"var tag: ["x", "y"]? = nil"#,
      "event set(k: 0...2)",
    ]
    for source in sources {
      lines += transitions(from: source)
    }
    lines += [extra(&self), "}"]
    return lines.joined(separator: "\n")
  }

  private mutating func pick<Option>(_ options: Option...) -> Option {
    random.pick(options)!
  }

  private mutating func oneIn(_ count: Int) -> Bool {
    random.below(count) == 0
  }

  // MARK: - States

  private var nextName: String { names[states.count + histories.count] }

  private mutating func addState() -> String {
    let name = nextName
    states.append(name)
    return name
  }

  private mutating func anyState() -> String {
    random.pick(states)!
  }

  /// The declarations of some sibling states.
  private mutating func block(depth: Int) -> String {
    let count = 2 + random.below(depth == 0 ? 3 : 2)

    var lines = ["initial \(nextName)"]
    for index in 0..<count where index == 0 || states.count < Self.enoughStates {
      let name = addState()
      let kind = kind(isInitial: index == 0, depth: depth)
      if kind != .final {
        sources.append(name)
      }
      lines.append(declaration(of: name, as: kind, depth: depth))
    }
    return lines.joined(separator: "\n")
  }

  private mutating func kind(isInitial: Bool, depth: Int) -> Kind {
    if !isInitial, oneIn(6) { return .final }

    let mayNest = isNested && depth < Self.deepest && states.count < Self.enoughStatesToStopNesting
    return mayNest ? pick(.plain, .plain, .plain, .compound, .parallel) : .plain
  }

  private mutating func declaration(of name: String, as kind: Kind, depth: Int) -> String {
    switch kind {
    case .plain:
      return "state \(name)" + pick("", "", "", " { entry do on = !on }")

    case .final:
      return "final \(name)"

    case .compound:
      let inner = block(depth: depth + 1)
      let history = nextName
      histories.append(history)
      let keyword = pick("history", "deep history")
      let exit = pick("", "exit emit \(events[0])")
      return "state \(name) {\n\(inner)\n\(keyword) \(history)\n\(exit)\n}"

    case .parallel:
      let first = region()
      let second = region()
      return "parallel \(name) {\n\(first)\n\(second)\n}"
    }
  }

  private mutating func region() -> String {
    let name = addState()
    return "state \(name) {\n\(block(depth: Self.deepest))\n}"
  }

  // MARK: - Transitions

  private mutating func transitions(from source: String) -> [String] {
    var lines: [String] = []
    for event in events + ["set"] where oneIn(2) {
      lines += transitions(from: source, on: event)
    }

    if oneIn(8) {
      let target = anyState()
      let action = isWild ? pick("", "do n = 0") : "do n = 0"
      lines.append("\(source) -> \(target) auto if n == 2 \(action)")
    }
    if isWild, oneIn(10) {
      lines.append("\(source) -> self on go if in(\(anyState())) raise \(events[0])")
    }
    return lines
  }

  /// One transition, and if it has a guard, perhaps a second.
  private mutating func transitions(from source: String, on event: String) -> [String] {
    let condition = condition(on: event)
    let action = action(on: event)
    let target = oneIn(8) ? "self" : random.pick(states + histories)!
    let alternative = isWild && oneIn(12) ? " or self" : ""
    let first = "\(source) -> \(target)\(alternative) on \(event) \(condition) \(action)"
    guard !condition.isEmpty, oneIn(2) else { return [first] }

    let otherTarget = anyState()
    let otherCondition = isWild ? pick("else", "else", "if on") : "else"
    return [first, "\(source) -> \(otherTarget) on \(event) \(otherCondition)"]
  }

  private mutating func condition(on event: String) -> String {
    if event == "set" { return pick("if k > n", "if k == 1") }
    return pick("", "", "if n < 3", "if on && n > 0", #"if tag == "x" || n % 2 == 0"#)
  }

  private mutating func action(on event: String) -> String {
    if event == "set" { return "do n = k" }

    let mayLeaveRange = isWild ? "do n += 1" : ""
    return pick(
      "", "", "do n = (n + 1) % 4", #"do tag = "x", on = true"#, "do tag = nil",
      "emit \(events[1])", mayLeaveRange)
  }
}
