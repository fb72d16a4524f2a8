import FSMModel

/// The points at which some work goes the same way, with one of them.
struct Region<Outcome> {
  let point: Point
  let facts: [Fact]
  /// What the work came to at that point.
  let outcome: Outcome
}

/// Finds a point in each region of some work, depth-first.
///
/// It runs the work at a point, and then asks the solver for points that share its first facts and
/// contradict the next. This is the directed search of DART (Godefroid, Klarlund and Sen, 2005).
struct RegionSearch<Outcome> {
  /// A region, and those of its facts that are still to be contradicted.
  private struct Frontier {
    let region: Region<Outcome>
    let risks: [Fact: Expr]
    var untried: Range<Int>
  }

  /// Running a step or a rule set is about this many times the work of comparing two numbers.
  private static var effortOfARun: Int { 30 }

  /// Whether every region has been found, once `next` has given `nil`.
  private(set) var isExact: Bool = true
  /// The expressions of which it could not be decided whether they can fail.
  private(set) var undecidedRisks: [Expr] = []
  private let solver: Solver
  private let work: (inout Tracker) -> Outcome
  private var frontiers: [Frontier] = []
  /// Where the search begins, and the facts that it leaves as they are.
  private var start: (point: Point, facts: [Fact])?

  init(solver: Solver, work: @escaping (inout Tracker) -> Outcome) {
    self.solver = solver
    self.work = work
    start = (solver.simplestPoint, [])
  }

  /// Searches only the inside of a region of other work.
  init<Other>(
    within region: Region<Other>, solver: Solver, work: @escaping (inout Tracker) -> Outcome
  ) {
    self.init(solver: solver, work: work)
    start = (region.point, region.facts)
  }

  mutating func next() -> Region<Outcome>? {
    if let start = start.take() {
      return visit(start.point, promising: start.facts)
    }

    while var frontier = frontiers.popLast() {
      guard let index = frontier.untried.popLast() else { continue }
      frontiers.append(frontier)
      guard !solver.effort.isSpent else {
        isExact = false
        return nil
      }

      let facts: [Fact] = frontier.region.facts
      let wanted: [Fact] = facts[..<index] + [facts[index].negated]
      do {
        guard let point = try solver.solve(wanted, near: frontier.region.point) else { continue }
        return visit(point, promising: wanted)
      } catch {
        isExact = false
        if let risk = frontier.risks[facts[index]], !solver.effort.isSpent {
          undecidedRisks.append(risk)
        }
      }
    }
    return nil
  }

  /// The regions that are left, up to a number of them.
  mutating func rest(atMost limit: Int) -> [Region<Outcome>] {
    var regions: [Region<Outcome>] = []
    while let region = next() {
      guard regions.count < limit else {
        isExact = false
        break
      }
      regions.append(region)
    }
    return regions
  }

  /// - Parameter promised: The facts that the point was chosen for. They come first in its region.
  private mutating func visit(_ point: Point, promising promised: [Fact]) -> Region<Outcome> {
    var tracker = Tracker(at: point, solver: solver)
    let outcome: Outcome = work(&tracker)
    try? solver.effort.spend(Self.effortOfARun + tracker.facts.count)

    // A value that is chosen from a list is one fact, however many others it was chosen not to be.
    let kept: Set<Fact> = Set(promised)
    let facts: [Fact] = promised + tracker.facts.filter { !kept.contains($0) }
    let wasKept: Bool = Set(tracker.facts).isSuperset(of: promised.filter { !$0.isChoice })
    if !tracker.isExact || !wasKept { isExact = false }

    let region = Region(point: point, facts: facts, outcome: outcome)
    frontiers.append(
      Frontier(region: region, risks: tracker.risks, untried: promised.count..<facts.count))
    return region
  }
}
