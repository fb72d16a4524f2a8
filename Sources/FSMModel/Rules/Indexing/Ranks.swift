/// Some of the ranks of a `RuleColumn`.
package struct Ranks: Sendable {
  /// In order, with a gap between each and the next.
  package private(set) var runs: [Range<Int>] = []

  init(_ ranges: [Range<Int>]) {
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) where !range.isEmpty {
      if let last = runs.last, last.upperBound >= range.lowerBound {
        runs[runs.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
      } else {
        runs.append(range)
      }
    }
  }

  /// From the lowest to the highest.
  package var hull: Range<Int> {
    guard let first = runs.first, let last = runs.last else { return 0..<0 }
    return first.lowerBound..<last.upperBound
  }

  package func contains(_ range: Range<Int>) -> Bool {
    runs.contains { $0.lowerBound <= range.lowerBound && range.upperBound <= $0.upperBound }
  }

  package func overlaps(_ range: Range<Int>) -> Bool {
    runs.contains { $0.overlaps(range) }
  }

  func complement(in whole: Range<Int>) -> Ranks {
    let inside: [Range<Int>] = runs.map { $0.clamped(to: whole) }
    let starts: [Int] = [whole.lowerBound] + inside.map(\.upperBound)
    let ends: [Int] = inside.map(\.lowerBound) + [whole.upperBound]
    return Ranks(zip(starts, ends).map { $0..<$1 })
  }

  func intersection(_ other: Ranks) -> Ranks {
    let outside: [Range<Int>] = complement(in: hull).runs + other.complement(in: hull).runs
    return Ranks(outside).complement(in: hull)
  }
}
