import FSMModel

/// Ways of giving each of several names one of its values.
struct Combinations {
  let names: [String]
  let values: [[FSMValue]]

  /// How many there are, or `Int.max` if there are more.
  var count: Int {
    values.reduce(1) {
      $0.multipliedReportingOverflow(by: $1.count).overflow ? .max : $0 * $1.count
    }
  }

  /// All of them if they fit. Otherwise the seeds, each seed with one value changed, and then random ones.
  func upTo(_ limit: Int, around seeds: [[String: FSMValue]] = [], seed: Int = 0) -> [[String:
    FSMValue]]
  {
    guard count > limit else {
      return zip(names, values).reduce([[:]]) { partial, column in
        partial.flatMap { row in column.1.map { row.merging([column.0: $0]) { $1 } } }
      }
    }
    var random = SeededRandom(seed: seed)
    let centres: [[String: FSMValue]] = seeds + [completing([:])]
    var rows: [[String: FSMValue]] = centres
    for centre in centres where rows.count < limit {
      for (name, column) in zip(names, values) {
        rows += column.map { centre.merging([name: $0]) { $1 } }
      }
    }
    while rows.count < limit {
      rows.append(Dictionary(zip(names, values.map { random.pick($0) ?? .null })) { $1 })
    }
    return Array(rows.distinct.prefix(limit))
  }

  /// The given values, with the first value of every other name.
  func completing(_ given: [String: FSMValue]) -> [String: FSMValue] {
    given.merging(zip(names, values.map { $0.first ?? .null })) { chosen, _ in chosen }
  }
}
