import FSMModel

/// A stimulus, with the order in which its tasks are to run.
struct ScheduledStimulus: Hashable {
  var stimulus: Stimulus
  /// With none, they run in the order in which they become ready.
  var schedule: Schedule?

  init(_ stimulus: Stimulus, following schedule: Schedule? = nil) {
    self.stimulus = stimulus
    self.schedule = schedule
  }

  /// Whether anything in it happens out of turn.
  var isConcurrent: Bool {
    stimulus.isTogether || schedule.map { !$0.choices.isEmpty || $0.seed != nil } == true
  }
}

typealias ScheduledPath = [ScheduledStimulus]
