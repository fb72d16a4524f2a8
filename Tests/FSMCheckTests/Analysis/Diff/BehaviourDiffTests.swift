import FSMAnalysis
import FSMModel
import Testing

struct BehaviourDiffTests {
  @Test func aDifferenceIsFoundByAShortestPath() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<80 {
      let mealy = Mealy(states: 2 + random.below(6), events: 2, gaps: true, &random)
      let other = mealy.mutant(extraStates: random.below(2), faults: random.below(2), &random)
      let diff = try BehaviourDiff(
        machine(mealy.text()), machine(other.text()), sharedEventsOnly: false)

      switch diff.run(limit: 1000) {
      case .equivalent: #expect(mealy.distance(to: other) == nil)
      case .different(let path, _, _): #expect(mealy.distance(to: other) == path.count)
      case .unfinished: Issue.record("the comparison did not finish")
      }
    }
  }

  @Test(arguments: [
    ("a -> b on x", "a -> b on x", "equivalent"),
    ("a -> b on x emit o", "a -> a on x emit o", "[x, x]: rejects it | emits o"),
    ("a -> b on x emit o, p", "a -> b on x", "[x]: emits o, p | emits none"),
    ("a -> b on x", "a -> a or b on x", "[x]: goes to b | goes to a or goes to b"),
    ("a -> b auto", "", "[]: starts in b | starts in a"),
    ("a -> b on x", "a -> b on x; b -> a on y", "[x, y]: rejects it | goes to a"),
    (
      "var n: 0...1 = 0; a -> a on x do n += 1", "a -> a on x",
      "[x, x]: fails with out-of-range | goes to a"
    ),
    (
      "event x(n: Int); a -> b on x if n > 5", "event x(n: Int); a -> b on x if n > 90",
      "[x(n: 6)]: goes to b | rejects it"
    ),
    ("a -> b on x", "a -> b on x; exclude x in a if true", "[x]: goes to b | excludes it"),
    ("b -> a on x; defer x in a", "b -> a on x", "[x]: defers it | rejects it"),
    (
      "var l: [Int] max 1 = []; a -> a on x do l += [1]",
      "var l: [Int] max 2 = []; a -> a on x do l += [1]", "equivalent"
    ),
    ("var n: Int = 0; a -> a on x do n += 1", "a -> a on x", "unfinished after 20"),
  ])
  func whatEachMachineDoesIsSaid(old: String, new: String, expected: String) throws {
    #expect(try compare(old, new) == expected)
  }

  @Test func eventsOfOneMachineAloneCanBeLeftOut() throws {
    let result = try compare("a -> b on x", "a -> b on x; b -> a on y", sharedEventsOnly: true)

    #expect(result == "equivalent")
  }

  private func compare(_ old: String, _ new: String, sharedEventsOnly: Bool = false) throws
    -> String
  {
    let machines = try [old, new].map { try machine("machine M { initial a; state a, b; \($0) }") }
    let diff = BehaviourDiff(machines[0], machines[1], sharedEventsOnly: sharedEventsOnly)
    return switch diff.run(limit: 20) {
    case .equivalent: "equivalent"
    case .different(let path, let old, let new): "\(path): \(old) | \(new)"
    case .unfinished(let pairs): "unfinished after \(pairs)"
    }
  }
}
