import FSMModel

/// Ways of giving each of several names one of its values.
struct Combinations {
  /// A value for each name.
  typealias Combination = [String: Value]

  let names: [String]
  /// The values of each name, in the order of the names.
  let values: [[Value]]

  /// How many there are, or `Int.max` if there are more.
  var count: Int {
    values.reduce(1) { count, column in
      let product = count.multipliedReportingOverflow(by: column.count)
      return product.overflow ? .max : product.partialValue
    }
  }

  /// The combination of each name's first value.
  var simplest: Combination { completing([:]) }

  /// All of them if they fit. Otherwise the centres, each centre with one value changed, and then
  /// random ones. The simplest combination is always a centre.
  func upTo(_ limit: Int, around centres: [Combination] = [], seed: Int = 0) -> [Combination] {
    guard count > limit else { return all }

    let centres: [Combination] = centres + [simplest]
    var chosen: [Combination] = centres
    for centre in centres where chosen.count < limit {
      chosen += neighbours(of: centre)
    }

    var random = SeededRandom(seed: seed)
    while chosen.count < limit {
      chosen.append(pick(using: &random))
    }
    return Array(chosen.distinct.prefix(limit))
  }

  /// The given values, with the first value of every other name.
  func completing(_ given: Combination) -> Combination {
    var combination: Combination = given
    for (name, column) in zip(names, values) where combination[name] == nil {
      combination[name] = column.first ?? .null
    }
    return combination
  }

  private var all: [Combination] {
    var combinations: [Combination] = [[:]]
    for (name, column) in zip(names, values) {
      combinations = combinations.flatMap { partial in
        column.map { partial.setting(name, to: $0) }
      }
    }
    return combinations
  }

  private func neighbours(of centre: Combination) -> [Combination] {
    zip(names, values).flatMap { name, column in
      column.map { centre.setting(name, to: $0) }
    }
  }

  private func pick(using random: inout SeededRandom) -> Combination {
    var combination: Combination = [:]
    for (name, column) in zip(names, values) {
      combination[name] = random.pick(column) ?? .null
    }
    return combination
  }
}

extension Combinations.Combination {
  /// A copy in which a name has this value.
  func setting(_ name: String, to value: Value) -> Self {
    var copy: Self = self
    copy[name] = value
    return copy
  }
}
