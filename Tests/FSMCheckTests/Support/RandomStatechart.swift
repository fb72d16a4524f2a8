extension RandomMachine {
  /// A machine that makes no free choice. It has nesting, regions and histories, and may have raised
  /// and deferred events, wildcards, timers, calls, a list and an inner machine.
  static func statechart(named name: String, seed: Int) -> String {
    var generator = RandomMachine(seed: seed)
    generator.isWild = false
    let outer = generator.text { $0.extras(running: name + "Inner") }
    let inner = """
      machine \(name)Inner {
        initial low
        state low, high
        var steps: 0...2 = 0
        low -> high on rise do steps = (steps + 1) % 3 emit rose(steps: steps)
        high -> low on a if steps < 2
        high -> self on rise do steps = 0
      }
      """
    return outer.replacing("machine M {", with: "machine \(name) {") + "\n" + inner
  }

  private mutating func extras(running inner: String) -> String {
    let options = [
      ["\(source()) -> \(target()) on poke raise b", "event b"],
      ["defer c in \(source())", "event c"],
      ["* -> \(target()) on reset do n = 0"],
      ["** -> \(target()) on panic if on"],
      ["\(source()) -> \(target()) after \(random.below(3))s"],
      ["\(source()) -> self after n * 100 + 250 ms do on = !on"],
      ["\(source()) -> \(target()) on done.* if !on do on = true"],
      ["\(source()) -> \(target()) on jump if in(\(target())) emit jumped(from: n, tag: tag)"],
      [
        "state loading calls load(page: n)",
        "\(source()) -> loading on fetch",
        "loading -> \(target()) on load.success",
        "loading -> loading on load.failure",
      ],
      [
        "var stack: [0...3] max 2 = []",
        "\(source()) -> self on push do stack += [n]",
        "\(source()) -> \(target()) on pop if stack.last == n do stack = stack.dropLast()",
      ],
      [
        "state running runs \(inner)",
        "\(source()) -> running on run",
        "running -> \(target()) on stop",
      ],
    ]
    return options.filter { _ in random.below(3) == 0 }.joined().joined(separator: "\n")
  }

  private mutating func source() -> String {
    random.pick(sources)!
  }

  private mutating func target() -> String {
    random.pick(states)!
  }
}
