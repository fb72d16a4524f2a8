/// What is to run next, each time that more than one task is ready.
package struct Schedule: Sendable, Hashable {
  /// For each such time in turn, a place among those that are ready. The longest waiting has 0.
  package var choices: [Int]
  /// Makes the choices after those. With none, they are all 0.
  package var seed: Int?
  /// Whether the reply is to say what ran.
  package var isTraced: Bool

  package init(_ choices: [Int] = [], seed: Int? = nil, isTraced: Bool = false) {
    self.choices = choices
    self.seed = seed
    self.isTraced = isTraced
  }
}

/// How the tasks of one request were run.
package struct ScheduleReport: Sendable, Hashable {
  /// One thing that a task did, in words.
  package struct Line: Sendable, Hashable {
    package let task: String
    package let deed: String

    package init(task: String, deed: String) {
      self.task = task
      self.deed = deed
    }
  }

  package var choices: [Int]
  /// How many were ready at each of the choices.
  package var options: [Int]
  package var trace: [Line]
  /// How many of the code's timers ran out.
  package var wakings: Int

  package init(choices: [Int] = [], options: [Int] = [], trace: [Line] = [], wakings: Int = 0) {
    self.choices = choices
    self.options = options
    self.trace = trace
    self.wakings = wakings
  }

  /// The fewest choices that give the same run.
  package var essentialChoices: [Int] {
    choices.lastIndex { $0 != 0 }.map { Array(choices[...$0]) } ?? []
  }
}
