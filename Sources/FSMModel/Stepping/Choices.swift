/// Walks through every sequence of free choices, by replaying a step with the last choice moved on.
struct Choices {
  private var plan: [(taken: Int, of: Int)] = []
  private(set) var made: Int = 0

  mutating func choose(among count: Int) -> Int {
    guard count > 1 else { return 0 }
    if made == plan.count { plan.append((0, count)) }
    made += 1
    return plan[made - 1].taken
  }

  mutating func advance() -> Bool {
    made = 0
    while let last = plan.popLast() {
      if last.taken + 1 < last.of {
        plan.append((last.taken + 1, last.of))
        return true
      }
    }
    return false
  }
}
