/// Tells quickly which rules of a large set are worth trying on some inputs.
///
/// A rule that it leaves out has a condition that is false there, and does not fail.
package struct RuleIndex: Sendable {
  /// A range of ranks for each column.
  package typealias Box = [Range<Int>]

  /// Where a condition may be true, or may fail.
  package struct Extent: Sendable {
    /// The ranks of each column that it limits.
    package fileprivate(set) var cells: [(column: Int, ranks: Ranks)] = []
    /// Whether it is true wherever its cells match.
    package fileprivate(set) var isExact: Bool = true
  }

  /// How some inputs lie outside a rule's hull.
  package enum Miss: Hashable {
    case below(column: Int)
    case above(column: Int)
  }

  /// Fewer rules are as quickly tried one by one.
  static let fewestRules: Int = 32

  package let columns: [RuleColumn]
  /// The extent of each rule.
  package private(set) var extents: [Extent] = []
  /// The box round each rule, one after another, so that they are quick to run through.
  private var hulls: [Range<Int>] = []
  /// The inputs that can always be compared, as they have one type and are never `nil`.
  private let certainInputs: Set<String>

  init(of ruleSet: RuleSet) {
    let conditions: [Expr] =
      ruleSet.rules.compactMap(\.test) + ruleSet.requirements.compactMap(\.condition)
    let cells: [RuleRow.Cell] = conditions.flatMap { $0.terms(joinedBy: .and) }.compactMap(
      RuleRow.cell)
    let cellsByInput: [String: [RuleRow.Cell]] = Dictionary(grouping: cells, by: \.input)

    // A feed hides any input of the same name that a feeder has.
    let fed = Set(ruleSet.feeds.map(\.name.text))
    let visible: [TypedName] = ruleSet.inputs.filter { !fed.contains($0.name.text) }

    certainInputs = Set(
      visible.filter { !$0.type.isOptional && $0.type.kind != .any }.map(\.name.text))
    columns = visible.compactMap { input in
      cellsByInput[input.name.text].flatMap { RuleColumn(for: input, cells: $0.map(\.test)) }
    }
    extents = ruleSet.rules.map { extent(of: $0.test) }
    hulls = extents.flatMap(hull(of:))
  }

  /// The box that has just these inputs, unless one is not of its type.
  package func box(around inputs: [String: Value]) -> Box? {
    // A rule set that this one feeds may let an input be `nil`.
    guard certainInputs.allSatisfy({ inputs[$0, default: .null] != .null }) else { return nil }

    let ranks: [Int] = columns.compactMap { $0.rank(of: inputs[$0.input.name.text] ?? .null) }
    return ranks.count == columns.count ? ranks.map { $0..<$0 + 1 } : nil
  }

  package func hull(of extent: Extent) -> Box {
    extent.cells.reduce(into: columns.map(\.allRanks)) { $0[$1.column] = $1.ranks.hull }
  }

  /// Those of some rules whose hulls reach into a box.
  package func rules(_ rules: [Int], near box: Box) -> [Int] {
    rules.filter { rule in
      let start: Int = rule * box.count
      return box.indices.allSatisfy { hulls[start + $0].overlaps(box[$0]) }
    }
  }

  /// For each rule, the first column in which its hull does not reach some inputs.
  package func misses(of inputs: [String: Value]) -> [Miss?] {
    guard let box = box(around: inputs) else { return [] }

    return extents.indices.map { rule in
      let start: Int = rule * box.count
      guard let column = box.indices.first(where: { !hulls[start + $0].overlaps(box[$0]) })
      else { return nil }
      let isBelow: Bool = box[column].lowerBound < hulls[start + column].lowerBound
      return isBelow ? .below(column: column) : .above(column: column)
    }
  }

  /// The extent of a rule's condition, or of a requirement's.
  ///
  /// It takes in the terms of an `&&` as far as the first that could fail.
  package func extent(of condition: Expr?) -> Extent {
    var limits: [Int: Ranks] = [:]
    var isExact = true

    for term in condition?.terms(joinedBy: .and) ?? [] {
      if let (column, ranks) = ranks(where: term, within: limits) {
        limits[column] = limits[column]?.intersection(ranks) ?? ranks
        continue
      }
      isExact = false
      guard term.parts.allSatisfy(cannotFail) else { break }
    }
    return Extent(cells: limits.inKeyOrder.map { ($0.key, $0.value) }, isExact: isExact)
  }

  /// Where a term holds, if it is a cell that cannot fail within the limits so far.
  private func ranks(where term: Expr, within limits: [Int: Ranks]) -> (column: Int, Ranks)? {
    guard let cell = RuleRow.cell(term),
      let column = columns.firstIndex(where: { $0.input.name.text == cell.input }),
      let ranks = columns[column].ranks(matching: cell.test)
    else { return nil }

    let possible: Ranks = limits[column] ?? Ranks([columns[column].allRanks])
    guard possible.overlaps(RuleColumn.rankOfNil) else { return (column, ranks) }

    var evaluator = Evaluator(arguments: [cell.input: .null])
    guard let holdsForNil = try? evaluator.holds(term) else { return nil }
    return (column, holdsForNil ? Ranks([RuleColumn.rankOfNil] + ranks.runs) : ranks)
  }

  private func cannotFail(_ part: Expr) -> Bool {
    switch part.form {
    case .literal, .not, .matches: true
    case .binary(let symbol): symbol.isLogical || symbol.isComparison
    case .argument(let name): certainInputs.contains(name)
    default: false
    }
  }
}

extension RuleSet {
  /// The rules that may match some inputs, in the order in which they are tried.
  package func candidates(for inputs: [String: Value]) -> [Int] {
    guard let index, let box = index.box(around: inputs) else { return trialOrder }
    return index.rules(trialOrder, near: box)
  }

  /// The same rule set, for inputs that only these rules can match.
  package func trying(only candidates: [Int]) -> RuleSet {
    var narrowed: RuleSet = self
    narrowed.trialOrder = candidates
    return narrowed
  }
}
