import FSMAnalysis
import FSMModel
import Testing

@testable import FSMRunner

struct MonitorTests {
  /// After `x` it has passed `v`, is in `b` and `r` with `n` at 0.3, and has emitted `o(k: 1)`.
  static let spec = """
    machine M {
      initial a
      state a, v, w
      parallel p { state left { state b }; state r }
      var n: Double = 0
      a -> v on x do n = 0.3 emit o(k: 1)
      v -> p auto
      ignore quiet in a
      exclude never in a
      event other; event quiet; event never
    }
    """

  static func monitor(of text: String) throws -> Monitor {
    let machine = try machine(text)
    var monitor = Monitor(Oracle(machine, inputs: Alphabet(machine).inputs))
    monitor.assume(.start)
    return monitor
  }

  /// The judgement of one event, in a word.
  static func judge(_ event: String, _ reply: MachineReply, by monitor: inout Monitor) -> String {
    switch monitor.judge(monitor.oracle.sending(Signal(event)), .machine(reply)) {
    case .agrees: return "agrees"
    case .specIsSilent: return "silent"
    case .differs(let failure):
      guard case .mismatch(let aspect, _) = failure.symptom else { return "breakdown" }
      return aspect.names.joined()
    }
  }

  static let replies: [(String, MachineReply, String)] = [
    ("x", MachineReply(), "agrees"),
    ("x", MachineReply(states: ["b", "r"]), "agrees"),
    ("x", MachineReply(states: ["r", "p", "left.b"]), "agrees"),
    ("x", MachineReply(states: ["b"]), "state"),
    ("x", MachineReply(states: ["b", "r", "a"]), "state"),
    ("x", MachineReply(states: ["b", "r", "z"]), "state"),
    ("x", MachineReply(accepted: false), "acceptance"),
    (
      "x", MachineReply(outputs: [Signal("o", arguments: ["k": .int(1), "j": .null])]), "agrees"
    ),
    ("x", MachineReply(outputs: [Signal("o")]), "outputs"),
    ("x", MachineReply(outputs: []), "outputs"),
    ("x", MachineReply(data: ["n": .double(0.1 + 0.2), "extra": .int(1)]), "agrees"),
    ("x", MachineReply(data: ["n": .double(0.300001)]), "data"),
    ("x", MachineReply(via: ["v"]), "agrees"),
    ("x", MachineReply(via: ["v", "p", "b", "r"]), "agrees"),
    ("x", MachineReply(via: []), "via"),
    ("x", MachineReply(via: ["v", "w"]), "via"),
    ("other", MachineReply(accepted: false, states: ["a"]), "agrees"),
    ("other", MachineReply(accepted: true, states: ["a"]), "acceptance"),
    ("quiet", MachineReply(accepted: true, states: ["a"]), "agrees"),
    ("quiet", MachineReply(accepted: true, states: ["w"]), "state"),
    ("never", MachineReply(states: ["w"]), "silent"),
  ]

  @Test(arguments: replies)
  func aReplyIsJudgedInWhatItShows(event: String, reply: MachineReply, judgement: String) throws {
    var monitor = try Self.monitor(of: Self.spec)
    #expect(Self.judge(event, reply, by: &monitor) == judgement)
  }

  @Test func leavingOutputsOutMeansNoneOnceTheyHaveBeenShown() throws {
    var monitor = try Self.monitor(of: "machine M { state s; s -> self on x emit o }")
    let replies = [MachineReply(), MachineReply(outputs: [Signal("o")]), MachineReply()]
    #expect(replies.map { Self.judge("x", $0, by: &monitor) } == ["agrees", "agrees", "outputs"])
  }

  @Test func aReplyThatAgreedBeforeThenIsJudgedAgain() throws {
    var monitor = try Self.monitor(of: "machine M { state s; s -> self on x, y emit o }")
    #expect(Self.judge("x", MachineReply(), by: &monitor) == "agrees")
    #expect(Self.judge("y", MachineReply(outputs: [Signal("o")]), by: &monitor) == "agrees")
    #expect(Self.judge("x", MachineReply(), by: &monitor) == "outputs")
  }

  @Test func aCopyGoesOnByItself() throws {
    let original = try Self.monitor(of: Sample.door)
    var copy = original
    #expect(Self.judge("push", MachineReply(states: ["open"]), by: &copy) == "agrees")

    #expect(copy.visibility.afterEvents == .state)
    #expect(original.visibility.afterEvents == [])
    #expect(original.readings.steps.count == 1)
  }

  /// The reference keeps every series of steps that fits, with no merging.
  @Test(arguments: 0..<40)
  func aTransitionCountsOnlyIfEveryReadingTakesIt(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let rows = (0..<4).flatMap { state in
      ["x", "y"].map { event in
        let first = random.below(4)
        let targets = random.below(2) == 0 ? "s\(first)" : "s\(first) or s\((first + 1) % 4)"
        return "s\(state) -> \(targets) on \(event) emit o\(random.below(2))"
      }
    }
    var monitor = try Self.monitor(
      of: "machine M { initial s0; state s0, s1, s2, s3; \(rows.joined(separator: "; ")) }")
    let machine = monitor.oracle.machine

    var series = machine.starts().map { [$0] }
    for _ in 0..<7 {
      let event = random.below(2) == 0 ? "x" : "y"
      let longer = series.flatMap { steps in
        machine.steps(from: steps[steps.count - 1].configuration, on: Signal(event)).map {
          steps + [$0]
        }
      }
      let outputs = try #require(random.pick(longer)?.last?.outputs)
      series = longer.filter { $0.last?.outputs == outputs }
      #expect(Self.judge(event, MachineReply(outputs: outputs), by: &monitor) == "agrees")
    }

    let certain = series[0].indices.map { index in
      series[0][index].route.transitions.filter { transition in
        series.allSatisfy { $0[index].route.transitions.contains(transition) }
      }
    }
    #expect(monitor.readings.coveredParts.map(\.transitions) == certain)
  }
}
