import FSMAnalysis
import FSMModel

/// What is the same about all failures of one fault.
enum FaultKey: Hashable {
  case start
  case transition(Int)
  /// Any of the transitions that one `*` stands for.
  case wildcard(Int)
  /// An event that no transition takes led to these states.
  case strayMove(event: String, to: [String])
  /// An event that no transition takes changed the data.
  case strayChange(event: String)
  /// Events that no transition takes were answered wrongly in this aspect.
  case untaken(Aspects)
  /// Something went wrong as time passed in these states.
  case wait(in: [Int])
  /// The answer to a stale call of this name changed something.
  case staleAnswer(call: String?)
  /// A call of this name was made, left out or given up.
  case call(String)
  /// Some schedule of these events went wrong.
  case race([String])
  /// The adapter shows no state, so the step that shows the fault need not be the one that has it.
  case hidden
  /// A rule set's outcome was missing, extra or wrongly graded.
  case outcome(String)
  /// An outcome came with the wrong arguments, where this rule was the first to fire.
  case arguments(of: String, rule: Int?)
  case trap(site: String)
  /// A breakdown that does not say where it happened.
  case breakdown(Breakdown.Kind, on: String)

  init(_ breakdown: Breakdown, on stimulus: Stimulus) {
    if let site = breakdown.trapSite {
      self = .trap(site: site)
    } else {
      self = .breakdown(breakdown.kind, on: stimulus.name)
    }
  }

  /// The key of a failure whose fault is in the step that showed it.
  init(_ failure: Failure, of machine: Machine) {
    guard !failure.expected.stimulus.isStart else {
      self = .start
      return
    }

    let event: String = failure.expected.stimulus.name
    switch (failure.symptom, failure.expected.step.route.transitions.first) {
    case (.breakdown(let breakdown), _):
      self.init(breakdown, on: failure.expected.stimulus)
    case (_, _) where failure.expected.stimulus.event?.isStale == true:
      self = .staleAnswer(
        call: failure.expected.stimulus.staleCall(of: machine))
    case (_, _) where failure.expected.stimulus.isWait:
      self = .wait(in: failure.earlierSteps.last?.step.configuration.leaves ?? [])
    case (.wrongCalls(let difference, _), _):
      self = .call(difference.name)
    case (.mismatch, let transition?):
      self = machine.transitions[transition].wildcard.map(Self.wildcard) ?? .transition(transition)
    case (.mismatch(.state, let reply), nil):
      self = .strayMove(event: event, to: reply.states ?? [])
    case (.mismatch(.data, _), nil):
      self = .strayChange(event: event)
    case (.mismatch(let aspect, _), nil):
      self = .untaken(aspect)
    }
  }
}

extension RuleFailure {
  /// One key for each outcome that is wrong, or the key of its breakdown.
  var keys: [FaultKey] {
    if let breakdown = observation.breakdown {
      return [FaultKey(breakdown, on: .evaluate(inputs))]
    }
    guard let difference else { return [] }

    // All the rows of a table give one name, so only the row tells two faults apart.
    let misargued = Set(difference.missing.map(\.name)).intersection(difference.extra.map(\.name))
    return difference.names.map { name in
      misargued.contains(name) ? .arguments(of: name, rule: expected.fired.first) : .outcome(name)
    }
  }
}
