import FSMModel

/// Looks for inputs that make some conditions true and others false.
///
/// It binds one input at a time and backs up as soon as a condition is decided the wrong way, so it
/// rarely has to try more than a sliver of the combinations.
struct ConditionSearch {
  typealias Inputs = [String: FSMValue]

  /// A condition, and the way that it has to come out.
  struct Goal {
    let test: Expr
    let wanted: Bool

    static func satisfy(_ test: Expr) -> Goal { Goal(test: test, wanted: true) }
    static func refute(_ test: Expr) -> Goal { Goal(test: test, wanted: false) }
  }

  /// Some of the inputs, with the goals that fewer of them left undecided.
  private struct Branch {
    let bound: Inputs
    let openGoals: [Int]
  }

  /// What some of the inputs make of a condition.
  private enum Truth {
    case known(Bool)
    /// It depends on this input, at least.
    case needs(String)
    case faulty
  }

  /// What some of the inputs make of all the goals.
  private enum Progress {
    case solved
    case failed
    case needs(String, openGoals: [Int])
  }

  /// The most atoms that one search looks at.
  private static let mostWork: Int = 2_000_000
  /// After one search has failed to finish, the rest get little time, so that the whole stays
  /// bounded.
  private static let mostWorkAfterGivingUp: Int = mostWork / 100

  private let combinations: Combinations
  private let valuesByName: [String: [FSMValue]]
  private var workLeft: Int = 0
  /// Whether the last search was stopped before it had found anything.
  private(set) var gaveUp: Bool = false
  /// Whether any was.
  private(set) var everGaveUp: Bool = false

  init(_ combinations: Combinations) {
    self.combinations = combinations
    valuesByName = Dictionary(zip(combinations.names, combinations.values)) { _, last in last }
  }

  mutating func solution(to goals: [Goal]) -> Inputs? {
    solutions(to: goals, atMost: 1).first
  }

  /// Solutions that differ in how some comparison comes out, and not just in a value.
  mutating func solutions(to goals: [Goal], atMost limit: Int) -> [Inputs] {
    workLeft = everGaveUp ? Self.mostWorkAfterGivingUp : Self.mostWork
    if Task.isCancelled { workLeft = 0 }
    gaveUp = false

    let atoms: [Expr] = goals.flatMap(\.test.atoms)
    var found: [Inputs] = []
    var signatures: Set<[Bool?]> = []
    var stack: [Branch] = [Branch(bound: [:], openGoals: Array(goals.indices))]
    while found.count < limit, let branch = stack.popLast() {
      guard workLeft > 0 else {
        gaveUp = found.isEmpty
        everGaveUp = everGaveUp || gaveUp
        break
      }

      switch progress(of: branch, towards: goals) {
      case .failed:
        continue
      case .needs(let name, let openGoals):
        for value in valuesByName[name, default: []].reversed() {
          stack.append(Branch(bound: branch.bound.setting(name, to: value), openGoals: openGoals))
        }
      case .solved:
        let signature: [Bool?] = atoms.map { knownTruth(of: $0, given: branch.bound) }
        if signatures.insert(signature).inserted {
          found.append(combinations.completing(branch.bound))
        }
      }
    }
    return found
  }

  private mutating func progress(of branch: Branch, towards goals: [Goal]) -> Progress {
    var openGoals: [Int] = []
    var firstNeeded: String?
    for goal in branch.openGoals {
      switch decide(goals[goal].test, given: branch.bound) {
      case .known(goals[goal].wanted):
        continue
      case .known, .faulty:
        return .failed
      case .needs(let name):
        openGoals.append(goal)
        firstNeeded = firstNeeded ?? name
      }
    }

    guard let firstNeeded else { return .solved }
    return .needs(firstNeeded, openGoals: openGoals)
  }

  private mutating func knownTruth(of test: Expr, given bound: Inputs) -> Bool? {
    guard case .known(let truth) = decide(test, given: bound) else { return nil }
    return truth
  }

  private mutating func decide(_ test: Expr, given bound: Inputs) -> Truth {
    switch test.form {
    case .not:
      let inner: Truth = decide(test.operands[0], given: bound)
      guard case .known(let truth) = inner else { return inner }
      return .known(!truth)

    case .binary(let symbol) where symbol.isLogical:
      // One operand settles `||` by being true, and `&&` by being false.
      let settling: Bool = symbol == .or
      let left: Truth = decide(test.operands[0], given: bound)
      switch left {
      case .known(settling), .faulty:
        return left
      case .known:
        return decide(test.operands[1], given: bound)
      case .needs:
        guard case .known(settling) = decide(test.operands[1], given: bound) else { return left }
        return .known(settling)
      }

    default:
      return decide(atom: test, given: bound)
    }
  }

  private mutating func decide(atom: Expr, given bound: Inputs) -> Truth {
    workLeft -= 1
    if let name = Self.firstUnboundName(in: atom, given: bound) { return .needs(name) }

    var evaluator = Evaluator(arguments: bound)
    guard let truth = try? evaluator.holds(atom) else { return .faulty }
    return .known(truth)
  }

  private static func firstUnboundName(in test: Expr, given bound: Inputs) -> String? {
    if let name = test.argumentName {
      return bound[name] == nil ? name : nil
    }
    for operand in test.operands {
      if let name = firstUnboundName(in: operand, given: bound) { return name }
    }
    return nil
  }
}
