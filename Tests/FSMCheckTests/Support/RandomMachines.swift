import FSMModel

/// A Mealy machine as a table, which tests can mutate and run with no help from the code under test.
struct Mealy: Equatable {
  var rows: [[(target: Int, output: Int)?]]

  init(states: Int, events: Int, outputs: Int = 2, gaps: Bool = false, _ random: inout SeededRandom)
  {
    rows = (0..<states).map { state in
      (0..<events).map { event in
        gaps && event > 0 && random.below(4) == 0
          ? nil
          : (
            event == 0 && state < states - 1 ? state + 1 : random.below(states),
            random.below(outputs)
          )
      }
    }
  }

  static func == (left: Mealy, right: Mealy) -> Bool { left.distance(to: right) == nil }

  func text(_ extra: String = "") -> String {
    let lines = rows.enumerated().flatMap { state, row in
      ["state s\(state)"]
        + row.enumerated().compactMap { event, cell in
          cell.map { "s\(state) -> s\($0.target) on e\(event) emit o\($0.output)" }
        }
    }
    return
      "machine M {\ninitial s0\nevent \(rows[0].indices.map { "e\($0)" }.joined(separator: ", "))\n\(lines.joined(separator: "\n"))\n\(extra)\n}"
  }

  func outputs(_ events: [Int]) -> [Int?] {
    var state = 0
    return events.map { event in
      defer { state = rows[state][event]?.target ?? state }
      return rows[state][event]?.output
    }
  }

  /// The length of a shortest path that tells them apart. With `skipsGaps`, this machine's gaps are never sent.
  func distance(to other: Mealy, skipsGaps: Bool = false) -> Int? {
    var (level, seen, length) = ([[0, 0]], Set([[0, 0]]), 0)
    while !level.isEmpty {
      length += 1
      var next: [[Int]] = []
      for pair in level {
        for (left, right) in zip(rows[pair[0]], other.rows[pair[1]]) where left != nil || !skipsGaps
        {
          if left?.output != right?.output { return length }
          let target = [left?.target ?? pair[0], right?.target ?? pair[1]]
          if seen.insert(target).inserted { next.append(target) }
        }
      }
      level = next
    }
    return nil
  }

  /// A copy with some states cloned, and then some cells changed.
  func mutant(extraStates: Int, faults: Int, _ random: inout SeededRandom) -> Mealy {
    var copy = self
    for _ in 0..<extraStates {
      let (state, event) = (random.below(copy.rows.count), random.below(rows[0].count))
      copy.rows.append(copy.rows[copy.rows[state][event]?.target ?? state])
      let clone = copy.rows.count - 1
      copy.rows[state][event]?.target = clone
    }
    for _ in 0..<faults {
      let (state, event) = (
        extraStates > 0 && random.below(3) > 0
          ? copy.rows.count - 1 : random.below(copy.rows.count),
        random.below(rows[0].count)
      )
      let target = random.below(copy.rows.count)
      if random.below(4) == 0 {
        copy.rows[state][event]?.output ^= 1
      } else {
        copy.rows[state][event]?.target = target
      }
    }
    return copy
  }
}

/// Text for a machine that may use every feature of the language.
struct RandomMachine {
  var random: SeededRandom
  var isNested = true
  /// Whether it may overlap, leave its ranges, loop for ever and make free choices.
  var isWild = true
  var names = (0..<40).map { "s\($0)" }
  var events = ["a", "b", "c"]
  private(set) var states: [String] = []
  private var sources: [String] = []
  private var histories: [String] = []

  init(seed: Int) { random = SeededRandom(seed: seed) }

  private mutating func pick(_ options: String...) -> String { random.pick(options)! }

  private mutating func block(depth: Int) -> String {
    var lines: [String] = []
    for index in 0..<2 + random.below(depth == 0 ? 3 : 2) where index == 0 || states.count < 14 {
      let name = names[states.count + histories.count]
      states.append(name)
      let kind =
        index > 0 && random.below(6) == 0
        ? "final"
        : isNested && depth < 2 && states.count < 9 ? pick("", "", "", "state", "parallel") : ""
      if index == 0 { lines.append("initial \(name)") }
      if kind != "final" { sources.append(name) }
      switch kind {
      case "final": lines.append("final \(name)")
      case "state":
        let inner = block(depth: depth + 1)
        let history = names[states.count + histories.count]
        histories.append(history)
        lines.append(
          "state \(name) {\n\(inner)\n\(pick("history", "deep history")) \(history)\n\(pick("", "exit emit \(events[0])"))\n}"
        )
      case "parallel":
        let regions = (0..<2).map { _ in
          let region = names[states.count + histories.count]
          states.append(region)
          return "state \(region) {\n\(block(depth: 2))\n}"
        }
        lines.append("parallel \(name) {\n\(regions.joined(separator: "\n"))\n}")
      default: lines.append("state \(name)" + pick("", "", "", " { entry do on = !on }"))
      }
    }
    return lines.joined(separator: "\n")
  }

  mutating func text(_ extra: (inout RandomMachine) -> String = { _ in "" }) -> String {
    var lines = [
      block(depth: 0), "var n: 0...3 = 0", "var on: Bool = false", #"var tag: ["x", "y"]? = nil"#,
      "event set(k: 0...2)",
    ]
    for source in sources {
      for event in events + ["set"] where random.below(2) == 0 {
        let test =
          event == "set"
          ? pick("k > n", "k == 1")
          : pick("", "", "n < 3", "on && n > 0", #"tag == "x" || n % 2 == 0"#)
        let action =
          event == "set"
          ? "do n = k"
          : pick(
            "", "", "do n = (n + 1) % 4", #"do tag = "x", on = true"#, "do tag = nil",
            "emit \(events[1])",
            isWild ? "do n += 1" : "")
        let target = random.below(8) == 0 ? "self" : random.pick(states + histories)!
        lines.append(
          "\(source) -> \(target)\(isWild && random.below(12) == 0 ? " or self" : "") on \(event) \(test.isEmpty ? "" : "if " + test) \(action)"
        )
        if !test.isEmpty, random.below(2) == 0 {
          lines.append(
            "\(source) -> \(random.pick(states)!) on \(event) \(isWild ? pick("else", "else", "if on") : "else")"
          )
        }
      }
      if random.below(8) == 0 {
        lines.append(
          "\(source) -> \(random.pick(states)!) auto if n == 2 \(isWild ? pick("", "do n = 0") : "do n = 0")"
        )
      }
      if isWild, random.below(10) == 0 {
        lines.append("\(source) -> self on go if in(\(random.pick(states)!)) raise \(events[0])")
      }
    }
    return "machine M {\n\(lines.joined(separator: "\n"))\n\(extra(&self))\n}"
  }
}
