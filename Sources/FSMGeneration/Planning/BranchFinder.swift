import FSMModel

/// Finds the branches of one microstep, by running it dry with every sequence of answers to its
/// guards and histories.
///
/// A guard is taken to hold before it is taken not to. So a branch need not test what failed on the
/// way to it: had that held, an earlier branch would have been the one.
final class BranchFinder: DryRunOracle {
  private let machine: Machine
  private let leaves: Leaves
  private let cause: DryStep.Cause
  /// What each history may remember.
  private let memories: [Int: [[Int]]]

  private var choices: Choices = .init()
  private var tests: [Branch.Test] = []
  /// The answers of this run, by the wording of their questions.
  private var answers: [String: Bool] = [:]

  init(_ machine: Machine, in leaves: Leaves, on cause: DryStep.Cause, memories: [Int: [[Int]]]) {
    self.machine = machine
    self.leaves = leaves
    self.cause = cause
    self.memories = memories
  }

  func branches(spending budget: inout PlanningBudget) throws(Finding) -> [Branch] {
    var branches: [Branch] = []
    repeat {
      try budget.spend()
      tests = []
      answers = [:]
      let step: DryStep = try machine.dryStep(from: leaves, on: cause, asking: self)
      branches.append(Branch(tests: tests, step: step))
      try budget.admit(branches, in: leaves)
    } while choices.advance()
    return branches
  }

  func holds(_ guardTest: Expr) throws(Finding) -> Bool {
    let test: Expr = try guardTest.folded(whileIn: machine.activeStates(leaves))
    if let constant = test.constant { return constant == .bool(true) }

    let question = Question(test)
    if let answer = answers[question.wording] { return answer != question.isNegated }

    let holds: Bool = choices.choose(among: 2) == 0
    answers[question.wording] = holds != question.isNegated
    if holds { tests.append(.holds(test)) }
    return holds
  }

  func memory(of history: Int) -> [Int] {
    let candidates: [[Int]] = cause == .start ? [] : memories[history, default: []]
    let chosen: Int = choices.choose(among: candidates.count + 1)
    guard chosen < candidates.count else { return [] }

    tests.append(.remembers(history: history, states: candidates[chosen]))
    return candidates[chosen]
  }
}

/// A guard in the form that it shares with its opposite, so that `n < 3` decides `n >= 3`.
private struct Question {
  private static let opposites: [Expr.Operator: Expr.Operator] = [
    .unequal: .equal, .atLeast: .less, .atMost: .greater,
  ]

  let wording: String
  let isNegated: Bool

  init(_ test: Expr) {
    var plain: Expr = test
    var isNegated = false
    while case .not = plain.form {
      plain = plain.operands[0]
      isNegated.toggle()
    }
    if case .binary(let symbol) = plain.form, let opposite = Self.opposites[symbol] {
      plain = Expr(.binary(opposite), plain.operands, at: plain.position)
      isNegated.toggle()
    }

    // Two machines that run side by side may each have a variable of one name.
    let variables: [Int] = plain.parts.compactMap(\.variableIndex)
    self.wording = "\(plain) \(variables)"
    self.isNegated = isNegated
  }
}
