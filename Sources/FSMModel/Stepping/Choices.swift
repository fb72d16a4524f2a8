/// Walks through every sequence of free choices, by replaying a step with the last choice moved on.
package struct Choices {
  private struct Choice {
    var taken: Int = 0
    let optionCount: Int
  }

  /// The choices to make again, in order. Past the end, the first option is taken.
  private var plan: [Choice] = []
  /// How many free choices this replay has made.
  private(set) var made: Int = 0

  package init() {}

  /// Which of the options to take. With fewer than two there is no choice to make.
  package mutating func choose(among optionCount: Int) -> Int {
    guard optionCount > 1 else { return 0 }

    if made == plan.count {
      plan.append(Choice(optionCount: optionCount))
    }
    let taken: Int = plan[made].taken
    made += 1
    return taken
  }

  /// Plans the next replay, and returns whether there is one.
  package mutating func advance() -> Bool {
    made = 0
    while var last = plan.popLast() {
      last.taken += 1
      if last.taken < last.optionCount {
        plan.append(last)
        return true
      }
    }
    return false
  }
}
