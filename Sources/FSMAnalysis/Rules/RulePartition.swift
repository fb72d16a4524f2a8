import FSMModel

/// Divides the inputs of a large rule set into pieces that few rules reach into.
///
/// A question about all the rules is then many small ones. It halves boxes as a k-d tree does,
/// until the cells of each rule that is left match all of the box. A rule set with no index is one
/// piece.
struct RulePartition {
  /// The inputs that are of interest.
  enum Purpose {
    /// Those that none of the rules matches.
    case unmatched
    case all
  }

  struct Piece {
    /// What all its inputs satisfy.
    let conditions: [Expr]
    /// The rules that still have to be tried there, in their order.
    let rules: [Int]

    func contains(_ tracker: inout Tracker) -> Bool {
      conditions.allSatisfy { (try? tracker.holds($0)) == true }
    }
  }

  private typealias Part = (box: RuleIndex.Box, rules: [Int])

  /// Looking at this many rules is about one step of a solver's work.
  private static let rulesInAStep: Int = 8
  /// Rules on many different inputs would need boxes without end. Past this, they stay as they are.
  private static let cutsForARule: Int = 20

  /// Whether no piece has been left out, once `next` has given `nil`.
  private(set) var isComplete: Bool = true
  private let ruleSet: RuleSet
  private let purpose: Purpose
  private let effort: Effort
  private var pending: [Part]
  private var cutsLeft: Int

  /// - Parameter extent: Where the inputs of interest lie. With none, they may be anywhere.
  init(
    among rules: [Int], of ruleSet: RuleSet, within extent: RuleIndex.Extent?, for purpose: Purpose,
    effort: Effort
  ) {
    self.ruleSet = ruleSet
    self.purpose = purpose
    self.effort = effort
    cutsLeft = Self.cutsForARule * rules.count

    guard let index = ruleSet.index else {
      pending = [([], rules)]
      return
    }
    let box: RuleIndex.Box = extent.map(index.hull(of:)) ?? index.columns.map(\.allRanks)
    pending = box.contains(where: \.isEmpty) ? [] : [(box, index.rules(rules, near: box))]
  }

  mutating func next() -> Piece? {
    guard let index = ruleSet.index else {
      return pending.popLast().map { Piece(conditions: [], rules: $0.rules) }
    }

    while let (box, nearby) = pending.popLast() {
      guard (try? effort.spend(1 + nearby.count / Self.rulesInAStep)) != nil, !effort.isSpent else {
        isComplete = false
        return nil
      }
      guard let rules = rules(nearby, thatMatterIn: box, by: index) else { continue }
      guard cutsLeft > 0,
        let (column, rank) = cut(of: box, between: rules.map { index.extents[$0] })
      else {
        return Piece(conditions: conditions(of: box, by: index), rules: rules)
      }

      cutsLeft -= 1
      for half in [rank..<box[column].upperBound, box[column].lowerBound..<rank] {
        var smaller: RuleIndex.Box = box
        smaller[column] = half
        pending.append((smaller, rules))
      }
    }
    return nil
  }

  /// It gives `nil` for a box of no interest, which is not the same as one that no rule reaches.
  private func rules(_ rules: [Int], thatMatterIn box: RuleIndex.Box, by index: RuleIndex) -> [Int]?
  {
    var kept: [Int] = []
    for rule in rules {
      let extent: RuleIndex.Extent = index.extents[rule]
      guard extent.cells.allSatisfy({ $0.ranks.overlaps(box[$0.column]) }) else { continue }
      kept.append(rule)

      guard extent.isExact, extent.cells.allSatisfy({ $0.ranks.contains(box[$0.column]) })
      else { continue }
      if purpose == .unmatched { return nil }
      if ruleSet.policy.stopsAtFirstMatch, !ruleSet.rules[rule].isElse { break }
    }
    return kept
  }

  /// The middle one of the cells' edges inside a box, in the column that has most.
  private func cut(of box: RuleIndex.Box, between extents: [RuleIndex.Extent]) -> (
    column: Int, rank: Int
  )? {
    var edges = [[Int]](repeating: [], count: box.count)
    for (column, ranks) in extents.lazy.flatMap(\.cells) {
      let inside: Range<Int> = box[column].dropFirst()
      for run in ranks.runs {
        if inside.contains(run.lowerBound) { edges[column].append(run.lowerBound) }
        if inside.contains(run.upperBound) { edges[column].append(run.upperBound) }
      }
    }

    guard let column = edges.indices.max(by: { edges[$0].count < edges[$1].count }),
      !edges[column].isEmpty
    else { return nil }
    return (column, edges[column].sorted()[edges[column].count / 2])
  }

  private func conditions(of box: RuleIndex.Box, by index: RuleIndex) -> [Expr] {
    zip(index.columns, box).filter { $0.allRanks != $1 }.map { column, ranks in
      let name = Expr(.argument(column.input.name.text), at: column.input.name.position)
      return column.cell(for: ranks).condition(on: name, of: column.input.type)
    }
  }
}
