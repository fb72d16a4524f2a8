import FSMModel

/// Writes guards that tell apart the cases of one event in one state, testing as little as it can.
struct GuardWriter {
  /// Something that a guard can test.
  private enum Feature: Hashable {
    /// An argument or a variable, by the name that a guard would use.
    case value(String)
    case member(Expr.Member, of: String)
    case isNil(String)
    /// Which state of a region is active.
    case region(Int)
  }

  /// A run of at least this many numbers is written as a range.
  private static let shortestRange: Int = 3

  private let cases: [DiscoveredSpec.Case]
  private let position: SourcePosition
  private var features: [Feature] = []
  /// Those of the type `Any`, which has no order.
  private var unordered: Set<Feature> = []
  /// For each case, the value of each feature.
  private var rows: [[Value]]

  init(for cases: [DiscoveredSpec.Case], in spec: DiscoveredSpec) {
    self.cases = cases
    position = spec.position
    rows = cases.map { _ in [] }
    guard cases.contains(where: { $0.effect != cases[0].effect }) else { return }

    // The first to come are the first to be done without: parts, and what says the most.
    let columns: [(name: String, values: [Value])] = Self.columns(of: cases, in: spec)
    for isPart in [true, false] {
      let group = columns.filter {
        Signal.isPart(String($0.name.trimmingPrefix("self."))) == isPart
      }
      for (name, values) in group {
        add(.value(name), values)
        if spec.isUntyped(name, on: cases[0].event.name) { unordered.insert(.value(name)) }
      }
      for (name, values) in group {
        addSummaries(of: name, values)
      }
    }
    for region in 0..<spec.naming.regionCount {
      add(.region(region), cases.map { .string(spec.naming.states[$0.node][region]) })
    }
    dropNeedlessFeatures()
  }

  /// A guard that holds in just the cases that have an effect, or none if they all do.
  func condition(for effect: DiscoveredSpec.Effect) -> Expr? {
    let own: [[Value]] = zip(cases, rows).filter { $0.0.effect == effect }.map(\.1).distinct
    if let range = range(holding: own) { return range }

    let terms: [Expr] = own.compactMap { row in
      Expr.joining(zip(features, row).map(test)[...], with: .and)
    }
    return Expr.joining(terms[...], with: .or)
  }

  // MARK: Choosing what to test

  /// The event's arguments and the variables before it, in the order of their names.
  private static func columns(
    of cases: [DiscoveredSpec.Case], in spec: DiscoveredSpec
  ) -> [(name: String, values: [Value])] {
    let labels: Set<String> = Set(cases.flatMap(\.event.arguments.keys))
    var columns: [String: [Value]] = [:]
    for label in labels {
      columns[label] = cases.map { $0.event.arguments[label] ?? .null }
    }
    for key in spec.keys {
      columns[labels.contains(key) ? "self." + key : key] = cases.map {
        spec.graph.nodes[$0.node][key]
      }
    }
    return columns.inKeyOrder.map { ($0.key, $0.value) }
  }

  private mutating func addSummaries(of name: String, _ values: [Value]) {
    let lists: [[Value]] = values.compactMap(\.elements)
    if lists.count == values.count {
      add(.member(.last, of: name), lists.map { $0.last ?? .null })
      add(.member(.count, of: name), lists.map { .int($0.count) })
      add(.member(.isEmpty, of: name), lists.map { .bool($0.isEmpty) })
    } else if values.contains(.null) {
      add(.isNil(name), values.map { .bool($0 == .null) })
    }
  }

  private mutating func add(_ feature: Feature, _ values: [Value]) {
    guard values.contains(where: { $0 != values[0] }) else { return }
    features.append(feature)
    for (index, value) in values.enumerated() {
      rows[index].append(value)
    }
  }

  /// A feature stays only if, without it, cases that went differently would look alike.
  private mutating func dropNeedlessFeatures() {
    var index = 0
    while index < features.count {
      var narrower: [[Value]] = rows
      for row in narrower.indices {
        narrower[row].remove(at: index)
      }

      let alike: [[Value]: [Int]] = Dictionary(grouping: cases.indices) { narrower[$0] }
      let isToldApart: Bool = alike.values.allSatisfy { group in
        group.allSatisfy { cases[$0].effect == cases[group[0]].effect }
      }
      if isToldApart {
        features.remove(at: index)
        rows = narrower
      } else {
        index += 1
      }
    }
  }

  // MARK: Writing

  /// A comparison in place of many equalities, where one number decides and these are a run of it.
  private func range(holding own: [[Value]]) -> Expr? {
    guard features.count == 1, !unordered.contains(features[0]), own.count >= Self.shortestRange,
      rows.allSatisfy({ $0[0].number != nil })
    else { return nil }

    let all: [Value] = rows.map { $0[0] }.distinct.sorted { $0.number ?? 0 < $1.number ?? 0 }
    let members: Set<Value> = Set(own.joined())
    guard let first = all.firstIndex(where: members.contains),
      let last = all.lastIndex(where: members.contains), last - first + 1 == members.count
    else { return nil }

    let ends: [Expr?] = [
      first > 0 ? comparison(of: features[0], .atLeast, all[first]) : nil,
      last < all.count - 1 ? comparison(of: features[0], .atMost, all[last]) : nil,
    ]
    return Expr.joining(ends.compactMap(\.self)[...], with: .and)
  }

  private func test(_ feature: Feature, is value: Value) -> Expr {
    switch feature {
    case .region:
      Expr(.isIn(StateReference([value.text ?? ""], at: position)), at: position)
    case .isNil:
      comparison(of: feature, value == .bool(true) ? .equal : .unequal, .null)
    case .member(.isEmpty, _):
      value == .bool(true) ? subject(feature) : Expr(.not, [subject(feature)], at: position)
    case .value, .member:
      comparison(of: feature, .equal, value)
    }
  }

  private func comparison(of feature: Feature, _ symbol: Expr.Operator, _ value: Value) -> Expr {
    Expr(.binary(symbol), [subject(feature), Expr(.literal(value), at: position)], at: position)
  }

  private func subject(_ feature: Feature) -> Expr {
    switch feature {
    case .value(let name), .isNil(let name): Expr(.name(name), at: position)
    case .member(let member, let name): Expr(.member(member), [subject(.value(name))], at: position)
    case .region: Expr(.literal(.null), at: position)
    }
  }
}
