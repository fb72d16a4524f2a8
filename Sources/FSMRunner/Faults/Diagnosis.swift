import FSMModel

/// Explains a failure where states are hidden, by the single wrong targets that would cause it.
///
/// Such a fault shows some events after it happens. Each explanation is a mutant of the model, so
/// the shortest path that exposes it can be worked out without the implementation.
struct Diagnosis {
  /// The model with one step leading elsewhere.
  private struct Mutant {
    let situation: Situation
    let wrongTarget: ConfigurationID

    func target(of step: Expectation) -> ConfigurationID {
      step.situation == situation ? wrongTarget : step.target
    }
  }

  /// Where the model and a mutant are after the same stimuli.
  private struct Places: Hashable {
    let model: ConfigurationID
    let mutant: ConfigurationID
  }

  /// The work grows with the product of these, so each is bounded.
  private static let longestPath: Int = 64
  private static let mostTargets: Int = 2000
  private static let mostMutantsExposed: Int = 300
  private static let mostPlaces: Int = 20_000

  private let failure: Failure
  private let monitor: Monitor
  private var mutants: [Mutant] = []

  init(_ failure: Failure, monitor: Monitor) {
    self.failure = failure
    self.monitor = monitor
    guard let reply = failure.reply, failure.earlierSteps.count <= Self.longestPath else { return }

    let targets: [ConfigurationID] = oracle.knownConfigurations(limit: Self.mostTargets)
    var seen: Set<Situation> = []
    for step in failure.earlierSteps.dropFirst() where seen.insert(step.situation).inserted {
      mutants += targets.filter { $0 != step.target }
        .map { Mutant(situation: step.situation, wrongTarget: $0) }
        .filter { explains($0, reply) }
    }
  }

  /// The situations of which one is at fault.
  var suspects: Set<Situation> { Set(mutants.map(\.situation) + [failure.expected.situation]) }

  /// For each explanation a shortest path that would fail, shortest first.
  var exposingPaths: [Path] {
    mutants.prefix(Self.mostMutantsExposed)
      .compactMap(exposingPath)
      .distinct
      .sorted { $0.count < $1.count }
  }

  private var oracle: Oracle { monitor.oracle }

  /// Whether the mutant would have done just what was seen.
  private func explains(_ mutant: Mutant, _ reply: MachineReply) -> Bool {
    var place: ConfigurationID = oracle.initial
    for expected in failure.earlierSteps.dropFirst() {
      guard let step = oracle.soleExpectation(for: expected.stimulus, in: place),
        looksAlike(step, expected)
      else { return false }
      place = mutant.target(of: step)
    }

    guard let last = oracle.soleExpectation(for: failure.expected.stimulus, in: place) else {
      return false
    }
    return monitor.comparison(of: reply, with: last).difference == nil
  }

  private func looksAlike(_ first: Expectation, _ second: Expectation) -> Bool {
    let showsAcceptance: Bool = failure.reply?.accepted != nil
    return first.step.outputs == second.step.outputs
      && (first.isTaken == second.isTaken || !showsAcceptance)
  }

  /// Searches the model and the mutant side by side for a path shorter than the failure's.
  private func exposingPath(_ mutant: Mutant) -> Path? {
    let start = Places(model: oracle.initial, mutant: oracle.initial)
    var level: [(places: Places, path: Path)] = [(start, [.start])]
    var seen: Set<Places> = [start]

    while let length = level.first?.path.count, length + 1 < failure.length,
      seen.count < Self.mostPlaces
    {
      var next: [(places: Places, path: Path)] = []
      for (places, path) in level {
        for stimulus in oracle.alphabet {
          guard let right = oracle.soleExpectation(for: stimulus, in: places.model),
            let wrong = oracle.soleExpectation(for: stimulus, in: places.mutant)
          else { continue }
          guard looksAlike(right, wrong) else { return path + [stimulus] }

          let after = Places(model: right.target, mutant: mutant.target(of: wrong))
          if seen.insert(after).inserted { next.append((after, path + [stimulus])) }
        }
      }
      level = next
    }
    return nil
  }
}
