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

  /// Why no rule matches, which tells one gap from another.
  struct GapReasons: Hashable {
    let facts: [Fact]
    /// For the rules that an index leaves out.
    let misses: [RuleIndex.Miss?]
  }

  let rules: RuleSet
  let solver: Solver

  /// Inputs with which a rule gets its turn, and then does what is wanted.
  func inputs(where rule: Int, _ goal: Goal) -> Answer {
    // Most rules cannot fail anywhere, which spares going through the pieces.
    if goal == .fails, rules.index != nil, case .impossible = inputs(whereAlone: rule, goal) {
      return .impossible
    }

    let pieces = RulePartition(
      among: rules.rivals(of: rule, for: goal), of: rules, within: rules.index?.extents[rule],
      for: .unmatched,
      effort: solver.effort)
    return firstFind(in: pieces) { inputsPastRivals(where: rule, goal, in: $0) }
  }

  /// The first inputs that are found in any piece.
  func firstFind(in partition: RulePartition, by search: (RulePartition.Piece) -> Answer) -> Answer
  {
    var pieces: RulePartition = partition
    var risks: [Expr]?
    while let piece = pieces.next() {
      switch search(piece) {
      case .found(let region): return .found(region)
      case .undecided(let more): risks = (risks ?? []) + more
      case .impossible: break
      }
    }
    return risks == nil && pieces.isComplete ? .impossible : .undecided(risks: risks ?? [])
  }

  /// Few of the rules before it usually stand in its way. So they are left out of the question
  /// until the answer turns out to be one that they match.
  private func inputsPastRivals(where rule: Int, _ goal: Goal, in piece: RulePartition.Piece)
    -> Answer
  {
    var inTheWay: [Int] = []
    while true {
      let answer: Answer = inputs { [inTheWay] tracker in
        piece.contains(&tracker) && meets(goal, rule, &tracker)
          && noneMatches(of: inTheWay, &tracker)
      }
      guard case .found(let region) = answer else { return answer }

      var evaluator = Evaluator(rules, inputs: solver.arguments(at: region.point))
      let rival: Int? = piece.rules.last { (try? evaluator.holds(rules.test(of: $0))) != false }
      guard let rival else { return answer }
      guard !inTheWay.contains(rival) else { return .undecided(risks: []) }
      inTheWay.append(rival)
    }
  }

  /// Inputs with which a rule would do what is wanted, if it were the only one.
  func inputs(whereAlone rule: Int, _ goal: Goal) -> Answer {
    inputs { tracker in meets(goal, rule, &tracker) }
  }

  /// Inputs for which some work on the rule set's expressions gives true.
  func inputs(satisfying holds: @escaping (inout Tracker) throws -> Bool) -> Answer {
    var search: RegionSearch<Bool> = regions(of: holds)
    while let region = search.next() {
      if region.outcome { return .found(region) }
    }
    return search.isExact ? .impossible : .undecided(risks: search.undecidedRisks)
  }

  /// The pieces of the inputs that may have gaps.
  func piecesWithGaps() -> RulePartition {
    RulePartition(
      among: Array(rules.rules.indices), of: rules, within: nil, for: .unmatched,
      effort: solver.effort)
  }

  /// The regions of the inputs, each with whether it is a gap in a piece.
  func searchForGaps(in piece: RulePartition.Piece) -> RegionSearch<Bool> {
    regions { piece.contains(&$0) && noneMatches(of: piece.rules, &$0) }
  }

  /// The regions in which the whole rule set goes the same way.
  func searchOfAll() -> RegionSearch<Void> {
    RegionSearch(solver: solver) { tracker in
      _ = try? tracker.evaluate(rules, for: tracker.ownArguments)
    }
  }

  func reasons(forGapAt point: Point) -> GapReasons {
    let inputs: [String: Value] = solver.arguments(at: point)
    var tracker = Tracker(at: point, solver: solver)
    try? tracker.enter(rules)
    _ = noneMatches(of: rules.candidates(for: inputs).sorted(), &tracker)
    return GapReasons(facts: tracker.facts, misses: rules.index?.misses(of: inputs) ?? [])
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

  /// The rules that keep one from its goal if they match.
  fileprivate func rivals(of rule: Int, for goal: RuleSearch.Goal) -> [Int] {
    let earlier: ArraySlice<Int> = trialOrder.prefix { $0 != rule }
    let ordinary: [Int] = trialOrder.filter { $0 != rule && !rules[$0].isElse }

    if rules[rule].isElse {
      return ordinary + earlier.filter { policy.isSingleHit && rules[$0].isElse }
    }
    // Under `unique` every rule is tried, so one can fail even where it could not fire.
    if policy == .unique { return goal == .fires ? ordinary : [] }
    return earlier.filter { policy.stopsAtFirstMatch && !rules[$0].isElse }
  }
}

extension Evaluator {
  /// An evaluator for the expressions of a rule set, which knows its feeds too.
  init(_ rules: RuleSet, inputs: [String: Value]) {
    self.init(arguments: inputs.merging(rules.traceFeeds(inputs).fed ?? [:]) { $1 })
  }
}
