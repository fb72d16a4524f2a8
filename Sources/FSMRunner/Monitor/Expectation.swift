import FSMModel

/// A configuration, by its number in an `Oracle`.
struct ConfigurationID: Hashable {
  let number: Int
}

/// A stimulus in a configuration.
struct Situation: Hashable {
  /// There is none before the start.
  let configuration: ConfigurationID?
  let stimulus: Stimulus
}

/// One step that the spec allows in a situation, with all that tests keep asking about it.
final class Expectation: Sendable {
  /// What the spec says of the stimulus.
  enum Standing {
    /// A transition takes it, or it is the start.
    case taken
    /// It must change nothing, and must not be reported as accepted.
    case rejected
    /// It must change nothing.
    case ignored
    /// Tests must not send it.
    case excluded
    /// The model cannot finish the step, so it cannot say what follows.
    case faulty
  }

  /// Its place among all that its oracle has made.
  let number: Int
  let source: ConfigurationID?
  let stimulus: Stimulus
  let target: ConfigurationID
  let step: Step
  let standing: Standing
  /// The names of the target's innermost states, which is how adapters nearly always give them.
  let stateNames: [String]

  init(
    number: Int, situation: Situation, target: ConfigurationID, step: Step, standing: Standing,
    stateNames: [String]
  ) {
    self.number = number
    source = situation.configuration
    stimulus = situation.stimulus
    self.target = target
    self.step = step
    self.standing = standing
    self.stateNames = stateNames
  }

  var situation: Situation { Situation(configuration: source, stimulus: stimulus) }

  var isTaken: Bool { standing == .taken }

  /// Whether the spec says what should follow, so that a test may do this.
  var isSpecified: Bool { standing != .excluded && standing != .faulty }

  /// Whether it leaves the configuration as it was.
  var stays: Bool { source == target }

  /// The parts of the model that the step goes through.
  var coveredParts: CoveredParts {
    CoveredParts(
      label: Wording.label(of: stimulus),
      transitions: step.route.transitions,
      states: step.route.entered.filter { $0 != StateTree.root },
      rules: step.route.rules.distinct,
      leaves: step.configuration.leaves)
  }
}
