import FSMModel

/// Finds numbers that satisfy some facts, or shows that none do.
///
/// What is linear in whole numbers is solved outright. Otherwise the space is split into boxes,
/// until each is ruled out by its bounds, has become linear, or holds a solution.
struct NumberSearch {
  /// What looking at one box came to.
  private enum Look {
    case solved(Point)
    case empty
    case split(along: Int)
  }

  /// Boxes are looked at breadth-first while there are few, which finds a roomy solution with
  /// round numbers in it. Then the search goes deep, which finds one that lies on a thin line.
  private static let mostBoxesInBreadth: Int = 512
  /// The most work that a linear problem may take before its box is split instead.
  private static let mostLinearEffort: Int = 50_000

  let facts: [Fact]
  let start: Point
  let effort: Effort
  private let parameters: [Int]

  /// - Parameter start: Gives the values of the parameters that the facts do not mention.
  init(_ facts: [Fact], from start: Point, effort: Effort) {
    self.facts = facts
    self.start = start
    self.effort = effort
    parameters = facts.flatMap(\.parameters).distinct
  }

  func solve(in whole: Box) throws(Undecided) -> Point? {
    var pending: ArraySlice<Box> = [whole]
    var looks = 0
    while !pending.isEmpty {
      looks += 1
      let isDeep: Bool = looks > Self.mostBoxesInBreadth
      let box: Box = isDeep ? pending.removeLast() : pending.removeFirst()

      switch try look(at: box) {
      case .solved(let point): return point
      case .empty: continue
      case .split(let parameter): pending += box.halves(along: parameter)
      }
    }
    return nil
  }

  private func look(at box: Box) throws(Undecided) -> Look {
    try effort.spend(facts.count)

    var open: [Fact] = []
    for fact in facts {
      guard let truth = box.truth(of: fact) else {
        open.append(fact)
        continue
      }
      if !truth { return .empty }
    }

    var point: Point = start
    for parameter in parameters {
      point[parameter] = box.simplestValue(of: parameter) ?? .null
    }
    if isSolution(point) { return .solved(point) }

    do {
      guard let solution = try solveLinear(open, in: box, from: point) else { return .empty }
      if isSolution(solution) { return .solved(solution) }
    } catch let obstacle as LinearProblem.Obstacle {
      return .split(along: obstacle.parameter)
    } catch {
      // It is too hard as a whole, but its halves may not be.
    }
    let undecided: Int? = box.widest(of: open.flatMap(\.parameters)) ?? box.widest(of: parameters)
    return undecided.map(Look.split) ?? .empty
  }

  private func solveLinear(_ open: [Fact], in box: Box, from point: Point) throws -> Point? {
    let problem = try LinearProblem(open, in: box)
    guard let values = try problem.solve(effort: Effort(Self.mostLinearEffort, partOf: effort))
    else {
      return nil
    }

    var solution: Point = point
    for parameter in open.flatMap(\.parameters) {
      guard case .whole = box.intervals[parameter], let value = values[parameter].narrow else {
        continue
      }
      solution[parameter] = .int(value)
    }
    return solution
  }

  private func isSolution(_ point: Point) -> Bool {
    facts.allSatisfy { $0.holds(at: point) }
  }
}
