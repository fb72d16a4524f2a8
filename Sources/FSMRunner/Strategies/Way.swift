import FSMAnalysis
import FSMModel

/// A test that is being planned, with where it has come to. Where the spec leaves a choice, it is
/// planned for the first way.
struct Way {
  private(set) var path: Path
  private(set) var end: ConfigurationID
  /// The last step that was added.
  private(set) var lastStep: Step?
  private let oracle: Oracle

  /// A shortest way to one of a graph's configurations.
  init(to node: Int, in graph: StateGraph, oracle: Oracle) {
    let timed = TimedPath(to: node, in: graph)
    path = [.start] + timed.signals.map(oracle.sending)
    end = oracle.id(of: timed.end)
    self.oracle = oracle
  }

  var configuration: Configuration { oracle[end] }

  /// How long it is until the next deadline, if a timer is running.
  var timeLeft: Milliseconds? { configuration.deadlines.next }

  /// The way with one more step, unless tests must not take that.
  func then(_ stimulus: Stimulus) -> Way? {
    guard let expected = oracle.firstExpectation(for: stimulus, in: end) else { return nil }
    var longer: Way = self
    longer.path.append(stimulus)
    longer.end = expected.target
    longer.lastStep = expected.step
    return longer
  }

  func then(_ signal: Signal) -> Way? {
    then(oracle.sending(signal))
  }

  func waiting(_ time: Milliseconds) -> Way {
    time > 0 ? then(.wait(time)) ?? self : self
  }

  /// What is worth sending next: all that is taken, and one sample of each other event. Of those
  /// that take the same transitions, only the first few are kept.
  func nextStimuli(alike most: Int = 1) -> [Stimulus] {
    var counts: [[Int]: [String: Int]] = [:]
    return (oracle.takenStimuli(in: end) + oracle.alphabet).distinct.filter { stimulus in
      guard let expected = oracle.firstExpectation(for: stimulus, in: end) else { return false }
      let transitions: [Int] = expected.step.route.transitions
      counts[transitions, default: [:]][stimulus.name, default: 0] += 1
      return counts[transitions]?[stimulus.name] ?? 0 <= most
    }
  }
}
