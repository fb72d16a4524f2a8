import FSMModel

/// Finds values for some parameters that satisfy a list of facts.
struct Solver {
  /// The most work that one question may take, so that a hard one leaves some for the others.
  private static let mostEffortForOne: Int = 2_000_000
  /// The same where there are `Double`s, of which there are far too many to try them all.
  private static let mostEffortForDoubles: Int = 60_000

  let parameters: [TypedName]
  let effort: Effort
  /// Every point that their types allow.
  let box: Box

  init(for parameters: [TypedName], effort: Effort) {
    self.parameters = parameters
    self.effort = effort
    box = Box(of: parameters.map(\.type))
  }

  /// Where a search begins.
  var simplestPoint: Point { parameters.map(\.type.simplestValue) }

  func arguments(at point: Point) -> [String: Value] {
    Dictionary(zip(parameters.map(\.name.text), point)) { first, _ in first }
  }

  func point(for arguments: [String: Value]) -> Point {
    parameters.map { arguments[$0.name.text] ?? .null }
  }

  /// A point at which all the facts hold, or `nil` if there is none.
  ///
  /// It differs from `start` only in parameters that have to do with a fact that is false there.
  func solve(_ facts: [Fact], near start: Point) throws(Undecided) -> Point? {
    try effort.spend(facts.count)

    var point: Point = start
    var isUndecided = false
    for group in Self.independentGroups(of: facts) where !group.allSatisfy({ $0.holds(at: start) })
    {
      do {
        guard let solution = try solve(group: group, from: point) else { return nil }
        point = solution
      } catch {
        // Another group may yet show that there is no solution.
        isUndecided = true
      }
    }

    if isUndecided { throw Undecided() }
    return point
  }

  /// The facts in groups that share no parameter.
  private static func independentGroups(of facts: [Fact]) -> [[Fact]] {
    var groups: [(parameters: Set<Int>, facts: [Fact])] = []
    for fact in facts {
      let own: Set<Int> = Set(fact.parameters)
      let linked: [Int] = groups.indices.filter { !groups[$0].parameters.isDisjoint(with: own) }
      guard let first = linked.first else {
        groups.append((own, [fact]))
        continue
      }

      for other in linked.dropFirst().reversed() {
        let merged = groups.remove(at: other)
        groups[first].parameters.formUnion(merged.parameters)
        groups[first].facts += merged.facts
      }
      groups[first].parameters.formUnion(own)
      groups[first].facts.append(fact)
    }
    return groups.map(\.facts)
  }

  private func solve(group: [Fact], from start: Point) throws(Undecided) -> Point? {
    // A number or a text is only ever chosen not to be `nil`, and no search gives it that.
    let facts: [Fact] = group.filter { !$0.isChoice }
    guard !facts.isEmpty else { return choose(satisfying: group, from: start) }
    guard !facts.havePiecesThatClash, !(facts + facts.impliedLengths).haveContradiction(in: box)
    else { return nil }

    let types: [ValueType] = parameters.map(\.type)
    let kinds: [ValueKind] = facts.flatMap(\.parameters).map { types[$0].kind }
    if kinds.contains(.string) {
      var search = TextSearch(facts, types: types, effort: effort)
      return try search.solve(from: start)
    }

    let limit: Int = kinds.contains(.double) ? Self.mostEffortForDoubles : Self.mostEffortForOne
    return try NumberSearch(facts, from: start, effort: Effort(limit, partOf: effort)).solve(
      in: box)
  }

  /// Solves facts that only say which values one parameter has or has not.
  private func choose(satisfying facts: [Fact], from start: Point) -> Point? {
    guard let parameter = facts.first?.parameters.first else { return start }

    let type: ValueType = parameters[parameter].type
    let absent: [Value] = type.isOptional ? [.null] : []
    let candidates: [Value] = type.allValues ?? [type.simplestValue] + absent + type.sampleLists
    var point: Point = start
    for value in candidates {
      point[parameter] = value
      if facts.allSatisfy({ $0.holds(at: point) }) { return point }
    }
    return nil
  }
}

extension ValueType {
  /// The value that is tried where nothing speaks for another. It is never `nil`.
  var simplestValue: Value {
    if let sample = samples.first(where: { $0 != .null }).flatMap(admit) { return sample }
    return switch base {
    case .bool: .bool(false)
    case .string, .any: .string("")
    case .choice(let values): values.first ?? .null
    case .list: .list([])
    case .int, .double, .range, .interval: Box(of: [self]).simplestValue(of: 0) ?? .null
    }
  }

  /// Whether its values are told apart one by one, and not by their order or their text.
  var isChosenWhole: Bool {
    switch base {
    case .bool, .choice, .list, .any: true
    case .int, .double, .string, .range, .interval: false
    }
  }
}
