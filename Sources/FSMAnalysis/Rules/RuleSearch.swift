import FSMModel

/// Solves the conditions of a rule set for inputs that do something in particular.
struct RuleSearch {
  enum Answer {
    case found(Region<Bool>)
    case impossible
    /// With the expressions of which it could not be decided whether they can fail.
    case undecided(risks: [Expr])
  }

  /// What is wanted of a rule, once its turn has come.
  enum Goal {
    case fires
    /// Its condition or one of its outcomes cannot be worked out.
    case fails
  }

  let rules: RuleSet
  let solver: Solver

  /// Inputs with which a rule gets its turn, and then does what is wanted.
  ///
  /// Few of the rules before it usually stand in its way. So they are left out of the question
  /// until the answer turns out to be one that they match.
  func inputs(where rule: Int, _ goal: Goal) -> Answer {
    let rivals: [Int] = rules.rivals(of: rule)
    var inTheWay: [Int] = []
    while true {
      let answer: Answer = inputs(where: rule, goal, despite: inTheWay)
      guard case .found(let region) = answer else { return answer }

      var evaluator = Evaluator(rules, inputs: solver.arguments(at: region.point))
      guard let rival = rivals.last(where: { (try? evaluator.holds(rules.test(of: $0))) != false })
      else { return answer }
      guard !inTheWay.contains(rival) else { return .undecided(risks: []) }
      inTheWay.append(rival)
    }
  }

  /// The same, with only some other rules that must not match.
  func inputs(where rule: Int, _ goal: Goal, despite rivals: [Int]) -> Answer {
    inputs { tracker in
      meets(goal, rule, &tracker) && noneMatches(of: rivals, &tracker)
    }
  }

  /// Inputs for which some work on the rule set's expressions gives true.
  func inputs(where holds: @escaping (inout Tracker) throws -> Bool) -> Answer {
    var search: RegionSearch<Bool> = regions(of: holds)
    while let region = search.next() {
      if region.outcome { return .found(region) }
    }
    return search.isExact ? .impossible : .undecided(risks: search.undecidedRisks)
  }

  /// The regions of the inputs, each with whether it is a gap.
  func searchForGaps() -> RegionSearch<Bool> {
    regions { noneMatches(of: Array(rules.rules.indices), &$0) }
  }

  /// The regions in which the whole rule set goes the same way.
  func searchOfAll() -> RegionSearch<Void> {
    RegionSearch(solver: solver) { tracker in
      _ = try? tracker.evaluate(rules, for: tracker.ownArguments)
    }
  }

  /// The facts by which no rule matches, which tell one gap from another.
  func reasons(forGapAt point: Point) -> [Fact] {
    var tracker = Tracker(at: point, solver: solver)
    try? tracker.enter(rules)
    _ = noneMatches(of: Array(rules.rules.indices), &tracker)
    return tracker.facts
  }

  private func regions(of holds: @escaping (inout Tracker) throws -> Bool) -> RegionSearch<Bool> {
    RegionSearch(solver: solver) { tracker in
      do {
        try tracker.enter(rules)
        return try holds(&tracker)
      } catch {
        return false
      }
    }
  }

  private func meets(_ goal: Goal, _ rule: Int, _ tracker: inout Tracker) -> Bool {
    do {
      guard try tracker.holds(rules.test(of: rule)) else { return false }
      if goal == .fires { return true }

      for argument in rules.rules[rule].outcomes.flatMap(\.arguments) {
        _ = try tracker.term(for: argument.value)
      }
      return false
    } catch {
      return goal == .fails
    }
  }

  private func noneMatches(of others: [Int], _ tracker: inout Tracker) -> Bool {
    others.allSatisfy { (try? tracker.holds(rules.test(of: $0))) == false }
  }
}

extension RuleSet {
  /// A rule's condition. One that has none always matches.
  func test(of rule: Int) -> Expr {
    rules[rule].test ?? Expr(.literal(.bool(true)), at: name.position)
  }

  /// The rules that keep one from firing if they match.
  fileprivate func rivals(of rule: Int) -> [Int] {
    let earlier: ArraySlice<Int> = trialOrder.prefix { $0 != rule }
    let ordinary: [Int] = trialOrder.filter { $0 != rule && !rules[$0].isElse }

    if rules[rule].isElse {
      return ordinary + earlier.filter { policy.isSingleHit && rules[$0].isElse }
    }
    if policy == .unique { return ordinary }
    return earlier.filter { policy.stopsAtFirstMatch && !rules[$0].isElse }
  }
}

extension Evaluator {
  /// An evaluator for the expressions of a rule set, which knows its feeds too.
  init(_ rules: RuleSet, inputs: [String: Value]) {
    self.init(arguments: inputs.merging(rules.traceFeeds(inputs).fed ?? [:]) { $1 })
  }
}
