import FSMModel

/// Looks for inputs that make some conditions true and others false.
///
/// It binds one input at a time and backs up as soon as a condition is decided the wrong way, so it rarely
/// has to try more than a sliver of the combinations.
struct ConditionSearch {
  private static let patience: Int = 2_000_000

  private let combinations: Combinations
  private let values: [String: [FSMValue]]
  private var work: Int = 0
  /// Whether the last search, or any, ran out of patience.
  private(set) var gaveUp: Bool = false
  private(set) var everGaveUp: Bool = false

  init(_ combinations: Combinations) {
    self.combinations = combinations
    values = Dictionary(zip(combinations.names, combinations.values)) { $1 }
  }

  /// Solutions that differ in how some comparison comes out, and not just in a value.
  mutating func solutions(_ goals: [(test: Expr, wanted: Bool)], atMost limit: Int) -> [[String:
    FSMValue]]
  {
    let atoms: [Expr] = goals.flatMap(\.test.atoms)
    var found: [[String: FSMValue]] = []
    var signatures: Set<[Bool?]> = []
    var stack: [(bound: [String: FSMValue], open: [Int])] = [([:], Array(goals.indices))]
    // After one search has failed to finish, the rest get little time, so that the whole stays bounded.
    (work, gaveUp) = (everGaveUp ? Self.patience * 99 / 100 : 0, false)
    branch: while found.count < limit, let (bound, open) = stack.popLast() {
      guard work < Self.patience else {
        gaveUp = found.isEmpty
        everGaveUp = everGaveUp || gaveUp
        break
      }
      var undecided: [Int] = []
      var next: String?
      for goal in open {
        switch decide(goals[goal].test, bound) {
        case .known(goals[goal].wanted): continue
        case .known, .faulty: continue branch
        case .needs(let name):
          undecided.append(goal)
          next = next ?? name
        }
      }
      if let next {
        stack += (values[next] ?? []).reversed().map {
          (bound.merging([next: $0]) { $1 }, undecided)
        }
      } else if signatures.insert(
        atoms.map { if case .known(let truth) = decide($0, bound) { truth } else { nil } }
      )
      .inserted {
        found.append(combinations.completing(bound))
      }
    }
    return found
  }

  private enum Truth {
    case known(Bool)
    case needs(String)
    case faulty
  }

  private mutating func decide(_ test: Expr, _ bound: [String: FSMValue]) -> Truth {
    switch test.form {
    case .not:
      let inner: Truth = decide(test.operands[0], bound)
      if case .known(let truth) = inner { return .known(!truth) }
      return inner
    case .binary(let symbol) where symbol.isLogical:
      let left: Truth = decide(test.operands[0], bound)
      if case .known(let truth) = left {
        return truth == (symbol == .or) ? left : decide(test.operands[1], bound)
      }
      if case .needs = left, case .known(symbol == .or) = decide(test.operands[1], bound) {
        return .known(symbol == .or)
      }
      return left
    default:
      work += 1
      if let name = Self.unbound(in: test, bound) { return .needs(name) }
      var evaluator = Evaluator(arguments: bound)
      return (try? evaluator.holds(test)).map(Truth.known) ?? .faulty
    }
  }

  private static func unbound(in test: Expr, _ bound: [String: FSMValue]) -> String? {
    if let name = test.argumentName { return bound[name] == nil ? name : nil }
    return test.operands.lazy.compactMap { unbound(in: $0, bound) }.first
  }
}
