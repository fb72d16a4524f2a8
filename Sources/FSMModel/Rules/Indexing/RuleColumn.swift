/// One input of a rule set, with a rank for each class of values that no cell tells apart.
///
/// `nil` has rank 0. Numbers have one for each that is written in a cell, and one for each stretch
/// round those. Other values have one each, and open text has one more for all that no cell names.
package struct RuleColumn: Sendable {
  private enum Scale {
    case ordered
    case listed(isOpen: Bool)
  }

  static let rankOfNil: Range<Int> = 0..<1
  /// From here on, not every whole number is a `Double`.
  private static let firstInexact: Double = 0x1p53

  package let input: TypedName
  private let scale: Scale
  private let values: [Value]
  /// The place of each value, unless they are ordered.
  private let places: [Value: Int]

  /// There is none for a type whose values cannot be ranked.
  init?(for input: TypedName, cells: [CellTest]) {
    let kind: ValueKind = input.type.kind
    guard kind.isNumber || kind == .bool || kind == .string else { return nil }

    let written: [Value] = cells.flatMap(\.values)
    guard !written.contains(where: { Self.isInexact($0, beside: kind) }) else { return nil }

    self.input = input
    if kind.isNumber {
      scale = .ordered
      values = Self.ascending(written.filter { $0.number != nil })
      places = [:]
    } else {
      let all: [Value]? = input.type.allValues
      scale = .listed(isOpen: all == nil)
      values = (all ?? written).filter { $0 != .null }.distinct
      places = Dictionary(uniqueKeysWithValues: zip(values, 0...))
    }
  }

  package var allRanks: Range<Int> {
    (input.type.isOptional ? 0 : 1)..<ranksOfValues.upperBound
  }

  private var ranksOfValues: Range<Int> {
    switch scale {
    case .ordered: 1..<2 * values.count + 2
    case .listed(let isOpen): 1..<values.count + (isOpen ? 2 : 1)
    }
  }

  /// There is none for a value of another type.
  func rank(of value: Value) -> Int? {
    guard value != .null else { return input.type.isOptional ? Self.rankOfNil.lowerBound : nil }

    switch scale {
    case .ordered:
      guard value.number?.isFinite == true else { return nil }
      let place: Int = count(below: value)
      let isWritten: Bool = place < values.count && values[place].equals(value)
      return 2 * place + (isWritten ? 2 : 1)
    case .listed(let isOpen):
      if let place = places[value] { return place + 1 }
      return isOpen && value.text != nil ? values.count + 1 : nil
    }
  }

  /// The ranks that a cell matches, `nil` aside. It has none if it puts text in order.
  func ranks(matching cell: CellTest) -> Ranks? {
    if case .listed = scale, cell.hasRanges { return nil }

    let matched = Ranks(cell.alternatives.map(ranks(in:)))
    return cell.isNegated ? matched.complement(in: ranksOfValues) : matched
  }

  /// The cell that matches just the values with these ranks.
  package func cell(for ranks: Range<Int>) -> CellTest {
    let hasNil: Bool = ranks.overlaps(Self.rankOfNil)
    let absent: [CellTest.Alternative] = [.equal(.null)]
    let present: Range<Int> = ranks.clamped(to: ranksOfValues)
    guard !present.isEmpty else { return CellTest(absent) }

    switch scale {
    case .ordered:
      return CellTest((hasNil ? absent : []) + [interval(of: present)])
    case .listed(let isOpen) where isOpen && present.upperBound == ranksOfValues.upperBound:
      let others: [CellTest.Alternative] = values.prefix(present.lowerBound - 1).map { .equal($0) }
      return CellTest((hasNil || !input.type.isOptional ? [] : absent) + others, isNegated: true)
    case .listed:
      return CellTest((hasNil ? absent : []) + present.map { .equal(values[$0 - 1]) })
    }
  }

  private func ranks(in alternative: CellTest.Alternative) -> Range<Int> {
    switch alternative {
    case .equal(let value):
      guard value != .null, let rank = rank(of: value) else { return 0..<0 }
      return rank..<rank + 1
    case .range(let low, let high):
      let start: Int = low.flatMap(firstRank(above:)) ?? ranksOfValues.lowerBound
      let end: Int = high.flatMap(firstRank(beyond:)) ?? ranksOfValues.upperBound
      return start..<max(start, end)
    }
  }

  private func firstRank(above low: CellTest.End) -> Int? {
    rank(of: low.value).map { low.isClosed ? $0 : $0 + 1 }
  }

  private func firstRank(beyond high: CellTest.End) -> Int? {
    rank(of: high.value).map { high.isClosed ? $0 + 1 : $0 }
  }

  // MARK: - Numbers

  /// A number that is written has an even rank, and is inside an interval that ends with that.
  private func interval(of ranks: Range<Int>) -> CellTest.Alternative {
    func end(at place: Int, withRank rank: Int) -> CellTest.End? {
      guard values.indices.contains(place) else { return nil }
      return CellTest.End(values[place], isClosed: rank.isMultiple(of: 2))
    }

    let lowest: Int = ranks.lowerBound
    let highest: Int = ranks.upperBound - 1
    let placeAtOrBelow: Int = lowest / 2 - 1
    let placeAtOrAbove: Int = (highest - 1) / 2
    return .range(
      low: end(at: placeAtOrBelow, withRank: lowest),
      high: end(at: placeAtOrAbove, withRank: highest))
  }

  private func count(below number: Value) -> Int {
    var places: Range<Int> = values.indices
    while !places.isEmpty {
      let middle: Int = places.lowerBound + places.count / 2
      let isBelow: Bool = Self.isLess(values[middle], number)
      places = isBelow ? middle + 1..<places.upperBound : places.lowerBound..<middle
    }
    return places.lowerBound
  }

  /// Whether a number has no certain place among those of the other kind.
  private static func isInexact(_ number: Value, beside kind: ValueKind) -> Bool {
    switch number {
    case .int(let whole): kind != .int && Double(whole).magnitude >= firstInexact
    case .double(let real): kind != .double && real.magnitude >= firstInexact
    default: false
    }
  }

  private static func ascending(_ numbers: [Value]) -> [Value] {
    numbers.sorted(by: isLess).reduce(into: []) { distinct, number in
      if distinct.last?.equals(number) != true { distinct.append(number) }
    }
  }

  private static func isLess(_ one: Value, _ other: Value) -> Bool {
    Expr.Operator.less.result(of: one, and: other) == .bool(true)
  }
}
