import FSMModel

extension RandomMachine {
  /// A machine of three regions, which share events, ask about each other, finish, and are left and
  /// resumed together.
  static func regions(seed: Int) -> String {
    var random = SeededRandom(seed: seed)
    let regions = ["p", "q", "r"]
    let leaves = regions.flatMap { region in (0..<3).map { "\(region)\($0)" } }

    var lines = ["machine M {", "ordered", "initial all", "state away", "var n: 0...2 = 0"]
    lines.append("parallel all {")
    for region in regions {
      let exit = random.pick(["", "", "{ exit do n = (n + 1) % 3 }"])!
      let last = random.pick(["state", "state", "final"])!
      lines.append(
        """
        state \(region) {
          initial \(region)0
          state \(region)0
          state \(region)1 \(exit)
          \(last) \(region)2
          history \(region)Again
        }
        """)
    }
    lines.append("}")

    for region in regions {
      for (source, target) in [(0, 1), (1, 2), (1, 0)] {
        let trigger = random.pick([
          "on a", "on b", "on c", "on \(region)", "on \(region)", "after 1s",
        ])!
        let other = random.pick(leaves)!
        let clause = random.pick([
          "", "", "", "if in(\(other))", "if !in(\(other))", "if n < 2 do n += 1", "raise b",
        ])!
        lines.append("\(region)\(source) -> \(region)\(target) \(trigger) \(clause)")
      }
    }
    lines += [
      "\(random.pick(["all", "p1", "q0", "r"])!) -> away on leave",
      "away -> \(random.pick(["all", "pAgain", "qAgain", "r1"])!) on back",
      "event a, b, c",
      random.pick(["", "", "defer c in p1", "defer c in q1, r1"])!,
      random.pick(["", "all -> away on done", "p0 -> q1 on cross", "all -> all on c"])!,
      random.pick(["", "require never p1 -> away", "require can always reach q0"])!,
      "}",
    ]
    return lines.joined(separator: "\n")
  }
}
