import FSMModel

/// A breadth-first search of two machines side by side.
///
/// A machine with free choices is followed as the set of configurations that it could be in.
struct DifferenceSearch {
  /// Where each machine could be after the same events, having behaved alike.
  private struct Pair: Hashable {
    let old: [Configuration]
    let new: [Configuration]
    /// How many waits on the way ended just before a deadline.
    let shortWaits: Int

    var deadlines: [Deadlines] { (old + new).map(\.deadlines) }

    /// Whether there is more than one deadline, so that it may matter just when an event comes.
    var hasOverlappingTimers: Bool {
      deadlines.flatMap { $0.timers.map($0.timeLeft(of:)) }.distinct.count > 1
    }
  }

  private enum Origin: Equatable {
    case start
    /// An input sent in the pair of some number.
    case input(Signal, in: Int)
  }

  /// Each such wait shifts one timer against the others, which could go on a millisecond at a time.
  private static let mostShortWaits: Int = 2

  private let old: Machine
  private let new: Machine
  private let inputs: [Signal]
  private let comparesStates: Bool
  private let pairs: Numbering<Pair> = .init()
  /// How each pair was first reached.
  private var arrivals: [Origin] = []

  init(old: Machine, new: Machine, inputs: [Signal]) {
    self.old = old
    self.new = new
    self.inputs = inputs
    comparesStates = !old.hasOutputs && !new.hasOutputs
  }

  mutating func run(limit: Int) -> BehaviourDiff.Result {
    if let difference = compare(old.starts(), new.starts(), at: .start) { return difference }

    var bounds: Set<String> = []
    var current = 0
    while current < pairs.count {
      guard pairs.count <= limit else { return .unfinished(pairs: limit) }

      let pair: Pair = pairs[current]
      if pair.hasOverlappingTimers { bounds.insert("short of every moment where timers overlap") }

      for event in inputs + Self.waits(in: pair) {
        let oldSteps: [Step] = pair.old.flatMap { old.steps(from: $0, onForeign: event) }
        let newSteps: [Step] = pair.new.flatMap { new.steps(from: $0, onForeign: event) }
        let met: [String] = old.bounds(hiding: oldSteps) + new.bounds(hiding: newSteps)
        guard met.isEmpty else {
          bounds.formUnion(met)
          continue
        }

        if let difference = compare(oldSteps, newSteps, at: .input(event, in: current)) {
          return difference
        }
      }
      current += 1
    }
    return .equivalent(bounds: bounds.sorted())
  }

  /// A wait to the next deadline of either machine, and one to just before it.
  private static func waits(in pair: Pair) -> [Signal] {
    guard let next = pair.deadlines.compactMap(\.next).min() else { return [] }
    let mayStopShort: Bool = next > 1 && pair.shortWaits < mostShortWaits
    return [.wait(next)] + (mayStopShort ? [.wait(next - 1)] : [])
  }

  private func shortWaits(after origin: Origin) -> Int {
    guard case .input(let input, in: let number) = origin else { return 0 }
    let pair: Pair = pairs[number]
    let isShort: Bool = Self.waits(in: pair).dropFirst().contains(input)
    return pair.shortWaits + (isShort ? 1 : 0)
  }

  /// The difference between what the machines may do. If there is none, this adds the pairs that
  /// they may come to.
  private mutating func compare(
    _ oldSteps: [Step], _ newSteps: [Step], at origin: Origin
  ) -> BehaviourDiff.Result? {
    let isStart: Bool = origin == .start
    let oldGroups = Dictionary(grouping: oldSteps) { behaviour(of: $0, in: old, isStart: isStart) }
    let newGroups = Dictionary(grouping: newSteps) { behaviour(of: $0, in: new, isStart: isStart) }
    let oldBehaviours: [String] = oldGroups.keys.sorted()
    let newBehaviours: [String] = newGroups.keys.sorted()

    guard oldBehaviours == newBehaviours else {
      return .different(
        path: path(endingAt: origin),
        old: oldBehaviours.joined(separator: " or "),
        new: newBehaviours.joined(separator: " or "))
    }

    for behaviour in oldBehaviours {
      let pair = Pair(
        old: Self.configurations(after: oldGroups[behaviour] ?? []),
        new: Self.configurations(after: newGroups[behaviour] ?? []),
        shortWaits: shortWaits(after: origin))
      // Where both machines fail alike, there is nothing more to compare.
      guard !pair.old.isEmpty else { continue }

      let isNew: Bool = pairs.number(pair) == arrivals.count
      if isNew {
        arrivals.append(origin)
      }
    }
    return nil
  }

  /// All that can be seen of a step.
  private func behaviour(of step: Step, in machine: Machine, isStart: Bool) -> String {
    if let fault = step.fault { return "fails with \(fault.code.rawValue)" }
    if step.bound != nil { return "excludes it" }
    if step.isDeferred { return "defers it" }
    guard step.isHandled || isStart else { return "rejects it" }
    let calls: String = step.calls.isEmpty ? "" : ", and calls \(step.calls.spelled)"
    guard comparesStates else { return "emits \(step.outputs.spelled)\(calls)" }

    let names: [String] = step.configuration.leaves.map(machine.states.name).sorted()
    let verb: String = isStart ? "starts in" : "goes to"
    return "\(verb) \(names.joined(separator: ", "))\(calls)"
  }

  private static func configurations(after steps: [Step]) -> [Configuration] {
    steps.filter { $0.fault == nil }.map(\.configuration).distinct
  }

  private func path(endingAt last: Origin) -> [Signal] {
    var backwards: [Signal] = []
    var origin: Origin = last
    while case .input(let input, in: let pair) = origin {
      backwards.append(input)
      origin = arrivals[pair]
    }
    return backwards.reversed()
  }
}

extension Machine {
  /// A clause for each bound that keeps one of some steps from being seen.
  fileprivate func bounds(hiding steps: [Step]) -> [String] {
    steps.compactMap(\.bound).filter(\.hidesBehaviour).map { clause(on: [$0]) }
  }
}
